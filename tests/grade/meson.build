foreach name : ['class', 'copies', 'intake', 'late', 'outputs', 'records', 'reports', 'reruns', 'sheets']
  test_programs += {'grade-' + name: files(name + '.c', 'course.c')}
endforeach
heavy += ['grade-class']
