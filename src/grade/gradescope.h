// What Gradescope's submission_metadata.json says of the one submission that is being graded: who
// handed it in, and when.
#pragma once

#include "grade/policy.h"

// Rewrites the policy for that submission. The entries for its authors are put under `handle`. One
// more gives Gradescope's extension, and how late the work was unless the assignment says so.
bool gradescope_apply(const char *path, const char *handle, Policy *policy, GError **error);
