// What Gradescope's submission_metadata.json says of the one submission that is being graded: who
// handed it in, and when.
#pragma once

#include "grade/policy.h"

// Rewrites the policy for that submission. An entry for any of its authors is put under `handle`,
// and says how late the work was, unless the assignment itself does.
bool gradescope_apply(const char *path, const char *handle, Policy *policy, GError **error);
