foreach name : ['class', 'intake', 'records', 'reports']
  test_programs += {'grade-' + name: files(name + '.c', 'course.c')}
endforeach
heavy += ['grade-class']
