project('gpuquiz', 'c', 'cpp',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=c17', 'cpp_std=c++17', 'buildtype=debugoptimized', 'warning_level=2'])

fs = import('fs')
cc = meson.get_compiler('c')

add_project_arguments('-D_GNU_SOURCE', '-Wpedantic', '-Wconversion', '-Wshadow', '-Wformat=2',
  '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wundef', '-Wvla', '-Wdouble-promotion',
  # Designated initialisers leave the other members zero on purpose.
  '-Wno-missing-field-initializers',
  language: 'c')

glib = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
cjson = dependency('libcjson', include_type: 'system')
libm = cc.find_library('m')

bin_dir = get_option('prefix') / get_option('bindir')
helper_dir = get_option('prefix') / get_option('libexecdir') / 'gpuquiz'
bank_dir = get_option('prefix') / get_option('datadir') / 'gpuquiz'

# The program finds its other parts relative to itself; see src/base/install.h.
config = configuration_data()
config.set_quoted('VERSION', meson.project_version())
foreach name, paths : {
  'HELPERS_FROM_BIN': [bin_dir, helper_dir],
  'BANK_FROM_BIN': [bin_dir, bank_dir],
  'SOURCE_FROM_BUILD': [meson.current_build_dir(), meson.current_source_dir()],
}
  relative = run_command('realpath', '--canonicalize-missing', '--relative-to', paths, check: true)
  config.set_quoted(name, relative.stdout().strip())
endforeach
configure_file(output: 'config.h', configuration: config)
includes = include_directories('.', 'src')

subdir('src')

# All three land side by side in the build folder, where the program looks first.
gpuquiz = executable('gpuquiz', cli_sources, dependencies: [report_dep, cli_dependencies],
  install: true)
worker = executable('gpuquiz-worker', worker_sources, dependencies: worker_dependencies,
  install: true, install_dir: helper_dir)
inspector = executable('gpuquiz-inspector', inspector_sources, dependencies: inspector_dependencies,
  c_args: inspector_arguments, install: true, install_dir: helper_dir)
cuda_library = custom_target('cuda-library', input: cuda_includes,
  output: ['gpuquiz-cuda-headers', 'gpuquiz-cuda-core', 'gpuquiz-cuda-library'],
  command: [cuda_precompiler, '@OUTDIR@', '@INPUT@'], install: true, install_dir: helper_dir)
foreach file : warp_sources
  fs.copyfile(file, install: true, install_dir: helper_dir)
endforeach

foreach folder : ['exercises', 'kernels', 'answers', 'lessons', 'data', 'schema', 'templates']
  install_subdir(folder, install_dir: bank_dir)
endforeach
install_data('course.json', install_dir: bank_dir)

# It finds the helpers beside itself.
executable('run-cuda', 'bench/run_cuda.c', dependencies: run_dep, build_by_default: false)

subdir('packaging')
subdir('tests')
subdir('bench')
