#include "cli/student/profile.h"

#include "cli/student/commands.h"
#include "report/json.h"

static char *file, *case_name, *card_name;

int print_profile(const Invocation *call, const Profile *profile, const Source *source,
                  const Card *card)
{
    if (call->json) {
        g_autoptr(cJSON) root = profile_json(profile, source, card);
        report_json_print(root);
    } else {
        g_auto(Page) page = page_for(stdout);
        page_add_profile(&page, profile, source, card);
        page_flush(&page, stdout);
    }
    return verdict_status(findings_verdict(profile->run->findings));
}

// A quiz's own kernel, or the student's.
static Source *chosen_source(Invocation *call, const Exercise *exercise, GError **error)
{
    const char *given = file ? file : kernel_file(call->args[0]);
    const bool is_quiz = exercise->kind == KIND_PREDICT;
    if (is_quiz && !may_reveal(exercise, error))
        return NULL;
    g_autofree char *path = is_quiz ? g_strdup(given ? given : exercise->source->path)
                                    : submitted_path(call, exercise, given, error);
    if (path && !given && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        fail(error, FAILURE_USAGE,
             "%s: no such file; `gpuquiz init` lays out the starters, and --file names a kernel "
             "elsewhere",
             path);
        return NULL;
    }
    g_autofree char *text = path ? source_read(path, error) : NULL;
    return text ? exercise_submission(exercise, path, text) : NULL;
}

static Profile *profile_quiz(Invocation *call, const Exercise *exercise, const Source *source,
                             GError **error)
{
    if (case_name) {
        fail(error, FAILURE_USAGE, "%s is a quiz, and has no cases", exercise->id);
        return NULL;
    }
    g_autoptr(Question) question = pose_question(call, exercise, false, error);
    if (!question)
        return NULL;
    g_autoptr(Program) program = program_of_submission(call->judge, exercise, source);
    return profile_case(program, question->cases->pdata[0], question->starts, NULL);
}

static int run(Invocation *call, GError **error)
{
    const Card *card = card_name ? card_named(card_name, error) : default_card();
    g_autoptr(Exercise) exercise = card ? chosen_exercise(call, error) : NULL;
    g_autoptr(Source) source = exercise ? chosen_source(call, exercise, error) : NULL;
    const Judge *judge = source ? invocation_judge(call, error) : NULL;
    if (!judge)
        return FAILURE_USAGE;
    const bool is_code = exercise->kind == KIND_CODE;
    g_autoptr(AnswerKey) key = is_code ? answer_key_new(judge, exercise, error) : NULL;
    g_autoptr(Profile) profile = !is_code ? profile_quiz(call, exercise, source, error)
                                 : key    ? profile_source(key, source, case_name, error)
                                          : NULL;
    return profile ? print_profile(call, profile, source, card) : FAILURE_USAGE;
}

static const GOptionEntry options[] = {
    {"file", 0, 0, G_OPTION_ARG_FILENAME, &file, "Profile this file, not the work folder's",
     "KERNEL"},
    {"case", 0, 0, G_OPTION_ARG_FILENAME, &case_name, "Run this case, not the largest", "NAME"},
    {"card", 0, 0, G_OPTION_ARG_FILENAME, &card_name,
     "Give the occupancy on h100, a100, rtx4090, rtx3090 or t4", "CARD"},
    G_OPTION_ENTRY_NULL};

const Command profile_command = {
    "profile", "[ID]", "Show what each line of a kernel costs, and what would help.",
    0,         1,      USES_BANK | USES_WORK | USES_SEED | USES_JSON,
    options,   run};
