test_programs += {
  'advice': files('support.c', 'test_advice.c'),
  'builtins': files('support.c', 'test_builtins.c'),
  'random': files('random_kernel.c', 'support.c', 'test_random.c'),
  'solving': files('test_solving.c'),
  'corpus': files('support.c', 'test_corpus.c'),
}
heavy += ['builtins', 'corpus', 'random']
