worker_sources = files(
  'build.c',
  'device_buffer.c',
  'diagnostics.c',
  'execute.c',
  'kernel.c',
  'main.c',
  'needs.c',
  'opencl.c',
  'pocl_header.c',
  'pocl_linker.c',
  'portable.c',
  'preprocess.c',
)
worker_dependencies = [server_dep, dependency('OpenCL', include_type: 'system'),
  dependency('dl')]
warp_sources = files(
  'warp/warp-barriers.cl',
  'warp/warp-ptx.cl',
  'warp/warp-simulated.cl',
  'warp/warp.h',
)

# The plugin must be built against the very LLVM that Oclgrind was.
llvm_version = run_command(meson.project_source_root() / 'scripts' / 'oclgrind-llvm',
  check: true).stdout().strip()
llvm_config = find_program('llvm-config-' + llvm_version)
llvm_flags = run_command(llvm_config, '--includedir', '--ldflags', '--libs', check: true).stdout().split()
llvm = declare_dependency(compile_args: ['-isystem', llvm_flags[0]],
  link_args: [llvm_flags[1], llvm_flags[-1]])
inspector_sources = files(
  'inspector/builtins.c',
  'inspector/endless.c',
  'inspector/guesses.c',
  'inspector/images.c',
  'inspector/inspector.c',
  'inspector/ir.c',
  'inspector/memory.c',
  'inspector/powers.c',
  'inspector/prepare.c',
  'inspector/races.c',
  'inspector/report.c',
  'inspector/rounds.c',
  'inspector/schedule.c',
  'inspector/taint_rules.c',
  'inspector/undefined.c',
  'inspector/validate.c',
  'inspector/variables.c',
  'inspector/warps.c',
  'inspector/simulator.cpp',
)
inspector_dependencies = [run_dep, llvm, cc.find_library('oclgrind')]
