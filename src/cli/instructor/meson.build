instructor_sources = files(
  'commands.c',
  'export.c',
  'new.c',
  'publish.c',
  'verify.c',
)
