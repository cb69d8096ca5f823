// What a student has done, as .gpuquiz/progress.json of the work folder keeps it. In a folder that
// `init` has not made, progress starts empty and is not kept.
#pragma once

#include "judge/result.h"
#include "study/work.h"

typedef struct {
    Verdict verdict; // the latest; `missing` until there is one
    guint hints;     // how many have been shown
    guint asked;     // how many rounds of `quiz` have held it
    bool review;     // a question that was missed, and is to come back
    double missed;   // after a pass, the share of the points that lie in tiers which were not met
} ExerciseState;

#define UNTOUCHED ((ExerciseState){.verdict = VERDICT_MISSING})

typedef struct Progress Progress;

Progress *progress_read(const Work *work, GError **error);
// Reads it to change it. Other terminals wait until it is freed.
Progress *progress_begin(const Work *work, GError **error);
// Writes it, in one step, if it has changed.
bool progress_commit(const Progress *progress, GError **error);
void progress_free(Progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)

ExerciseState progress_of(const Progress *progress, const char *id);
void progress_set(Progress *progress, const char *id, ExerciseState state);
// Passes over a verdict that says nothing about the student's work.
void progress_set_result(Progress *progress, const Result *result);

// The exercise that the student was last at, or NULL.
const char *progress_place(const Progress *progress);
bool progress_has_lesson(const Progress *progress, const char *topic);

// The topics that the student has left out of the course.
const GPtrArray *progress_skipped(const Progress *progress);
bool progress_skips(const Progress *progress, const char *topic);
void progress_set_skipped(Progress *progress, const char *topic, bool is_skipped);

// Each of these begins, changes and commits.
bool work_record_result(const Work *work, const Result *result, GError **error);
bool work_record_hints(const Work *work, const char *id, guint shown, GError **error);
bool work_record_place(const Work *work, const char *id, GError **error);
bool work_record_lesson(const Work *work, const char *topic, GError **error);
bool work_record_skipped(const Work *work, const char *topic, bool is_skipped, GError **error);
