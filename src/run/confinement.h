// How this machine can keep a worker's child away from files. docs/confinement.md compares the
// ways.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    CONFINEMENT_NONE,
    CONFINEMENT_LANDLOCK,
    CONFINEMENT_SEPARATE_USER, // for root on a Linux without Landlock
} Confinement;

Confinement confinement_available(void);

// Why workers cannot be confined on this machine, or NULL when they can.
const char *confinement_missing(void);

// True when a confined child could open files in `folder`. Only a separate user can, and only if
// the folder is open to every user.
bool confinement_exposes(const char *folder);

// Makes this process, which has one thread, a user that owns its working folder and nothing else.
// It keeps one of root's rights, for `separate_user_lock_in`.
bool separate_user_become(void);
// Gives up that right. If `hides_files`, the working folder first becomes the root folder.
bool separate_user_lock_in(bool hides_files);
