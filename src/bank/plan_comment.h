// Finds the plan that a kernel's file holds in a comment. own_plan.h says what a plan may do.
#pragma once

#include "base/json.h"

#define PLAN_OPENING "/* gpuquiz plan"

// NULL when the source has no plan, and with a finding when it is not JSON. Its lines are the
// source's.
JsonFile *plan_comment_read(const char *source, GArray *findings);
bool plan_comment_exists(const char *source);
// Whether the source has what looks like a plan's launches, in whatever kind of comment.
bool plan_comment_is_meant(const char *source);
// Adds a `build-error` for each line of an error from reading a plan, at the line that it names.
void plan_comment_blame(const GError *error, GArray *findings);
