// The errors of work that ran side by side, as one.
#pragma once

#include "base/error.h"

// Frees them. False, with every message in `error`, if any is set. A faulty bank outranks a machine
// that could not judge.
bool errors_gather(GError **errors, guint count, GError **error);
