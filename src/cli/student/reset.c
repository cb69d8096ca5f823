#include "cli/student/commands.h"

#include "report/command_json.h"
#include "report/page.h"
#include "study/starters.h"

static bool withdraw_answer(const Work *work, const char *id, char **answer, GError **error)
{
    g_autoptr(GHashTable) answers = work_answers(work, error);
    *answer = answers ? g_strdup(g_hash_table_lookup(answers, id)) : NULL;
    return answers && work_record_answer(work, id, NULL, error);
}

static bool forget(const Work *work, const char *id, GError **error)
{
    g_autoptr(Progress) progress = progress_begin(work, error);
    if (progress)
        progress_set(progress, id, UNTOUCHED);
    return progress && progress_commit(progress, error);
}

// `former` is where a kernel's copy is, or what a quiz's answer was.
static void print_outcome(const Invocation *call, const Exercise *exercise, const char *former)
{
    const bool is_code = exercise->kind == KIND_CODE;
    if (call->json) {
        print_reset_json(exercise, former);
        return;
    }
    g_auto(Page) page = page_for(stdout);
    g_autofree char *path = work_kernel_path(call->work, exercise);
    page_say(&page, STYLE_PLAIN, is_code ? "%s holds the starter." : "%s is unanswered.",
             is_code ? path : exercise->id);
    if (former)
        page_say(&page, STYLE_PLAIN, is_code ? "Your work is kept in %s" : "Your answer was %s",
                 former);
    page_flush(&page, stdout);
}

static int run(Invocation *call, GError **error)
{
    g_autoptr(Exercise) exercise = chosen_exercise(call, error);
    if (!exercise)
        return FAILURE_USAGE;
    const Work *work = call->work;
    g_autofree char *former = NULL;
    if (!(exercise->kind == KIND_CODE ? work_restore_starter(work, exercise, &former, error)
                                      : withdraw_answer(work, exercise->id, &former, error)))
        return FAILURE_MACHINE;
    print_outcome(call, exercise, former);
    return forget(work, exercise->id, error) ? EXIT_PASSED : FAILURE_MACHINE;
}

const Command reset_command = {
    "reset",   "ID", "Start an exercise again, keeping a copy of your kernel.",
    1,         1,    USES_BANK | USES_WORK | USES_JSON,
    .run = run};
