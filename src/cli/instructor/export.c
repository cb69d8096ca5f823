#include "cli/instructor/commands.h"

#include "base/files.h"
#include "base/text.h"
#include "report/class/output.h"
#include "report/moodle/moodle.h"
#include "report/terminal.h"

static char *output, *variants_text;

static void print_summary(const Invocation *call, const GPtrArray *quizzes, guint selected,
                          guint wanted)
{
    g_auto(Page) page = page_for(stderr);
    guint questions = 0, fixed = 0;
    for (guint i = 0; i < quizzes->len; i++) {
        const SolvedQuiz *quiz = quizzes->pdata[i];
        const guint count = quiz->variants->len;
        questions += count;
        fixed += !quiz->exercise->has_variants;
        if (count < wanted && quiz->exercise->has_variants)
            page_add(&page, STYLE_WARNING, "%s has only %u variant%s\n", quiz->exercise->id, count,
                     text_plural(count));
    }
    if (fixed > 0 && wanted > 1)
        page_add(&page, STYLE_WARNING, "Without \"variants\", and so written once: %u of %u\n",
                 fixed, quizzes->len);
    page_add(&page, STYLE_PLAIN, "Exported %u question%s from %u quiz%s", questions,
             text_plural(questions), quizzes->len, quizzes->len == 1 ? "" : "zes");
    if (selected > quizzes->len)
        page_add(&page, STYLE_PLAIN, ", and left out %u code exercise%s", selected - quizzes->len,
                 text_plural(selected - quizzes->len));
    page_add(&page, STYLE_PLAIN, "\n%s",
             call->judging.outputs_only ? OUTPUTS_ONLY_WARNING "\n" : "");
    page_flush(&page, stderr);
}

static int run(Invocation *call, GError **error)
{
    guint64 count = 1;
    if (variants_text &&
        !g_ascii_string_to_unsigned(variants_text, 10, 1, MOST_VARIANTS, &count, NULL))
        return fail(error, FAILURE_USAGE, "--variants takes a number from 1 to %d", MOST_VARIANTS);
    if (!output_check("--output", output, false, error))
        return FAILURE_USAGE;
    g_autoptr(GPtrArray) ids = select_for_author(call, call->args, error);
    g_autoptr(GPtrArray) quizzes =
        ids ? solve_quizzes(call->judge, call->bank, ids, (guint)count, call->jobs, error) : NULL;
    if (!quizzes)
        return FAILURE_USAGE;
    if (quizzes->len == 0)
        return fail(error, FAILURE_USAGE, "there is no quiz to export; Moodle cannot judge code");
    g_autofree char *xml = moodle_xml(quizzes);
    if (!output)
        fputs(xml, stdout);
    else if (!file_write(output, xml, -1, error))
        return FAILURE_MACHINE;
    print_summary(call, quizzes, ids->len, (guint)count);
    return EXIT_PASSED;
}

static const GOptionEntry options[] = {{"variants", 0, 0, G_OPTION_ARG_STRING, &variants_text,
                                        "Write up to this many variants of each quiz (1)", "N"},
                                       {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
                                        "Write to this file, not standard output", "FILE"},
                                       G_OPTION_ENTRY_NULL};

const Command export_command = {"export",
                                "[ID|TOPIC...]",
                                "Write quizzes as questions for Moodle.",
                                0,
                                ANY_NUMBER,
                                USES_BANK | USES_JUDGE | USES_SEED | USES_JOBS,
                                options,
                                run};
