study_sources = files(
  'checker.c',
  'course.c',
  'mock_exam.c',
  'init.c',
  'last_folder.c',
  'progress.c',
  'saves.c',
  'search.c',
  'starters.c',
  'trial/counts.c',
  'trial/definition.c',
  'trial/doubts.c',
  'trial/kernel_file.c',
  'trial/launch.c',
  'trial/settings.c',
  'trial/trial.c',
  'trial/values.c',
  'work.c',
)
study_uses = [judge_dep]
study_dep = declare_dependency(
  link_with: static_library('study', study_sources, dependencies: study_uses),
  dependencies: study_uses)
