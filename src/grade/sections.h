// Tells a folder that holds students from the folder of one student.
#pragma once

#include "bank/bank.h"
#include "grade/listing.h"
#include "grade/owner.h"

typedef struct {
    const Bank *bank;
    const Roster *roster;
    // What --layout says.
    const char *source; // for download_read
    bool is_plain, has_sections;
} Survey;

// Whether it could be a student: a folder or an archive, and no grading of an earlier run.
bool is_member(const Node *node);
// Without an archive's ending. The caller frees it.
char *member_name(const Node *member);

bool is_section_name(const char *name);

// Whether the folder has work, and no member but the folders that a work folder has.
bool is_one_submission(const Survey *survey, const Node *folder);
// The folder's only member if the class lies inside that, else NULL. `path` is the class's.
const Node *find_wrapper(const Survey *survey, const Node *folder, const char *path);
// The set of the folder's members that are sections. If that cannot be told, `doubtful` gets one.
GHashTable *find_sections(const Survey *survey, const Node *folder, const Node **doubtful);
