test_programs += {}
