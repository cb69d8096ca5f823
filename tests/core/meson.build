from_worker = {
  'fuzz': files('../../src/worker/portable.c'),
}
foreach name : ['values', 'expressions', 'comparison', 'fuzz', 'definitions', 'format', 'founding',
                'isolation', 'warm', 'confinement', 'cache', 'packaging', 'stock-bank']
  test_programs += {
    name: files('test_' + name.underscorify() + '.c', 'fixture.c', 'processes.c') + from_worker.get(name, [])}
endforeach
heavy += ['stock-bank', 'packaging']
