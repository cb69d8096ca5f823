#include "grade/rerun.h"

#include "base/paths.h"
#include "grade/match.h"
#include "grade/score.h"
#include "grade/sections.h"

#include <string.h>

enum { NO_SCORE = -1 };

// A student whom the record holds.
typedef struct {
    Submission *submission;   // NULL once the run has taken it over
    double *scores;           // for each of the earlier items
    double total, adjustment; // the second is what lateness and bonuses add to the first
    bool is_matched, is_removed;
} Student;

struct Rerun {
    Record *record;
    RerunOptions options;
    Terms *terms;        // the earlier ones, or NULL
    GPtrArray *students; // Student
    GHashTable *earlier; // from the run's Submission to its Student
    GHashTable *keeping; // the run's Submissions that hold earlier work
};

static void student_free(gpointer data)
{
    Student *student = data;
    submission_free(student->submission);
    g_free(student->scores);
    g_free(student);
}

static double score_of(const Scored *scored, guint index)
{
    const Result *result = scored_result(scored, index);
    return scored_is_pending(scored, result) ? NO_SCORE : result->score;
}

static double total_of(const Scored *scored)
{
    return scored->is_complete ? scored->score : NO_SCORE;
}

static double adjustment_of(const Scored *scored)
{
    return scored->adjustment.held ? G_MAXDOUBLE
                                   : scored->adjustment.bonus - scored->adjustment.penalty;
}

static void load_student(Rerun *rerun, guint position)
{
    g_autoptr(Scored) scored =
        scored_load(rerun->record, rerun->terms, rerun->options.roster, position);
    Student *student = g_new0(Student, 1);
    student->scores = g_new(double, scored->results->len);
    for (guint i = 0; i < scored->results->len; i++)
        student->scores[i] = score_of(scored, i);
    student->total = total_of(scored);
    student->adjustment = adjustment_of(scored);
    // As it is stored, without what the sheet says of it.
    student->submission = submission_load(rerun->record, position);
    g_ptr_array_add(rerun->students, student);
}

static bool mark_removed(const Rerun *rerun, const char *name, GError **error)
{
    g_autoptr(Submission) found = submission_find(rerun->record, rerun->students->len, name, error);
    for (guint i = 0; found && i < rerun->students->len; i++) {
        Student *student = rerun->students->pdata[i];
        student->is_removed |= g_str_equal(student->submission->handle, found->handle);
    }
    return found != NULL;
}

Rerun *rerun_open(Record *record, const RerunOptions *options, GError **error)
{
    g_autoptr(Rerun) rerun = g_new(Rerun, 1);
    *rerun = (Rerun){record,
                     *options,
                     NULL,
                     g_ptr_array_new_with_free_func(student_free),
                     g_hash_table_new(NULL, NULL),
                     g_hash_table_new(NULL, NULL)};
    if (terms_exist(record) && !(rerun->terms = terms_load(record, error)))
        return NULL;
    // A shard is only a step towards `merge`, and a single submission gets a new seed each time.
    if (rerun->terms && (rerun->terms->shards || !(options->accumulates || rerun->terms->is_class)))
        g_clear_pointer(&rerun->terms, terms_free);
    for (guint i = 0; rerun->terms && i < rerun->terms->count; i++)
        load_student(rerun, i);
    for (const char *const *name = options->removed; name && *name; name++)
        if (!mark_removed(rerun, *name, error))
            return NULL;
    return g_steal_pointer(&rerun);
}

void rerun_free(Rerun *rerun)
{
    terms_free(rerun->terms);
    g_ptr_array_unref(rerun->students);
    g_hash_table_unref(rerun->earlier);
    g_hash_table_unref(rerun->keeping);
    g_free(rerun);
}

const Terms *rerun_earlier(const Rerun *rerun)
{
    return rerun->options.accumulates ? rerun->terms : NULL;
}

bool rerun_check(const Rerun *rerun, const Terms *terms, GError **error)
{
    if (!rerun_earlier(rerun))
        return true;
    if (terms->shards)
        return fail(error, FAILURE_USAGE,
                    "the --out folder holds a whole grading; give each shard a folder of its own");
    g_autofree char *difference = terms_difference(rerun->terms, terms);
    return !difference || rerun->options.changes_assignment ||
           fail(error, FAILURE_USAGE,
                "the --out folder belongs to another assignment: %s. Nothing was changed.\n"
                "Give each assignment a folder of its own. If you have changed this assignment, "
                "add --change-assignment.",
                difference);
}

// Namesakes are called SECTION/NAME. BY_SECTION finds one whose section or folder is given alone,
// and BY_WORK one who had no namesake before.
typedef enum { BY_SECTION, BY_HANDLE, BY_ID, BY_NAME, BY_ALIAS, BY_WORK, MATCH_KINDS } MatchKind;

// The name of the folder that the submission lay in. The caller frees it.
static char *section_of(const Submission *submission)
{
    const char *origin = submission->origin ? submission->origin : "";
    g_autofree char *stem = name_stem(path_last_part(origin)), *above = g_path_get_dirname(origin);
    return g_strdup(g_str_equal(stem, submission->name) ? path_last_part(above) : stem);
}

static char *key_of(const Submission *submission, MatchKind kind)
{
    const char *name = submission->name;
    g_autofree char *section = kind == BY_SECTION ? section_of(submission) : NULL;
    if (section && !submission->id)
        return strchr(name, '/') ? g_strdup(name) : g_strconcat(section, "/", name, NULL);
    if (kind == BY_WORK)
        return g_strconcat(path_last_part(name), "/", submission->digest, NULL);
    const char *const keys[] = {NULL, submission->handle, submission->id, name,
                                submission->alias ? submission->alias : name};
    return g_strdup(keys[kind]);
}

// Takes the key. One that two of them share leads to NULL.
static void index_once(GHashTable *index, char *key, gpointer value)
{
    if (key)
        g_hash_table_insert(index, key, g_hash_table_contains(index, key) ? NULL : value);
}

// One folder or file of a download keeps its whole name when it is given alone. In Canvas's and
// Moodle's, that starts with the student's name and id.
static Student *find_student(GHashTable *old, const char *key, MatchKind kind)
{
    Student *student = g_hash_table_lookup(old, key);
    if (student || kind != BY_HANDLE)
        return student;
    g_autoptr(GString) start = g_string_new(key);
    g_string_replace(start, "_LATE_", "_", 1);
    for (char *end = NULL; !student && (end = strrchr(start->str, '_'));) {
        *end = '\0';
        student = g_hash_table_lookup(old, start->str);
    }
    return student && student->submission->id ? student : NULL;
}

static void match_by(Rerun *rerun, const GPtrArray *submissions, MatchKind kind)
{
    g_autoptr(GHashTable) old = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) new = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < rerun->students->len; i++) {
        Student *student = rerun->students->pdata[i];
        if (!student->is_removed)
            index_once(old, key_of(student->submission, kind), student);
    }
    for (guint i = 0; i < submissions->len; i++)
        index_once(new, key_of(submissions->pdata[i], kind), submissions->pdata[i]);
    for (guint i = 0; i < submissions->len; i++) {
        Submission *own = submissions->pdata[i];
        g_autofree char *key = key_of(own, kind);
        Student *student =
            key && g_hash_table_lookup(new, key) ? find_student(old, key, kind) : NULL;
        if (!student || student->is_matched || g_hash_table_contains(rerun->earlier, own) ||
            (kind >= BY_NAME && own->id && student->submission->id) || // namesakes
            (kind == BY_WORK && !strchr(own->name, '/')))
            continue;
        student->is_matched = true;
        g_hash_table_insert(rerun->earlier, own, student);
    }
}

// Whether reading `new` has read all of `old` again.
static bool covers(const char *new, const char *old)
{
    return old && new && (g_str_equal(old, new) || path_is_inside(old, new));
}

static bool has_answers(const Submission *submission)
{
    for (guint i = 0; i < submission->pieces->len; i++)
        if (((const Piece *)submission->pieces->pdata[i])->answer)
            return true;
    return false;
}

// The setting that marks one piece of work, or one cause of holding it, from one origin as
// replaced. NULL when nothing was handed in for the exercise.
static char *replaced_mark(const Submission *submission, const char *id)
{
    const Piece *piece = submission_piece(submission, id);
    const char *work = piece && piece->digest ? piece->digest : submission_held(submission, id);
    const char *origin = piece ? piece->origin : submission->origin;
    return work ? g_strjoin("\n", "replaced", submission->handle, id, work, origin, NULL) : NULL;
}

// Release 0.1.0 stored no origins, so a mark for its work ends before that part.
static bool is_marked(Record *record, const char *mark)
{
    g_autofree char *without_origin = g_strndup(mark, (gsize)(strrchr(mark, '\n') - mark));
    return record_has(record, TABLE_SETTINGS, mark) ||
           record_has(record, TABLE_SETTINGS, without_origin);
}

// Reading a class again must not undo the late work that has replaced some of it.
static bool old_work_stands(Record *record, const Submission *own, const Submission *old,
                            const char *id)
{
    const Piece *piece = submission_piece(old, id);
    const char *origin = piece ? piece->origin : old->origin;
    g_autofree char *new_mark = replaced_mark(own, id), *old_mark = replaced_mark(old, id);
    if (!old_mark || covers(own->origin, origin))
        return false;
    if (!new_mark || is_marked(record, new_mark))
        return piece != NULL;
    if (origin || !g_str_has_prefix(new_mark, old_mark)) // else it is the same work, read again
        record_put_text(record, TABLE_SETTINGS, old_mark, "yes");
    return false;
}

// Answers to variants hold only under the student.json that they came with.
static void keep_other_work(Rerun *rerun, const Terms *terms, Submission *own, Submission *old)
{
    if (!own->variant && !has_answers(own))
        own->variant = g_strdup(old->variant);
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < terms->items->len; i++) {
        const Item *item = terms_item(terms, i);
        guint index = 0;
        if (!old_work_stands(rerun->record, own, old, item->id) ||
            (item->has_variants && g_strcmp0(own->variant, old->variant) != 0))
            continue;
        g_ptr_array_remove(own->pieces, submission_piece(own, item->id));
        g_ptr_array_find(old->pieces, submission_piece(old, item->id), &index);
        g_ptr_array_add(own->pieces, g_ptr_array_steal_index(old->pieces, index));
        g_string_append_printf(ids, "%s%s", ids->len ? ", " : "", item->id);
    }
    if (ids->len == 0)
        return;
    g_hash_table_add(rerun->keeping, own);
    g_ptr_array_add(own->notes,
                    g_strdup_printf("Its work on %s is kept from another run.", ids->str));
}

static void take_name(Submission *own, const Submission *old)
{
    char **const fields[] = {&own->name, &own->id, &own->handle, &own->source, &own->alias};
    const char *const values[] = {old->name, old->id, old->handle, old->source, old->alias};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_free(*fields[i]);
        *fields[i] = g_strdup(values[i]);
    }
}

static bool update(Rerun *rerun, const Terms *terms, Submission *own, Submission *old,
                   GError **error)
{
    g_autofree char *section = section_of(own), *old_section = section_of(old);
    const char *doubt = own->variant && old->variant && !g_str_equal(own->variant, old->variant)
                            ? "their student.json files differ"
                        : !g_str_equal(section, old_section) && is_section_name(section) &&
                                is_section_name(old_section)
                            ? "their sections differ"
                            : NULL;
    if (doubt && !own->id && !old->id && old->origin && !covers(own->origin, old->origin) &&
        !covers(old->origin, own->origin))
        return fail(error, FAILURE_USAGE,
                    "%s in %s may be another student than %s from %s, since %s. Nothing was "
                    "changed.\nRename one of them, or replace the "
                    "earlier one with --remove '%s'.",
                    own->handle, own->origin, old->handle, old->origin, doubt, old->handle);
    const bool is_same = g_str_equal(own->digest, old->digest);
    if (!own->id && !strchr(own->name, '/'))
        take_name(own, old);
    own->late |= old->late && !own->source; // a plain folder cannot tell
    keep_other_work(rerun, terms, own, old);
    if (!own->attempt && is_same)
        own->attempt = old->attempt;
    else if (own->attempt && g_hash_table_contains(rerun->keeping, own))
        own->attempt = old->attempt ? MAX(own->attempt, old->attempt) : 0;
    return true;
}

// A file for an exercise that was not assigned then has not been read.
static void hold_new_exercises(const Rerun *rerun, const Terms *terms, Submission *submission)
{
    for (guint i = submission->pieces->len; i-- > 0;)
        if (terms_index_of(terms, ((const Piece *)submission->pieces->pdata[i])->id) < 0)
            g_ptr_array_remove_index(submission->pieces, i);
    for (guint i = 0; i < terms->items->len; i++)
        if (terms_index_of(rerun->terms, terms_item(terms, i)->id) < 0)
            submission_add_piece(submission, terms_item(terms, i)->id, "")->unread =
                g_strdup("This exercise was assigned after the work was read; grade it again.");
}

static void keep_student(Rerun *rerun, Terms *terms, Student *student, GPtrArray *submissions)
{
    Submission *submission = g_steal_pointer(&student->submission);
    hold_new_exercises(rerun, terms, submission);
    g_ptr_array_add(submissions, submission);
    g_ptr_array_add(terms->kept, g_strdup(submission_label(submission)));
    g_hash_table_insert(rerun->earlier, submission, student);
    g_hash_table_add(rerun->keeping, submission);
}

// Whether most of the new work is only on exercises that the assignment lacks.
static bool is_other_homework(const Rerun *rerun, const GPtrArray *submissions)
{
    guint on_others = 0, on_these = 0;
    for (guint i = 0; i < submissions->len; i++) {
        const Submission *own = submissions->pdata[i];
        const Student *student = g_hash_table_lookup(rerun->earlier, own);
        const bool is_new = !student || !g_str_equal(student->submission->digest, own->digest);
        bool has_other = false;
        for (guint j = 0; j < own->strays->len; j++)
            has_other |= g_str_equal(((const Stray *)own->strays->pdata[j])->why, NOT_ASSIGNED);
        on_these += own->has_work;
        on_others += is_new && has_other && !own->has_work;
    }
    return on_others > on_these;
}

// A single submission that is new to a class may be a slip: a student's file, or the class itself.
static bool check_is_student(const Rerun *rerun, const Submission *own, GError **error)
{
    if (kernel_ending(own->name))
        return fail(error, FAILURE_USAGE,
                    "%s names no student of this grading. Nothing was changed.\nGive the "
                    "student's folder, or add the file with --use.",
                    own->name);
    for (guint i = 0; i < rerun->students->len; i++)
        if (covers(own->origin, ((const Student *)rerun->students->pdata[i])->submission->origin) &&
            !((const Student *)rerun->students->pdata[i])->is_removed)
            return fail(error, FAILURE_USAGE,
                        "%s has other students' work; grade it with --class. Nothing was changed.",
                        own->origin);
    return true;
}

static bool check_belongs(const Rerun *rerun, const Terms *terms, const GPtrArray *submissions,
                          GError **error)
{
    if (!rerun->options.changes_assignment && is_other_homework(rerun, submissions))
        return fail(error, FAILURE_USAGE,
                    "this work is on other exercises than the --out folder's. Nothing was "
                    "changed.\nGive each assignment a folder of its own. To grade it here all the "
                    "same, add --change-assignment.");
    for (guint i = 0; rerun->terms->is_class && !terms->is_class && i < submissions->len; i++)
        if (!g_hash_table_contains(rerun->earlier, submissions->pdata[i]) &&
            !check_is_student(rerun, submissions->pdata[i], error))
            return false;
    return true;
}

bool rerun_combine(Rerun *rerun, Terms *terms, GPtrArray *submissions, GError **error)
{
    const bool accumulates = rerun_earlier(rerun) != NULL;
    for (MatchKind kind = 0; rerun->terms && kind < MATCH_KINDS; kind++)
        match_by(rerun, submissions, kind);
    if (accumulates && !check_belongs(rerun, terms, submissions, error))
        return false;
    for (guint i = 0; rerun->terms && i < submissions->len; i++) {
        Submission *own = submissions->pdata[i];
        const Student *student = g_hash_table_lookup(rerun->earlier, own);
        if (!student)
            g_ptr_array_add(terms->added, g_strdup(submission_label(own)));
        else if (accumulates && !update(rerun, terms, own, student->submission, error))
            return false;
    }
    const char *origin = submissions->len ? ((Submission *)submissions->pdata[0])->origin : NULL;
    for (guint i = 0; i < rerun->students->len; i++) {
        Student *student = rerun->students->pdata[i];
        const Submission *old = student->submission;
        if (student->is_matched)
            continue;
        // Work that was nobody's has found its student if its class no longer yields it.
        if (!accumulates || student->is_removed ||
            (old->is_unclaimed && covers(origin, old->origin)))
            g_ptr_array_add(terms->removed, g_strdup(old->handle));
        else
            keep_student(rerun, terms, student, submissions);
    }
    terms->is_class |= accumulates && rerun->terms->is_class;
    if (accumulates && terms->is_class)
        submissions_sort(submissions);
    terms->count = submissions->len;
    terms->class_size = terms->shards ? terms->class_size : terms->count;
    return true;
}

static void add_change(Terms *terms, const Submission *own, const char *id, double before,
                       double after)
{
    if (before == after)
        return;
    Change *change = g_new(Change, 1);
    *change = (Change){g_strdup(submission_label(own)), g_strdup(id), before, after};
    g_ptr_array_add(terms->changes, change);
}

static void list_changes(const Rerun *rerun, Terms *terms, const Student *student, guint position)
{
    g_autoptr(Scored) scored = scored_load(rerun->record, terms, rerun->options.roster, position);
    for (guint i = 0; i < terms->items->len; i++) {
        const char *id = terms_item(terms, i)->id;
        const int old = terms_index_of(rerun->terms, id);
        add_change(terms, scored->submission, id, old < 0 ? NO_SCORE : student->scores[old],
                   score_of(scored, i));
    }
    for (guint i = 0; i < rerun->terms->items->len; i++)
        if (terms_index_of(terms, terms_item(rerun->terms, i)->id) < 0)
            add_change(terms, scored->submission, terms_item(rerun->terms, i)->id,
                       student->scores[i], NO_SCORE);
    if (adjustment_of(scored) != student->adjustment)
        add_change(terms, scored->submission, "(total)", student->total, total_of(scored));
}

#define NOT_REJUDGED "It was judged before the bank changed, and is in no shard; grade it again."

void rerun_save(const Rerun *rerun, Terms *terms, const GPtrArray *submissions, bool is_rejudged)
{
    const bool is_stale =
        !is_rejudged && rerun->terms && !g_str_equal(rerun->terms->bank_digest, terms->bank_digest);
    record_clear(rerun->record, TABLE_SUBMISSIONS);
    for (guint i = 0; i < submissions->len; i++) {
        Submission *own = submissions->pdata[i];
        const Student *student = g_hash_table_lookup(rerun->earlier, own);
        if (is_stale && g_hash_table_contains(rerun->keeping, own))
            g_ptr_array_add(own->notes, g_strdup(NOT_REJUDGED));
        if (student && student->submission && !student->submission->id &&
            !g_str_equal(student->submission->handle, own->handle))
            overrides_move(rerun->record, student->submission, own);
        submission_save(own, rerun->record, i);
        if (student)
            list_changes(rerun, terms, student, i);
    }
    terms->has_new_policy = rerun->terms && !policy_equal(rerun->terms->policy, terms->policy);
    terms_save(terms, rerun->record);
    if (is_rejudged || g_hash_table_size(rerun->keeping) == 0)
        terms_drop_other_seeds(terms, rerun->record);
}
