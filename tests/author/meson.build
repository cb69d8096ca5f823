foreach name : ['new', 'publish', 'verify']
  test_programs += {name: files(name + '.c', 'banks.c')}
endforeach
