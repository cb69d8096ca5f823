test_programs += {
  'advice': files('support.c', 'test_advice.c'),
  'builtins': files('support.c', 'test_builtins.c'),
  'solving': files('test_solving.c'),
  'corpus': files('support.c', 'test_corpus.c'),
}
heavy += ['builtins', 'corpus']
