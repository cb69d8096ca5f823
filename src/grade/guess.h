// Says what a file may be when its name alone does not, from the bank's own names and kernels.
#pragma once

#include "bank/bank.h"
#include "grade/terms.h"

typedef struct Guesser Guesser;

Guesser *guesser_new(const Bank *bank, const Terms *terms);
void guesser_free(Guesser *guesser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guesser, guesser_free)

// Whether the text has nothing of a student's: it is empty, or one of the bank's kernels, white
// space and comments aside.
bool is_handed_out(const Guesser *guesser, const char *text);

typedef struct {
    GPtrArray *ids;  // the assigned code exercises that it may be for; all, without any clue
    bool has_clue;   // its name or one of its kernels is that of some exercise of the bank
    bool has_kernel; // it defines one
    bool is_certain; // the clues agree on one assigned exercise
} Guess;

// `text` is NULL for a file that was not read.
Guess guess_exercise(const Guesser *guesser, const char *path, const char *text);
// The assigned exercises, beside `id`, whose kernels the text defines. It ends in NULL.
GPtrArray *guess_other_exercises(const Guesser *guesser, const char *id, const char *text);
void guess_clear(Guess *guess);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Guess, guess_clear)
