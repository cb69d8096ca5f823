subdir('student')
subdir('instructor')
subdir('grading')
cli_sources = student_sources + instructor_sources + grading_sources + files(
  'invocation.c',
  'main.c',
  'options.c',
)
cli_dependencies = student_dependencies
