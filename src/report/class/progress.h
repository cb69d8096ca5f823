// Progress on standard error: a bar in a terminal, and a line now and then in a log.
#pragma once

#include <glib.h>

// A ProgressReport. The bar goes when all is done.
void progress_show(guint done, guint total);
void progress_erase(void);
