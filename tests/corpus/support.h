// What the programs in this folder share: one judge in this process, so that PoCL loads only once.
#pragma once

#include "judge/code.h"
#include "support/harness.h"

const Judge *shared_judge(void);
// The key of an exercise in tests/corpus/bank. It lives until the next call with another id.
AnswerKey *corpus_key(const char *id);
// Runs the tests, then stops the judge.
int corpus_run(void);

// The messages and advice of these findings, one to a line.
char *findings_text(const GArray *findings);
