#include "cli/student/commands.h"

#include "base/text.h"
#include "report/command_json.h"
#include "report/page.h"
#include "study/init.h"
#include "study/last_folder.h"

static char *student, *track;

static void print_outcome(const Invocation *call, const Work *work, guint added)
{
    if (call->json) {
        print_init_json(work, call->bank, added);
        return;
    }
    g_auto(Page) page = page_for(stdout);
    const bool is_here = g_str_equal(work->root, ".");
    g_autofree char *quoted = g_shell_quote(work->root);
    const bool is_plain = g_regex_match_simple("^[\\w./-]+$", work->root, 0, 0);
    const bool is_named = work->language || call->bank->language != OPENCL_LANGUAGE;
    g_autofree char *text = g_strdup_printf(
        "%s is ready, with %u new starter%s%s%s. Your student id is \"%s\".",
        is_here ? "This folder" : work->root, added, text_plural(added), is_named ? " in " : "",
        is_named ? call->bank->language->name : "", work->student);
    page_add_wrapped(&page, STYLE_PLAIN, "", text);
    if (work->track)
        page_say(&page, STYLE_PLAIN, "Your track is `%s`.", work->track);
    else if (call->bank->tracks->len > 0)
        page_say(&page, STYLE_PLAIN,
                 "For a shorter way than the whole course, see `gpuquiz track`.");
    page_say(&page, STYLE_PLAIN, "To begin:");
    if (!is_here)
        page_add(&page, STYLE_CODE, "  cd %s\n", is_plain ? work->root : quoted);
    page_add(&page, STYLE_CODE, "  gpuquiz\n");
    page_flush(&page, stdout);
}

static int run(Invocation *call, GError **error)
{
    if (student && !g_utf8_validate(student, -1, NULL))
        return fail(error, FAILURE_USAGE, "--student takes UTF-8 text");
    if (call->arg_count > 0) {
        g_free(call->work_root);
        call->work_root = g_strdup(call->args[0]);
    }
    const Work *present = call->work_root ? NULL : invocation_work(call, error);
    const Bank *bank = *error ? NULL : invocation_bank(call, error);
    if (!bank)
        return FAILURE_USAGE;
    if (call->language && !bank_has_language(bank, call->language))
        return fail(error, FAILURE_USAGE, "the bank %s has no exercise in %s", bank->root,
                    call->language->name);
    const char *folder = !present                  ? call->work_root
                         : present->is_initialised ? present->root
                                                   : USUAL_WORK_FOLDER;
    guint added = 0;
    g_autoptr(Work) work =
        work_init(folder, call->bank, (WorkChoices){student, call->language, track}, &added, error);
    if (!work)
        return FAILURE_USAGE;
    work_remember_folder(work);
    print_outcome(call, work, added);
    return EXIT_PASSED;
}

static const GOptionEntry options[] = {{"student", 0, 0, G_OPTION_ARG_FILENAME, &student,
                                        "Your id, which picks the quizzes' numbers (a random one)",
                                        "ID"},
                                       {"track", 0, 0, G_OPTION_ARG_FILENAME, &track,
                                        "Follow this track; `gpuquiz track` lists them", "NAME"},
                                       G_OPTION_ENTRY_NULL};

const Command init_command = {
    "init",  "[DIR]", "Make a work folder with the starters, or add those that it lacks.",
    0,       1,       USES_BANK | USES_LANGUAGE | USES_JSON,
    options, run};
