// Reads the files of one submission, inside its archives too, and sorts them by exercise.
#pragma once

#include "grade/choice.h"
#include "grade/guess.h"
#include "grade/match.h"
#include "grade/placement.h"
#include "grade/walk.h"

// What all submissions are read with.
typedef struct {
    const Terms *terms;
    const Matcher *matcher;
    const Guesser *guesser;
    const Roster *roster;
    GArray *uses;   // Use
    Record *record; // gets the files, in TABLE_FILES
} Collector;

// A submission while it is read.
typedef struct Collection Collection;

Collection *collection_new(const Collector *collector, Submission *submission);
void collection_free(Collection *collection);
Submission *collection_submission(const Collection *collection);

// Where an entry lies in a submission.
typedef struct {
    const char *path;
    guint depth; // how many parts of its path on disk lie below the student's own folder
    Arrival arrival;
} Place;

void collection_add(Collection *collection, const Entry *entry, Place place);
// Holds all of it, because it may not be one known student's work.
void collection_doubt_owner(Collection *collection, const char *why);
// Whether its files bear several students' names, as those of a download do, and no others.
bool collection_is_download(const Collection *collection);
// Whether it has files such as alice/max.cl and bob/max.cl.
bool collection_has_parallel_files(const Collection *collection);
// Gives the submission its pieces. Fails when --use names a file that is nowhere.
bool collection_finish(Collection *collection, GError **error);
