subdir('student')
subdir('instructor')
subdir('grading')
cli_sources = student_sources + instructor_sources + grading_sources + files(
  'catalogue.c',
  'complete.c',
  'invocation.c',
  'main.c',
  'manual.c',
  'options.c',
)
cli_dependencies = student_dependencies
