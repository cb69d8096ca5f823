# The host's headers, in the order of its C++ compiler, with clang's own in place of that one's.
search = run_command(meson.get_compiler('cpp').cmd_array(), '-xc++', '-E', '-v', '/dev/null',
  env: {'LC_ALL': 'C'}, check: true).stderr()
library_includes = []
system_includes = []
foreach folder : search.split('<...> search starts here:')[1].split('End of search')[0].split()
  if folder.contains('c++')
    library_includes += run_command('realpath', folder, check: true).stdout().strip()
  elif not folder.contains('/gcc/') and not folder.contains('/clang/')
    system_includes += folder
  endif
endforeach
cuda_headers = static_library('cuda-headers', 'headers.c', dependencies: [glib, llvm],
  include_directories: includes, override_options: ['b_sanitize=none'],
  c_args: '-DHOST_INCLUDES="@0@"'.format(
    ':'.join(library_includes + [clang_resources / 'include'] + system_includes)))

cuda_precompiler = executable('precompile', 'precompile.c', dependencies: [glib, llvm],
  link_with: [cuda_headers, adapters], include_directories: includes,
  override_options: ['b_sanitize=none'])

cuda_includes = files(
  'include/atomics.cuh',
  'include/complex.cuh',
  'include/constants.cuh',
  'include/core.cuh',
  'include/groups.cuh',
  'include/halves.cuh',
  'include/host_libraries.cuh',
  'include/integers.cuh',
  'include/library.cuh',
  'include/math.cuh',
  'include/rounding.cuh',
  'include/runtime.cuh',
  'include/threads.cuh',
  'include/vectors.cuh',
)
cuda_sources = files('advice.c', 'calls.c', 'inspected.c', 'kernels.c', 'parse.c', 'ptx.c')
