foreach name : ['class', 'copies', 'late', 'outputs', 'records', 'reports', 'reruns', 'sheets']
  test_programs += {'grade-' + name: files(name + '.c', 'course.c')}
endforeach
heavy += ['grade-class']
foreach name : ['files', 'intake', 'layouts']
  test_programs += {'grade-' + name: files(name + '.c', 'course.c', 'archives.c')}
endforeach
