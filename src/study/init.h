// Makes a work folder, and ties it to a bank and a student id.
#pragma once

#include "bank/exercise.h"
#include "study/work.h"

// What is NULL stays as the folder has it. A new folder draws a student id.
typedef struct {
    const char *student;
    const SourceLanguage *language; // if NULL, a track's own language is chosen with it
    const char *track;
} WorkChoices;

// Makes `folder` a work folder of this bank, or brings one up to date: it gets the starters that
// it lacks, counted in `added`. A language that is chosen becomes the bank's too.
Work *work_init(const char *folder, Bank *bank, WorkChoices choices, guint *added, GError **error);
// Whether it was made from this bank.
bool work_is_of_bank(const Work *work, const Bank *bank);
