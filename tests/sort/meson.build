test_programs += {'sort': files('references.c', 'host_sort.c')}
heavy += 'sort'
