instructor_sources = files(
  'commands.c',
  'verify.c',
)
