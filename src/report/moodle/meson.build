moodle_sources = files(
  'html.c',
  'moodle.c',
  'typed_answer.c',
)
