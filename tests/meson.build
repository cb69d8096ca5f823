harness = declare_dependency(
  include_directories: '.',
  dependencies: [report_dep, worker_dependencies],
  link_with: static_library('harness', 'support/harness.c', 'support/old_linux.c',
    dependencies: server_dep,
    build_by_default: false,
    c_args: ['-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
             '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())]))

# Each folder adds `name: sources`. A program in `heavy` judges many kernels, so it starts first,
# and the sanitizer run leaves it out.
test_programs = {}
heavy = []
subdir('core')
subdir('corpus')
subdir('cuda')
subdir('sort')
subdir('study')
subdir('author')
subdir('grade')

# A test program that makes a judge of its own looks for the helpers beside itself.
helper_links = custom_target('helper-links', input: [worker, inspector],
  output: ['gpuquiz-worker', 'gpuquiz-inspector'],
  command: ['ln', '--symbolic', '--relative', '--force', '@INPUT@', '@OUTDIR@'])

foreach name, sources : test_programs
  program = executable('test-' + name, sources, dependencies: harness, build_by_default: false)
  test(name, program, args: ['--tap', '--keep-going'], protocol: 'tap', timeout: 900,
    depends: [gpuquiz, cuda_library, helper_links, mock_driver, mock_cuda],
    suite: name in heavy ? 'heavy' : 'light', priority: name in heavy ? 1 : 0)
endforeach
