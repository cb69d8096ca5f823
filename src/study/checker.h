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
} Checker;

// Takes over the exercise. With no `file` it is the work folder's, laid out if it is not there.
Checker *checker_open(const Judge *judge, const Work *work, Exercise *exercise, const char *file,
                      GError **error);
void checker_free(Checker *checker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Checker, checker_free)

// Works out the whole answer key now, or on another thread while the student reads.
void checker_warm_up(Checker *checker);
void checker_warm_up_aside(Checker *checker);

// Keeps the verdict as progress, if the file is the work folder's.
bool checker_record(const Checker *checker, const Result *result, GError **error);
