foreach name : ['export', 'new', 'publish', 'verify']
  test_programs += {name: files(name + '.c', 'banks.c')}
endforeach
