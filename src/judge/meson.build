judge_sources = files(
  'answer.c',
  'bench.c',
  'code.c',
  'compare.c',
  'costs.c',
  'decide.c',
  'expected.c',
  'explain.c',
  'gather.c',
  'health.c',
  'judge.c',
  'key.c',
  'mismatch.c',
  'program.c',
  'published.c',
  'question.c',
  'quiz_run.c',
  'result.c',
  'run_cache.c',
  'soundness.c',
  'support.c',
  'tuning.c',
)
judge_uses = [bank_dep]
judge_dep = declare_dependency(
  link_with: static_library('judge', judge_sources, dependencies: judge_uses),
  dependencies: judge_uses)
