// Remembers where the student last worked, so that `gpuquiz` can go back there.
#pragma once

#include "study/work.h"

// The work folder that was last made or studied in, or NULL. The caller frees it.
char *work_last_folder(void);
void work_remember_folder(const Work *work);
