// Says which exercise a file is for, however a student or a download has spelt its name.
#pragma once

#include "bank/bank.h"
#include "bank/student.h"
#include "grade/terms.h"

typedef struct Matcher Matcher;

#define NOT_ASSIGNED "is not in this assignment"

// A file's rank ends in its resubmission number.
enum { RANK_VERSION_BITS = 32 };

typedef struct {
    const char *id; // an item's, or one of the two files above; NULL when there is none
    guint64 rank;   // of two files for one id, the greater is the likelier; never 0 for a file
    char *why_not;
    bool is_open; // the name fits no exercise of the bank, or several assigned ones
} Match;

// NULL when the name is not a kernel file's.
const SourceLanguage *kernel_language(const char *name);
// The length of the name's ending if that is a kernel file's, else 0.
gsize kernel_ending(const char *name);
// Whether it is that of a kernel file, or of one of a work folder's two JSON files.
bool is_work_name(const char *name);
// Whether it is packed in a format that is not read, or is an unfinished download.
bool is_packed_name(const char *name);
// Without a kernel's or an archive's ending. The caller frees it.
char *name_stem(const char *name);

// It knows the whole bank, so that work on another exercise is not taken for an assigned one.
Matcher *matcher_new(const Bank *bank, const Terms *terms);
void matcher_free(Matcher *matcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matcher, matcher_free)

Match match_file(const Matcher *matcher, const char *path);
// For a key of answers.json.
Match match_quiz(const Matcher *matcher, const char *name);
void match_clear(Match *match);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Match, match_clear)
