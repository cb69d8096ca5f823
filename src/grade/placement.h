// What the instructor says about a class where its names leave doubt.
#pragma once

#include "grade/submission.h"
#include "grade/terms.h"

// The options, as they were typed. Each may be NULL.
typedef struct {
    char *layout;   // --layout
    GStrv students; // --student NAME=PATH
    GStrv ignored;  // --ignore PATH
    GStrv uses;     // --use [STUDENT:]EXERCISE=FILE
    // The values that this run was given. The others are remembered, and may name what this class
    // does not have.
    GStrv typed;
} Placement;

// Adds what this run was `given` to what the --out folder remembers, ahead of it, and returns what
// holds for this run. A layout is remembered for one class, as "NAME:PATH".
Placement placement_combine(const Placement *given, Placement *remembered, const char *class_path);
bool placement_was_typed(const Placement *placement, const char *value);

// One --use.
typedef struct {
    const char *option;
    char *student; // NULL for every submission
    const char *id, *file;
    bool was_typed;
    guint students; // how many submissions it has applied to
} Use;

// A GArray of Use, which points into `placement` and `terms`.
GArray *uses_read(const Placement *placement, const Terms *terms, GError **error);
bool use_applies(const Use *use, const Submission *submission);
// Fails unless each has applied to one submission.
bool uses_check(const GArray *uses, GError **error);
