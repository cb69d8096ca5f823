run_sources = files(
  'confinement.c',
  'machine.c',
  'names.c',
  'plan.c',
  'protocol.c',
  'server.c',
  'session.c',
  'signals.c',
  'signature.c',
  'source.c',
  'spares.c',
  'struct_fit.c',
  'struct_type.c',
  'tools.c',
  'type.c',
  'value.c',
  'verdict.c',
  'vocabulary.c',
  'warm.c',
)
run_uses = [base_dep]
run_dep = declare_dependency(
  link_with: static_library('run', run_sources, dependencies: run_uses),
  dependencies: run_uses)

subdir('server')
