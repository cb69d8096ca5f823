#include "corpus/support.h"

#include "base/install.h"

static Judge *judge;
static Bank *bank;
static Exercise *exercise;
static AnswerKey *key;

// In place of the library's, which looks beside the running program: a test is not in that folder.
char *install_helper(const char *name)
{
    g_autofree char *folder = g_path_get_dirname(gpuquiz_path());
    return g_build_filename(folder, name, NULL);
}

char *install_bank(void)
{
    return g_strdup(source_path("tests/corpus/bank"));
}

static void require(const GError *error)
{
    if (error)
        g_error("%s", error->message);
}

const Judge *shared_judge(void)
{
    // A thorough run takes the GPU, if there is one.
    const JudgeOptions options = {
        .device = g_test_thorough() ? NULL : "cpu", .seed = 1, .timeout = DEFAULT_TIMEOUT};
    g_autoptr(GError) error = NULL;
    judge = judge ? judge : judge_new(&options, &error);
    require(error);
    return judge;
}

static void release_key(void)
{
    g_clear_pointer(&key, answer_key_free);
    g_clear_pointer(&exercise, exercise_free);
}

AnswerKey *corpus_key(const char *id)
{
    if (exercise && g_str_equal(exercise->id, id))
        return key;
    release_key();
    g_autoptr(GError) error = NULL;
    bank = bank ? bank : bank_open(NULL, &error);
    exercise = bank ? exercise_load(bank, id, &error) : NULL;
    key = exercise ? answer_key_new(shared_judge(), exercise, &error) : NULL;
    require(error);
    return key;
}

static void release_all(void)
{
    release_key();
    g_clear_pointer(&judge, judge_free);
    g_clear_pointer(&bank, bank_free);
}

int corpus_run(void)
{
    const int status = harness_run();
    release_all();
    return status;
}

char *findings_text(const GArray *findings)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        g_string_append_printf(text, "%u,%u: %s\n  %s\n", finding->line, finding->other_line,
                               finding->message, finding->advice);
    }
    return g_string_free(text, FALSE);
}
