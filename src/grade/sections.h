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
    bool is_in_section;
} Survey;

// Whether it could be a student: a folder or an archive, and no grading of an earlier run.
bool is_member(const Node *node);
// Without an archive's ending. The caller frees it.
char *member_name(const Node *member);

bool is_section_name(const char *name);
// Whether it is the last part of some id.
bool is_exercise_name(const Bank *bank, const char *name);

// Whether the folder has work, and no member but the folders that a work folder has.
bool is_one_submission(const Survey *survey, const Node *folder);
// Whether it is a folder such as late/, where the instructor has put other students.
bool is_extra_work(const Survey *survey, const Node *member);
// The folder's only member if the class lies inside that, else NULL. `path` is the class's.
const Node *find_wrapper(const Survey *survey, const Node *folder, const char *path);

// What a folder's members are, where they are not plainly students.
typedef struct {
    GHashTable *sections;
    GHashTable *mixed;    // each may hold several students' work, among others that do not
    const Node *doubtful; // one of them, if the whole folder has two readings; else NULL
} Sections;

Sections find_sections(const Survey *survey, const Node *folder);
void sections_clear(Sections *sections);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sections, sections_clear)
