#include "grade/replay.h"

#include "judge/code.h"

static int find_case(const Result *result, const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < result->cases->len; i++) {
        const CaseResult *test = result->cases->pdata[i];
        if (name && g_ascii_strcasecmp(test->name, name) == 0)
            return (int)i;
        g_string_append_printf(names, "%s\"%s\"", i ? ", " : "", test->name);
    }
    if (result->cases->len == 0)
        fail(error, FAILURE_USAGE, "no case of %s was run: it is %s", result->id,
             result->given ? "a quiz" : verdict_names[result->verdict]);
    else
        fail(error, FAILURE_USAGE, "%s; name one of %s", name ? "no such case" : "no case failed",
             names->str);
    return -1;
}

static bool is_unchanged(const Exercise *exercise, const Terms *terms, GError **error)
{
    g_autofree char *digest = exercise_digest(exercise);
    const Item *item = terms_item(terms, (guint)terms_index_of(terms, exercise->id));
    return g_str_equal(digest, item->digest) ||
           fail(error, FAILURE_USAGE,
                "%s has changed since it was graded; grade again, or give the old bank with --bank",
                exercise->id);
}

static void keep_only_case(Result *result, guint index)
{
    CaseResult *test = g_ptr_array_steal_index(result->cases, index);
    g_ptr_array_set_size(result->cases, 0);
    g_ptr_array_add(result->cases, test);
    if (test->ran_on) // else the findings say what kept it from running
        result_adopt_case(result, test);
}

static GPtrArray *reference_values(AnswerKey *key, guint index)
{
    const Source *reference = exercise_key_reference(key->exercise);
    g_autoptr(Result) model =
        reference ? judge_source(key, reference->path, reference->text, NULL) : NULL;
    CaseResult *test = model && index < model->cases->len ? model->cases->pdata[index] : NULL;
    GPtrArray *values = test ? test->buffers : g_ptr_array_new();
    if (test)
        test->buffers = g_ptr_array_new();
    return values;
}

static Replay *run_again(AnswerKey *key, const Result *graded, guint index, GError **error)
{
    g_autoptr(Result) result = judge_source(key, graded->file, graded->source, error);
    if (result && index >= result->cases->len)
        fail(error, FAILURE_MACHINE, "%s cannot run here: %s", result->id,
             verdict_names[result->verdict]);
    if (!result || index >= result->cases->len)
        return NULL;
    Replay *replay = g_new(Replay, 1);
    *replay = (Replay){result, reference_values(key, index), result->verdict};
    result->score = graded->score;
    result->max_score = graded->max_score;
    keep_only_case(g_steal_pointer(&result), index);
    return replay;
}

Replay *replay_case(const Bank *bank, const JudgeOptions *options, const Terms *terms,
                    const Result *graded, const char *name, GError **error)
{
    const int index = find_case(graded, name ? name : graded->failed_case, error);
    g_autoptr(Exercise) exercise = index < 0 ? NULL : exercise_load(bank, graded->id, error);
    if (!exercise || !is_unchanged(exercise, terms, error))
        return NULL;
    const JudgeOptions revealing = {.device = options->device,
                                    .seed = graded->seed,
                                    .timeout = terms->timeout,
                                    .outputs_only = terms->outputs_only,
                                    .every_case = true,
                                    .reveal_hidden = true,
                                    .keep_outputs = true};
    g_autoptr(Judge) judge = judge_new(&revealing, error);
    g_autoptr(AnswerKey) key = judge ? answer_key_new(judge, exercise, error) : NULL;
    return key ? run_again(key, graded, (guint)index, error) : NULL;
}

void replay_free(Replay *replay)
{
    result_free(replay->result);
    g_ptr_array_unref(replay->expected);
    g_free(replay);
}
