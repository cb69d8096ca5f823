subdir('class')
subdir('export')
subdir('profile')
report_sources = class_report_sources + export_sources + profile_report_sources + files(
  'allowances.c',
  'buffers.c',
  'command_json.c',
  'mock_exam.c',
  'exercise.c',
  'explanation.c',
  'json.c',
  'lab.c',
  'listing.c',
  'map.c',
  'markdown.c',
  'markdown_tree.c',
  'output_pictures.c',
  'page.c',
  'picture.c',
  'setting.c',
  'standing.c',
  'styled.c',
  'table.c',
  'terminal.c',
  'trial.c',
  'trace.c',
  'trace_answer.c',
  'trace_json.c',
  'trace_screen.c',
)
cmark = dependency('libcmark-gfm', include_type: 'system')
report_uses = [cmark, study_dep, author_dep, grade_dep]
report_dep = declare_dependency(
  link_with: static_library('report', report_sources, dependencies: report_uses),
  dependencies: report_uses)
