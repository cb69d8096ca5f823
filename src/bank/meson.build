bank_sources = files(
  'bank.c',
  'buffers.c',
  'case.c',
  'exercise.c',
  'expression.c',
  'forms.c',
  'launches.c',
  'prose.c',
  'quiz_fields.c',
  'reader.c',
  'starts.c',
  'student.c',
  'typed.c',
)
bank_uses = [run_dep]
bank_dep = declare_dependency(
  link_with: static_library('bank', bank_sources, dependencies: bank_uses),
  dependencies: bank_uses)
