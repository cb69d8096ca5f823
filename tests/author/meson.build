foreach name : ['export', 'new', 'publish', 'services', 'verify']
  test_programs += {name: files(name + '.c', 'banks.c')}
endforeach
heavy += ['services'] # it measures memory, which the sanitizers inflate
