foreach name : ['values', 'expressions', 'comparison', 'decide', 'judging', 'labs',
                'fuzz', 'definitions', 'format', 'founding', 'profile',
                'languages', 'cards', 'isolation', 'warm', 'drivers',
                'confinement', 'cache', 'packaging', 'stock-bank']
  test_programs += {
    name: files('test_' + name.underscorify() + '.c', 'fixture.c', 'processes.c')}
endforeach
heavy += ['stock-bank', 'packaging', 'drivers']
mock_driver = shared_module('mock-driver', 'mock_driver.c', name_prefix: '',
  dependencies: dependency('dl'), build_by_default: false)
mock_cuda = shared_module('mock-cuda', 'mock_cuda.c', name_prefix: '',
  dependencies: [dependency('dl'), base_dep.partial_dependency(compile_args: true, includes: true)],
  build_by_default: false)

foreach name : ['structs', 'data', 'outputs']
  test_programs += {name: files('test_' + name + '.c', 'fixture.c')}
endforeach
