bank_sources = files(
  'arithmetic.c',
  'bank.c',
  'buffer_start.c',
  'buffers.c',
  'case.c',
  'cells.c',
  'data_csv.c',
  'data_files.c',
  'data_npy.c',
  'data_picture.c',
  'exercise.c',
  'expression.c',
  'forms.c',
  'launches.c',
  'prose.c',
  'quiz_fields.c',
  'reader.c',
  'sparse.c',
  'starts.c',
  'structs.c',
  'student.c',
  'typed.c',
)
bank_uses = [
  run_dep,
  cc.find_library('csv', has_headers: 'csv.h'),
  dependency('libpng', include_type: 'system'),
  dependency('libjpeg', include_type: 'system'),
]
bank_dep = declare_dependency(
  link_with: static_library('bank', bank_sources, dependencies: bank_uses),
  dependencies: bank_uses)
