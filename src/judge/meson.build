judge_sources = files(
  'answer.c',
  'bench.c',
  'code.c',
  'compare.c',
  'health.c',
  'inspect.c',
  'judge.c',
  'key.c',
  'mismatch.c',
  'program.c',
  'published.c',
  'question.c',
  'result.c',
  'run_cache.c',
  'settle.c',
  'solve.c',
  'soundness.c',
  'trial.c',
  'tuning.c',
)
judge_uses = [bank_dep]
judge_dep = declare_dependency(
  link_with: static_library('judge', judge_sources, dependencies: judge_uses),
  dependencies: judge_uses)
