// Makes a work folder, and ties it to a bank and a student id.
#pragma once

#include "bank/exercise.h"
#include "study/work.h"

// Makes `folder` a work folder of this bank, or brings one up to date: it gets the starters that
// it lacks, counted in `added`. With no `student` it keeps its id, or draws one, and with
// no `language` it keeps that. The bank is open in the language that the folder is to have.
Work *work_init(const char *folder, const Bank *bank, const char *student,
                const SourceLanguage *language, guint *added, GError **error);
// Whether it was made from this bank.
bool work_is_of_bank(const Work *work, const Bank *bank);
