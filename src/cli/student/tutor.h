// The course in a terminal: one exercise on the screen at a time, and keys to move about.
#pragma once

#include "cli/student/commands.h"
#include "cli/student/console.h"
#include "study/saves.h"

// Offers a work folder if there is none. With no `id` it carries on where the student stopped,
// and turns to whichever kernel is saved. `file`, if given, stands in for that exercise's own.
int run_tutor(Invocation *call, const char *id, const char *file, GError **error);

// The rest is shared by the tutor's own files.
typedef struct {
    Invocation *call;
    Console *console;
    Course *course;
    Saves *saves;
    const CourseEntry *entry; // on the screen; NULL to end
    const char *file;
    bool is_leaving; // `entry` has been changed
    GError *trouble; // what could not be recorded, until it has been shown
} Tutor;

// tutor_code.c and tutor_quiz.c: each returns when the student leaves, or fails at once.
bool tutor_code(Tutor *tutor, Exercise *exercise, GError **error);
bool tutor_quiz(Tutor *tutor, const Exercise *exercise, GError **error);

void tutor_go_to(Tutor *tutor, const CourseEntry *entry);
// Acts on n, l, t and q. False for any other key.
bool tutor_navigate(Tutor *tutor, int key);
// Where to put the error of recording something. Afterwards, call tutor_refresh.
GError **tutor_trouble(Tutor *tutor);
void tutor_refresh(Tutor *tutor);
// Any trouble, and the bar of progress.
void tutor_add_status(Tutor *tutor, Page *page);
// The same, and then the `own` keys with those that always work.
void tutor_add_footer(Tutor *tutor, Page *page, const char *const *own);

// picker.c: lets the student choose from the whole course, and skip topics. NULL when none is
// chosen.
const CourseEntry *pick_entry(Tutor *tutor);
// welcome.c: makes the invocation's work folder a real one. False with no error: the student
// declined.
bool offer_work_folder(Invocation *call, Console *console, GError **error);
