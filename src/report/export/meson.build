export_sources = files(
  'exam.c',
  'html.c',
  'moodle.c',
  'paper.c',
  'qti.c',
  'qti_item.c',
  'typed_answer.c',
)
