#include "cli/instructor/commands.h"

#include "base/files.h"
#include "base/text.h"
#include "report/class/output.h"
#include "report/export/writers.h"
#include "report/terminal.h"

#include <string.h>

static char *output, *variants_text, *format_name, *title;
static gboolean with_hints;

static bool write_bytes(const char *path, GBytes *bytes, GError **error)
{
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    if (path)
        return file_write(path, data, (gssize)size, error);
    fwrite(data, 1, size, stdout);
    return true;
}

static bool write_moodle(const Exam *exam, guint count G_GNUC_UNUSED, GError **error)
{
    g_autoptr(GBytes) xml = moodle_xml(exam);
    return write_bytes(output, xml, error);
}

static bool write_qti(const Exam *exam, guint count G_GNUC_UNUSED, GError **error)
{
    g_autoptr(GBytes) zip = qti_zip(exam, error);
    return zip && write_bytes(output, zip, error);
}

// The key is a file of its own, so that it is never printed on the back of an exam.
static bool write_paper(const Exam *exam, guint count, GError **error)
{
    g_auto(Paper) paper = paper_exams(exam, count);
    const char *ending = strrchr(output, '.');
    g_autofree char *key = g_strdup_printf("%.*s-key%s", (int)(ending - output), output, ending);
    if (!write_bytes(key, paper.key, error) || !write_bytes(output, paper.exams, error))
        return false;
    g_auto(Page) page = page_for(stderr);
    if (paper.count < count)
        page_add(&page, STYLE_WARNING, "These quizzes give only %u different exam%s\n", paper.count,
                 text_plural(paper.count));
    page_add(&page, STYLE_PLAIN, "Wrote %u exam%s to %s, and the key to %s\n", paper.count,
             text_plural(paper.count), output, key);
    page_flush(&page, stderr);
    return true;
}

typedef struct {
    const char *name;
    const char *ending; // that --output must have, or NULL when standard output will do
    bool ignores_case;
    bool (*write)(const Exam *exam, guint count, GError **error);
} Format;

static const Format formats[] = {{"moodle", NULL, false, write_moodle},
                                 {"qti", ".zip", true, write_qti},
                                 {"paper", ".html", false, write_paper}};

static const Format *chosen_format(GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (!format_name || !g_ascii_strcasecmp(format_name, formats[i].name))
            return &formats[i];
    fail(error, FAILURE_USAGE, "--format takes moodle, qti (for Canvas) or paper");
    return NULL;
}

static bool check_output(const Format *format, GError **error)
{
    if (format->ending && !(output && g_str_has_suffix(output, format->ending)))
        return fail(error, FAILURE_USAGE, "--format %s writes a %s file; add --output NAME%s",
                    format->name, format->ending, format->ending);
    // An earlier export is a zip too, and may be replaced.
    return (format->write == write_qti && qti_is_package(output)) ||
           output_check("--output", output, false, error);
}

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
        page_add(&page, STYLE_WARNING,
                 "Without \"variants\", and so the same for everyone: %u of %u\n", fixed,
                 quizzes->len);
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
    const Format *format = chosen_format(error);
    if (!format || !check_output(format, error))
        return FAILURE_USAGE;
    g_autoptr(GPtrArray) ids = select_for_author(call, call->args, error);
    g_autoptr(GPtrArray) quizzes =
        ids ? solve_quizzes(call->judge, call->bank, ids, (guint)count, call->jobs, error) : NULL;
    if (!quizzes)
        return FAILURE_USAGE;
    if (quizzes->len == 0)
        return fail(error, FAILURE_USAGE, "there is no quiz to export; an exam cannot judge code");
    g_autoptr(Exam) exam = exam_new(quizzes, (ExamOptions){.title = title ? title : "Exam",
                                                           .seed = call->judge->options.seed,
                                                           .with_hints = with_hints,
                                                           .ignores_case = format->ignores_case});
    if (!format->write(exam, (guint)count, error))
        return FAILURE_MACHINE;
    print_summary(call, quizzes, ids->len, (guint)count);
    return EXIT_PASSED;
}

static const GOptionEntry options[] = {
    {"format", 0, 0, G_OPTION_ARG_STRING, &format_name,
     "moodle (the default), qti for Canvas, or paper", "NAME"},
    {"variants", 0, 0, G_OPTION_ARG_STRING, &variants_text,
     "Write up to this many variants of each quiz, or exams on paper (1)", "N"},
    {"hints", 0, 0, G_OPTION_ARG_NONE, &with_hints, "Include the hints", NULL},
    {"title", 0, 0, G_OPTION_ARG_FILENAME, &title, "The exam's title, in Canvas or on paper",
     "TEXT"},
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write to this file, not standard output",
     "FILE"},
    G_OPTION_ENTRY_NULL};

const Command export_command = {"export",
                                "[ID|TOPIC...]",
                                "Write quizzes as an exam for Moodle, Canvas or paper.",
                                0,
                                ANY_NUMBER,
                                USES_BANK | USES_LANGUAGE | USES_JUDGE | USES_SEED | USES_JOBS,
                                options,
                                run};
