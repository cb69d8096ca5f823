subdir('student')
subdir('instructor')
cli_sources = student_sources + instructor_sources + files(
  'invocation.c',
  'main.c',
  'options.c',
)
cli_dependencies = student_dependencies
