// One code exercise kept ready, so that checking a save costs only the student's own kernel.
#pragma once

#include "judge/code.h"
#include "study/work.h"

typedef struct {
    const Work *work;
    Exercise *exercise;
    char *path;
    AnswerKey *key;
    GThread *helper;
    gint is_closing;
} Desk;

// Takes over the exercise. With no `file` it is the work folder's, laid out if it is not there.
Desk *desk_open(const Judge *judge, const Work *work, Exercise *exercise, const char *file,
                GError **error);
void desk_free(Desk *desk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desk, desk_free)

// Works out the whole answer key now, or on another thread while the student reads.
void desk_warm_up(Desk *desk);
void desk_warm_up_aside(Desk *desk);

// Keeps the verdict as progress, if the file is the work folder's.
bool desk_record(const Desk *desk, const Result *result, GError **error);
