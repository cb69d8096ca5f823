// The words of an exercise, for searching. They are as the author wrote them, with the passages of
// every language.
#pragma once

#include "bank/bank.h"

typedef struct {
    GString *name; // its id, title and keywords
    GString *body; // its prompt, claims, hints and explanation
} Wording;

// What cannot be read adds no words.
Wording wording_read(const Bank *bank, const char *id);
void wording_clear(Wording *wording);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wording, wording_clear)
