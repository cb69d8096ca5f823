// Tells when a kernel has been saved, in place or by renaming, also while nobody was waiting.
#pragma once

#include "bank/bank.h"
#include "study/work.h"

typedef struct Saves Saves;

Saves *saves_new(void);
void saves_free(Saves *saves);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Saves, saves_free)

// Makes this the file that is being worked on, and forgets earlier saves.
void saves_focus(Saves *saves, const char *path);
// Also tells of the other kernels of this work folder.
void saves_follow(Saves *saves, const Work *work, const Bank *bank);

typedef struct {
    bool of_focus;
    const char *other; // the id of another kernel, or NULL
} Save;

// Waits a moment at most, and not at all once `input` can be read; -1 is no input.
Save saves_wait(Saves *saves, int input);
