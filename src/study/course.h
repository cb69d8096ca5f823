// A bank's exercises in order, with where one student stands on each, and what comes next.
#pragma once

#include "bank/exercise.h"
#include "bank/tracks.h"
#include "study/progress.h"

typedef enum {
    STANDING_NEW,
    STANDING_TRIED,
    STANDING_ANSWERED, // a quiz of a published bank, which is judged when it is handed in
    STANDING_PASSED
} Standing;
// Indexed by Standing.
extern const char *const standing_names[];

typedef struct {
    const char *id, *title;
    Kind kind;
    double points;
    const SourceLanguage *only_in; // when it has no form in the student's language; else NULL
    bool is_off_track, is_skipped;
    // It is left out of the student's course: for one of those reasons, or because it is in another
    // language and they have not tried it.
    bool is_extra;
    Standing standing;
    ExerciseState state;
} CourseEntry;

typedef struct {
    const Bank *bank;
    const Work *work;
    CourseEntry *entries; // one for each of the bank's ids; the track's come first
    guint count;
    bool leaves_out; // exercises in other languages
    Progress *progress;
    GVariant *summaries; // holds the titles
    const Track *track;  // the student's, or NULL
} Course;

// Whether exercises that lack the student's language are extras. What an instructor has published
// is all meant to be done.
bool course_leaves_out_other_languages(const Bank *bank);

Course *course_open(const Bank *bank, const Work *work, GError **error);
// Reads the student's standing again.
bool course_refresh(Course *course, GError **error);
void course_free(Course *course);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Course, course_free)

bool entry_is_done(const CourseEntry *entry);
// NULL when there is none.
const CourseEntry *course_find(const Course *course, const char *id);
// The CourseEntry pointers for these ids, in the course's order.
GPtrArray *course_entries(const Course *course, const GPtrArray *ids);
// The first that is not done, going round from the one after `from`, and `from` itself last.
const CourseEntry *course_after(const Course *course, const CourseEntry *from);
// Where to carry on: at the student's place, or after it if that is done. NULL when all are.
const CourseEntry *course_next(const Course *course);

typedef struct {
    char *topic; // NULL for the whole course
    guint count, done, answered, review;
    double points, max_points;
    guint extra_done, extra_left; // exercises that are left out of the numbers above
} CourseTotals;

CourseTotals course_totals(const Course *course);
// A CourseTotals for each topic, in the order in which the course reaches them.
GArray *course_topics(const Course *course);

// At most `count` quizzes among `ids`, as CourseEntry pointers: the missed ones, then new ones,
// then those that have been asked least. A published bank's round has only the unanswered.
GPtrArray *course_round(const Course *course, const GPtrArray *ids, guint count);
