test_programs += {'cuda-language': files('language.c')}
