// Says whose a file is, in a folder of submissions or a download from Canvas or Moodle.
#pragma once

#include "bank/bank.h"
#include "grade/walk.h"

typedef struct {
    char *wrapper; // the folders round the class, each with its slash; may be empty
    bool is_from_canvas;
} Layout;

typedef struct {
    char *name, *id; // `id` is NULL unless Canvas or Moodle gave one
    bool late;
    guint64 upload; // Canvas's number for the file, which grows with time
    char *path;     // within the submission; empty for its folder itself
    guint depth;    // how many parts of the entry's path lie below the student's own
} Owner;

// Fails when the path is plainly one student's work and no class.
Layout *layout_survey(const char *path, const Bank *bank, GError **error);
void layout_free(Layout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)

// NULL for an entry that is nobody's.
Owner *layout_owner(const Layout *layout, const Entry *entry);
// Whom Canvas or Moodle has named in any part of a file's path. NULL when neither has.
Owner *owner_in_path(const char *path);
void owner_free(Owner *owner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Owner, owner_free)
