// Keeps a run's buffers in its result, as text, for the commands that show them.
#pragma once

#include "judge/compare.h"

// `run` may have been stopped, and then only the inputs are kept. With `whole`, scratch buffers are
// kept too, and each output has what is expected of it. `reference` may be NULL.
void keep_outputs(const Case *test, const GPtrArray *starts, const Run *run, const Run *reference,
                  bool whole, CaseResult *result);
// Appends the first values of what a checker has looked at, a line for each buffer.
void append_checked_values(GString *text, const Case *test, const Run *run);
