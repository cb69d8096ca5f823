instructor_sources = files(
  'commands.c',
  'new.c',
  'publish.c',
  'verify.c',
)
