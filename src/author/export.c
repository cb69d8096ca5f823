#include "author/export.h"

#include "author/errors.h"
#include "author/verify.h"
#include "base/cache.h"
#include "base/parallel.h"

enum {
    DRAWS_FOR_EACH = 20, // enough to meet every variant of a quiz that has few
    SOLVED_FOR_EACH = 3, // in search of variants in which every misconception gives a choice
};

typedef struct {
    const Judge *judge;
    const Bank *bank;
    const GPtrArray *ids;
    guint count;
    SolvedQuiz **quizzes; // one for each id; NULL for code
    GError **errors;
} Solving;

static void solved_quiz_free(gpointer data)
{
    SolvedQuiz *quiz = data;
    g_ptr_array_unref(quiz->variants);
    exercise_free(quiz->exercise);
    g_free(quiz);
}

// A hash of all that was drawn.
static char *identity(const Question *question)
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    const Case *test = question->cases->pdata[0];
    const cJSON *ranges = json_get(question->exercise->definition->root, "variants");
    for (const cJSON *range = ranges ? ranges->child : NULL; range; range = range->next)
        cache_key_add(hash, g_hash_table_lookup(test->params, range->string), sizeof(gint64));
    for (guint i = 0; i < question->starts->len; i++)
        cache_key_add(hash, g_bytes_get_data(question->starts->pdata[i], NULL),
                      g_bytes_get_size(question->starts->pdata[i]));
    return g_strdup(g_checksum_get_string(hash));
}

static guint count_with_choices(const GPtrArray *variants, guint fewest)
{
    guint count = 0;
    for (guint i = 0; i < variants->len; i++)
        count += ((const Question *)variants->pdata[i])->choices->len >= fewest;
    return count;
}

// With some values two misconceptions give one result, and a guess is then worth more. So all
// variants get one number of choices: the one that keeps the most wrong choices in all.
static guint best_choice_count(const SolvedQuiz *quiz, guint wanted)
{
    guint best = 0, best_kept = 0;
    for (guint wrong = quiz->exercise->misconceptions->len; wrong > 0; wrong--) {
        const guint kept = wrong * MIN(wanted, count_with_choices(quiz->variants, wrong + 1));
        best = kept > best_kept ? wrong + 1 : best;
        best_kept = MAX(kept, best_kept);
    }
    return best;
}

// At random, since dropping the last would make the last place the likeliest to be right.
static void drop_wrong_choices(Question *question, guint kept)
{
    const Case *test = question->cases->pdata[0];
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)(test->seed >> 32));
    while (question->choices->len > kept) {
        const guint index = g_rand_int(random) % question->choices->len;
        if (!g_array_index(question->choices, Choice, index).is_right)
            g_array_remove_index(question->choices, index);
    }
}

static void even_out_choices(const SolvedQuiz *quiz, guint wanted)
{
    const guint choices = best_choice_count(quiz, wanted);
    for (guint i = 0; i < quiz->variants->len;) {
        const Question *question = quiz->variants->pdata[i];
        if (i >= wanted || question->choices->len < choices)
            g_ptr_array_remove_index(quiz->variants, i);
        else
            drop_wrong_choices(quiz->variants->pdata[i++], choices);
    }
}

static bool has_enough(const SolvedQuiz *quiz, guint wanted)
{
    const guint misconceptions = quiz->exercise->misconceptions->len;
    return count_with_choices(quiz->variants, misconceptions ? misconceptions + 1 : 0) >= wanted ||
           quiz->variants->len >= (wanted + 4) * SOLVED_FOR_EACH;
}

static void draw_variants(const Solving *solving, const SolvedQuiz *quiz, GError **error)
{
    const Exercise *exercise = quiz->exercise;
    g_autoptr(GHashTable) programs = question_programs_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const guint draws = exercise->has_variants ? (solving->count + 4) * DRAWS_FOR_EACH : 1;
    for (guint i = 0; i < draws && !has_enough(quiz, solving->count); i++) {
        g_autofree char *student =
            g_strdup_printf("export-%lu-%u", solving->judge->options.seed, i);
        g_autoptr(Question) question = question_new(exercise, student, error);
        if (!question)
            return;
        if (!g_hash_table_add(seen, identity(question)))
            continue;
        question->programs = programs;
        if (!question_solve(question, solving->judge, error))
            return;
        question->programs = NULL;
        // It would be unfair to have one student type what the others pick from a list.
        if (exercise->misconceptions->len == 0 || question->choices->len > 0)
            g_ptr_array_add(quiz->variants, g_steal_pointer(&question));
    }
    if (exercise->misconceptions->len > 0)
        even_out_choices(quiz, solving->count);
    if (quiz->variants->len == 0)
        fail(error, FAILURE_USAGE, "%s: its misconceptions rarely give a choice; change the values",
             exercise->definition->path);
}

static void solve_quiz(guint index, gpointer data)
{
    const Solving *solving = data;
    GError **error = &solving->errors[index];
    const char *id = solving->ids->pdata[index];
    g_autoptr(Exercise) summary = exercise_load_summary(solving->bank, id, error);
    Exercise *exercise = summary && summary->kind != KIND_CODE
                             ? exercise_load_verified(solving->judge, solving->bank, id, error)
                             : NULL;
    if (!exercise)
        return;
    SolvedQuiz *quiz = solving->quizzes[index] = g_new(SolvedQuiz, 1);
    *quiz = (SolvedQuiz){exercise, g_ptr_array_new_with_free_func((GDestroyNotify)question_free)};
    draw_variants(solving, quiz, error);
}

GPtrArray *solve_quizzes(const Judge *judge, const Bank *bank, const GPtrArray *ids, guint count,
                         guint jobs, GError **error)
{
    g_autofree SolvedQuiz **slots = g_new0(SolvedQuiz *, ids->len);
    g_autofree GError **errors = g_new0(GError *, ids->len);
    parallel_for(ids->len, jobs, solve_quiz, &(Solving){judge, bank, ids, count, slots, errors});
    g_autoptr(GPtrArray) quizzes = g_ptr_array_new_with_free_func(solved_quiz_free);
    for (guint i = 0; i < ids->len; i++)
        if (slots[i])
            g_ptr_array_add(quizzes, slots[i]);
    return errors_gather(errors, ids->len, error) ? g_steal_pointer(&quizzes) : NULL;
}
