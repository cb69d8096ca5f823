#include "author/export.h"

#include "author/errors.h"
#include "author/verify.h"
#include "base/cache.h"
#include "base/parallel.h"

// Enough draws to meet every variant of a quiz that has no more than were asked for.
enum { DRAWS_FOR_EACH = 20 };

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

static void draw_variants(const Solving *solving, const SolvedQuiz *quiz, GError **error)
{
    const Exercise *exercise = quiz->exercise;
    g_autoptr(GHashTable) programs = question_programs_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const guint draws = exercise->has_variants ? (solving->count + 4) * DRAWS_FOR_EACH : 1;
    for (guint i = 0; i < draws && quiz->variants->len < solving->count; i++) {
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
