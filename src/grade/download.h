// Recognises a download from a learning management system by the names in one folder.
#pragma once

#include "grade/listing.h"
#include "grade/owner.h"

typedef enum { IS_NOT, MAY_BE, IS } Certainty;

typedef struct {
    const char *source, *title; // "d2l", "D2L"
    Certainty certainty;        // with IS_NOT, the rest is empty
    GPtrArray *owners;          // an Owner or NULL for each of the folder's children
    guint names;                // how many different students' names are beyond doubt on work
    guint unnamed;              // how many kernels and answers have no student's name
} Download;

// The names of the systems, for --layout.
#define DOWNLOAD_SOURCES "canvas", "moodle", "blackboard", "d2l"

// With a `source`, any name that has its form is read as that system's, and no other system is.
Download download_read(const Node *folder, const char *source, const Roster *roster);
void download_clear(Download *download);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Download, download_clear)

// A date in English, as an Arrival's attempt.
guint64 date_as_number(const char *date);

// The handle of the student that a system has named in any part of a path, or NULL.
char *download_owner_in(const char *path, const Roster *roster);
