grading_sources = files(
  'commands.c',
  'grade.c',
  'merge.c',
  'override.c',
  'replay.c',
  'report.c',
)
