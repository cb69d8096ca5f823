server_sources = files(
  'child.c',
  'confine.c',
  'converse.c',
  'main.c',
  'serve.c',
  'stack.c',
  'system_calls.c',
)
server_uses = [run_dep, dependency('libseccomp')]
server_dep = declare_dependency(
  link_with: static_library('server', server_sources, dependencies: server_uses),
  dependencies: server_uses)
