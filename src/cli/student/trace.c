#include "cli/student/trace.h"

#include "cli/student/commands.h"
#include "judge/traced_case.h"
#include "report/json.h"
#include "report/terminal.h"
#include "report/trace_answer.h"

static char *file, *case_name, *item, *launch, *steps, *cell, *before, *branch, *rounds;
static gboolean barriers, hex, plain;

// `*number` stays as it is when the option is absent.
static bool read_number(const char *option, const char *text, guint64 most, guint64 *number,
                        GError **error)
{
    return !text || g_ascii_string_to_unsigned(text, 10, 1, most, number, NULL) ||
           fail(error, FAILURE_USAGE, "--%s takes a number from 1 to %lu, not \"%s\"", option, most,
                text);
}

static bool read_range(const char *option, const char *text, TraceRequest *request, GError **error)
{
    if (!text)
        return true;
    g_auto(GStrv) ends = g_strsplit(g_str_equal(text, "all") ? "1-" : text, "-", 2);
    const char *last = *ends && ends[1] ? ends[1] : *ends;
    request->last = G_MAXINT64;
    return (*ends && g_ascii_string_to_unsigned(*ends, 10, 1, G_MAXINT64, &request->first, NULL) &&
            (!*last || g_ascii_string_to_unsigned(last, 10, request->first, G_MAXINT64,
                                                  &request->last, NULL))) ||
           fail(error, FAILURE_USAGE, "--%s takes a range such as 5-20, 7 or all, not \"%s\"",
                option, text);
}

static bool read_question(TraceRequest *request, GError **error)
{
    if ((steps != NULL) + (cell != NULL) + (branch != NULL) + barriers > 1)
        return fail(error, FAILURE_USAGE,
                    "give only one of --steps, --cell, --branch and --barriers");
    if (rounds && !branch && !barriers)
        return fail(error, FAILURE_USAGE, "--rounds goes with --branch or --barriers");
    if (before && !cell)
        return fail(error, FAILURE_USAGE, "--before goes with --cell");
    request->topic = cell       ? TOPIC_CELL
                     : branch   ? TOPIC_BRANCH
                     : barriers ? TOPIC_BARRIERS
                                : TOPIC_STEPS;
    request->cell = cell;
    guint64 line = 0;
    const bool is_read = read_range("steps", steps, request, error) &&
                         read_range("rounds", rounds, request, error) &&
                         read_number("before", before, G_MAXUINT32, &request->before, error) &&
                         read_number("branch", branch, G_MAXUINT32, &line, error);
    request->line = (guint32)line;
    return is_read;
}

static bool read_place(Tracer *tracer, TraceRequest *request, GError **error)
{
    request->place = tracer->start;
    request->is_start = !item && !launch;
    if (request->is_start)
        return true;
    guint64 number = tracer->start.item.launch + 1;
    if (!read_number("launch", launch, tracer->test->main->launches->len, &number, error))
        return false;
    TraceItem chosen = {(guint32)number - 1};
    if (item && !tracer_read_item(tracer, item, &chosen, error))
        return false;
    request->place = tracer_first_place(tracer, chosen);
    return true;
}

static bool has_failed(const Tracer *tracer, GError **error)
{
    if (!tracer->failure)
        return false;
    g_clear_error(error);
    return !fail(error, FAILURE_MACHINE, "the kernel could not be traced: %s",
                 tracer->failure->len ? findings_first(tracer->failure)->message
                                      : "no answer came");
}

bool trace_is_interactive(const Invocation *call)
{
    return has_terminal() && !call->json && !plain && !steps && !cell && !branch && !barriers;
}

int show_trace(const Invocation *call, Tracer *tracer, const char *path, Console *console,
               GError **error)
{
    TraceRequest request = {.path = path};
    tracer->settings.in_hex = hex;
    if (has_failed(tracer, error) || !read_question(&request, error) ||
        !read_place(tracer, &request, error))
        return FAILURE_USAGE;
    if (trace_is_interactive(call)) {
        g_autoptr(Console) own = console ? NULL : console_open();
        step_through(tracer, request.place, console ? console : own);
    } else {
        print_trace(tracer, &request, call->json, error);
    }
    return has_failed(tracer, error) || *error ? FAILURE_USAGE : EXIT_PASSED;
}

static void add_refusal(Page *page, const TracedCase *traced)
{
    page_say(page, STYLE_BAD, "The kernel cannot be traced.");
    for (guint i = 0; i < traced->refusal->len; i++)
        page_add_finding(page, &g_array_index(traced->refusal, Finding, i), traced->source->path,
                         traced->source->text);
}

void step_through_file(AnswerKey *key, const char *path, Console *console)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TracedCase) traced = traced_case_new(key, path, NULL, &error);
    if (traced && traced->tracer) {
        step_through(traced->tracer, traced->tracer->start, console);
        if (!has_failed(traced->tracer, &error))
            return;
    }
    g_auto(Page) page = screen_page();
    if (error)
        page_say(&page, STYLE_WARNING, "There is no trace: %s", error->message);
    else if (traced)
        add_refusal(&page, traced);
    console_page_through(&page, "Enter: back to the exercise");
}

static int print_refusal(const Invocation *call, const TracedCase *traced)
{
    g_auto(Page) page = page_for(stdout);
    g_autoptr(cJSON) root = report_json_new();
    report_json_add_findings(root, traced->refusal, traced->source->path);
    add_refusal(&page, traced);
    if (call->json)
        report_json_print(root);
    else
        page_flush(&page, stdout);
    return verdict_is_unjudged(findings_verdict(traced->refusal)) ? FAILURE_MACHINE
                                                                  : EXIT_NOT_PASSED;
}

static int run(Invocation *call, GError **error)
{
    g_autoptr(Exercise) exercise = chosen_exercise(call, error);
    g_autofree char *path = exercise ? path_or_starter(call, exercise, file, error) : NULL;
    const Judge *judge = path ? invocation_judge(call, error) : NULL;
    g_autoptr(AnswerKey) key = judge ? answer_key_new(judge, exercise, error) : NULL;
    g_autoptr(TracedCase) traced = key ? traced_case_new(key, path, case_name, error) : NULL;
    if (!traced)
        return FAILURE_USAGE;
    return traced->tracer ? show_trace(call, traced->tracer, path, NULL, error)
                          : print_refusal(call, traced);
}

#define QUESTIONS                                                                                   \
    {"item",     0, 0, G_OPTION_ARG_STRING, &item, "Follow the work-item with this global id",      \
     "X[,Y[,Z]]"},                                                                                  \
        {"launch", 0, 0, G_OPTION_ARG_STRING, &launch, "Follow it in this launch, counted from 1",  \
         "N"},                                                                                      \
        {"steps", 0, 0, G_OPTION_ARG_STRING, &steps, "Print these steps: 5-20, 7 or all", "RANGE"}, \
        {"cell", 0, 0, G_OPTION_ARG_STRING, &cell, "Print who wrote a cell such as 'out[3]'",       \
         "CELL"},                                                                                   \
        {"before", 0, 0, G_OPTION_ARG_STRING, &before, "Only the writes before this step", "STEP"}, \
        {"branch", 0, 0, G_OPTION_ARG_STRING, &branch, "Print which lanes took this line's branch", \
         "LINE"},                                                                                   \
        {"barriers", 0, 0, G_OPTION_ARG_NONE, &barriers, "Print local memory at each barrier",      \
         NULL},                                                                                     \
        {"rounds", 0,                                                                               \
         0,        G_OPTION_ARG_STRING,                                                             \
         &rounds,  "Which rounds of the branch, or which barriers",                                 \
         "RANGE"},                                                                                  \
        {"hex", 0, 0, G_OPTION_ARG_NONE, &hex, "Show integers in hexadecimal", NULL},               \
    {                                                                                               \
        "plain", 0, 0, G_OPTION_ARG_NONE, &plain, "Print text, even in a terminal", NULL            \
    }

const GOptionEntry trace_options[] = {QUESTIONS, G_OPTION_ENTRY_NULL};

static const GOptionEntry options[] = {
    {"file", 0, 0, G_OPTION_ARG_FILENAME, &file, "Trace this file instead", "KERNEL"},
    {"case", 0, 0, G_OPTION_ARG_FILENAME, &case_name, "Trace this case, not the one that fails",
     "NAME"},
    QUESTIONS,
    G_OPTION_ENTRY_NULL};

const Command trace_command = {
    "trace", "[ID]", "Follow a kernel line by line, from where it goes wrong.",
    0,       1,      USES_BANK | USES_WORK | USES_SEED | USES_JSON,
    options, run};
