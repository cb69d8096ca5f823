llvm_config = find_program(get_option('llvm_config') != '' ? [get_option('llvm_config')]
  : ['llvm-config-19', 'llvm-config-20', 'llvm-config-21', 'llvm-config-22', 'llvm-config'])
llvm_facts = run_command(llvm_config, '--version', '--includedir', '--libdir', '--libs',
  check: true).stdout().split()
llvm_major = llvm_facts[0].split('.')[0]
assert(llvm_major.to_int() >= 19, 'gpuquiz needs LLVM 19 or later, and found ' + llvm_facts[0])
clang_resources = llvm_facts[2] / 'clang' / llvm_major
llvm = declare_dependency(
  compile_args: ['-isystem', llvm_facts[1],
                 '-DCLANG_RESOURCES="@0@"'.format(clang_resources)],
  link_args: ['-L' + llvm_facts[2], '-lclang-cpp', llvm_facts[3]])

# The C++ only forwards calls, and optimising clang's headers would double the time of a build.
adapters = static_library('adapters', 'analyses.cpp', 'casts.cpp', 'clang.cpp',
  'parameter_types.cpp', 'source_types.cpp',
  dependencies: llvm, include_directories: includes,
  cpp_args: '-fno-access-control', # clang.cpp clears one private list
  override_options: ['cpp_rtti=false', 'cpp_eh=none', 'optimization=1', 'debug=false',
                     'b_sanitize=none'])

subdir('cuda')
compile_sources = cuda_sources + files(
  'diagnostics.c',
  'ir.c',
  'language.c',
  'opencl.c',
  'opencl_advice.c',
  'opencl_macros.c',
  'portable.c',
  'validate.c',
)
compile_uses = [run_dep, llvm]
compile_dep = declare_dependency(
  link_with: static_library('compile', compile_sources, dependencies: compile_uses,
    link_with: [adapters, cuda_headers]),
  dependencies: compile_uses)
