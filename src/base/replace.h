// The one way to replace a file. The new content is written under a hidden name in the same folder,
// and then renamed, so a full disk or a signal leaves the old file whole.
//
// A folder has only one such name, and its writer holds a lock on it. Writers therefore take turns,
// and the next one clears what a killed one left. A thread may have one replacement open at a time.
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    char *path;
    char *temporary; // NULL for a pipe or a device, which is written to and not replaced
} Replacement;

// Makes the file's folder if need be.
Replacement *replacement_open(const char *path, GError **error);
// Puts the file in place, with the old one's permissions. If `is_durable`, waits for the disk.
bool replacement_commit(Replacement *replacement, bool is_durable, GError **error);
// Without a commit, the old file stays.
void replacement_free(Replacement *replacement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replacement, replacement_free)

// All three steps at once. `size` may be -1 for a string.
bool file_replace(const char *path, const void *data, gssize size, bool is_durable, GError **error);
