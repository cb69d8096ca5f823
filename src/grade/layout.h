// Says whose each file of a class is.
#pragma once

#include "bank/bank.h"
#include "grade/owner.h"
#include "grade/placement.h"
#include "grade/walk.h"

typedef struct Layout Layout;

typedef struct {
    const Bank *bank;
    const Roster *roster;
    const Placement *placement;
    const char *own_folder; // the record's, which is nobody's work; or NULL
} LayoutOptions;

// Fails when the path is plainly one student's work, or its names have two readings.
Layout *layout_read(const char *path, const LayoutOptions *options, GError **error);
void layout_free(Layout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)
// What was recognised, as "a download from Canvas". The caller frees it.
char *layout_describe(const Layout *layout);

typedef struct {
    const Owner *owner; // NULL when it is nobody's
    const char *rest;   // the entry's path below the owner's own file or folder
    bool is_ignored;    // as the instructor asked
    bool is_repeated;   // a path that the class has twice, so two students may share this owner
    bool is_mixed;      // the owner's folder may hold several students' work
} Ownership;

Ownership layout_ownership(const Layout *layout, const Entry *entry);
