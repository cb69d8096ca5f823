subdir('class')
report_sources = class_report_sources + files(
  'exercise.c',
  'json.c',
  'page.c',
  'terminal.c',
)
report_uses = [study_dep, author_dep, grade_dep, class_report_uses]
report_dep = declare_dependency(
  link_with: static_library('report', report_sources, dependencies: report_uses),
  dependencies: report_uses)
