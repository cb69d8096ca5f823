// Goes through a folder or an archive, the same way for both, unpacking nothing to disk.
#pragma once

#include "base/error.h"

typedef enum {
    ENTRY_FILE,
    ENTRY_FOLDER,
    ENTRY_LINK,
    ENTRY_SPECIAL, // a pipe or a device
    ENTRY_OUTSIDE, // its path is absolute, or has ".."
    ENTRY_UNREADABLE,
    ENTRY_LITTER, // in an archive, where even skipping has its cost; it has no path
} EntryKind;

typedef struct {
    EntryKind kind;
    const char *path;    // below the root: composed UTF-8, with single slashes
    const char *on_disk; // NULL in an archive
    struct archive *archive;
    guint64 cost_to_skip; // the bytes that are unpacked even if it is not read
} Entry;

typedef enum { WALK_ON, WALK_SKIP_FOLDER, WALK_STOP } WalkStep;
// An archive may skip no folder, and need not list its folders at all.
typedef WalkStep (*Visitor)(const Entry *entry, gpointer context);

// Litter is what editors, tools and operating systems leave. A folder's names come sorted.
bool walk_path(const char *folder_or_archive, Visitor visit, gpointer context, GError **error);
// The archive in the file `path`, or else in `bytes`.
bool walk_archive(const char *path, GBytes *bytes, Visitor visit, gpointer context, GError **error);

// The name of a folder that is skipped as litter in this folder on disk, or NULL.
char *entry_skipped_folder(const Entry *entry);
// Whether it is this folder on disk. `folder` may be NULL.
bool entry_is_folder(const Entry *entry, const char *folder);

// At most `limit` + 1 bytes, so that a longer file is known by its size.
GBytes *entry_read(const Entry *entry, gsize limit, GError **error);

// The length of the name's ending if that is an archive's, else 0.
gsize archive_ending(const char *name);
// How many names the path has.
guint path_parts(const char *path);
// A file's name as composed UTF-8. The caller frees it.
char *name_as_text(const char *name);
