worker_sources = files(
  'build.c',
  'device_buffer.c',
  'execute.c',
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
