// Finds exercises and lessons by the words that a student types.
#pragma once

#include "bank/bank.h"

// As bank_select, but names that are no id or topic are searched for: first together as one
// phrase, and then each on its own.
GPtrArray *search_exercises(const Bank *bank, const char *const *names, GError **error);
// The topics whose lessons answer to these names, the best first. Never empty.
GPtrArray *search_lessons(const Bank *bank, const char *const *names, GError **error);
