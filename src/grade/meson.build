grade_sources = files(
  'answers.c',
  'assignment.c',
  'codec.c',
  'grading.c',
  'home.c',
  'intake.c',
  'layout.c',
  'match.c',
  'override.c',
  'record.c',
  'replay.c',
  'schedule.c',
  'score.c',
  'shard.c',
  'stored_result.c',
  'submission.c',
  'tally.c',
  'terms.c',
  'walk.c',
)
grade_uses = [
  judge_dep,
  dependency('libarchive', include_type: 'system'),
  dependency('sqlite3', include_type: 'system'),
]
grade_dep = declare_dependency(
  link_with: static_library('grade', grade_sources, dependencies: grade_uses),
  dependencies: grade_uses)
