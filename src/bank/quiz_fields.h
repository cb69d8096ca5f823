// The fields that only quizzes have, and the readers that exercise.c shares with them.
#pragma once

#include "bank/case.h"

void read_quiz_fields(Reader *reader, Exercise *exercise);
// What can be checked only against the question's buffers.
void check_prediction(Reader *reader, const Exercise *exercise, const Case *setting);

// A value as a student would type it: a string, a number or a list of them. The caller frees it.
char *read_typed(Reader *reader, const cJSON *node);

// Those of `languages` in which every claim has a probe.
Languages claims_languages(const Exercise *exercise, Languages languages);

guint32 read_version(Reader *reader, const cJSON *node, guint32 fallback);
GStrv read_texts(Reader *reader, const cJSON *list);
