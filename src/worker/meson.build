worker_sources = files(
  'build.c',
  'cuda/card.c',
  'cuda/driver.c',
  'cuda/entries.c',
  'cuda/execute.c',
  'cuda/no_socket.c',
  'device_buffer.c',
  'execute.c',
  'guard.c',
  'kernel.c',
  'main.c',
  'needs.c',
  'opencl.c',
  'pocl_header.c',
  'pocl_linker.c',
)
worker_dependencies = [server_dep, dependency('OpenCL', include_type: 'system'),
  dependency('dl')]
warp_sources = files(
  'warp/warp-barriers.cl',
  'warp/warp-ptx.cl',
)
