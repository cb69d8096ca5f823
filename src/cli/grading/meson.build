grading_sources = files(
  'commands.c',
)
