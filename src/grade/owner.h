// Whose a file or a folder of a class is, and ways to compare the names of a whole class.
#pragma once

#include "grade/roster.h"

// When a file was handed in. Both numbers grow with time, and are 0 where nothing says.
typedef struct {
    guint64 attempt; // Blackboard and D2L keep every attempt; its time, as in 20261003140559
    guint64 upload;  // Canvas numbers every file
} Arrival;
// The attempt's date is in a form or a language that is not known.
#define UNDATED G_MAXUINT64

typedef struct {
    char *name, *id, *alias; // as a Submission has them
    const char *source;
    bool late;
    Arrival arrival;
    char *file; // the name that the student gave it; NULL for the submission's own folder
} Owner;

void owner_free(Owner *owner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Owner, owner_free)
// Name and id, which are unique in a class. The caller frees it.
char *owner_handle(const Owner *owner);

// What most of the names start with, up to and including one of the `separators`, such as an
// assignment's title. The roster, which has what follows it, helps to say where it ends. It may be
// empty. The caller frees it.
char *shared_prefix(const GPtrArray *names, const char *separators, const Roster *roster);

// Counting in a table that has been made by counts_new.
GHashTable *counts_new(void);
// Returns the new count.
guint counts_add(GHashTable *counts, const char *key);
guint counts_of(GHashTable *counts, const char *key);
