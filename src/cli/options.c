// The options that commands share, and the parsing of a command line.
#include "cli/command.h"

#include <math.h>
#include <string.h>

enum { MOST_JOBS = 1024 };

static char *seed_text, *timeout_text, *jobs_text, *language_text;
static gboolean outputs_only;

guint find_command_name(const char *const *args)
{
    static const char *const with_value[] = {
        "--bank", "--work", "--device", "--seed", "--jobs", "--timeout", "-j", "--language", NULL};
    for (guint i = 1; args[i]; i++) {
        if (args[i][0] != '-')
            return i;
        i += g_strv_contains(with_value, args[i]) && args[i + 1];
    }
    return 0;
}

// GLib would take an answer such as -1 for an option, so a leading space shields it. It would also
// refuse -j4 and -DN=4.
static char *respell(const char *arg)
{
    if (g_str_has_prefix(arg, "-j") && g_ascii_isdigit(arg[2]))
        return g_strconcat("--jobs=", arg + 2, NULL);
    if (g_str_has_prefix(arg, "-D") && arg[2])
        return g_strconcat("--define=", arg + 2, NULL);
    const bool negative = arg[0] == '-' && g_regex_match_simple("^-([0-9.]|inf|nan)", arg, 0, 0);
    return g_strconcat(negative ? " " : "", arg, NULL);
}

static bool read_numbers(const char *seed, const char *timeout, const char *jobs, Invocation *call,
                         GError **error)
{
    guint64 job_count = 0;
    char *end = NULL;
    call->seed_given = seed != NULL;
    call->timeout_given = timeout != NULL;
    call->judging.seed = 1;
    call->judging.timeout = timeout ? g_ascii_strtod(timeout, &end) : DEFAULT_TIMEOUT;
    if (seed && !g_ascii_string_to_unsigned(seed, 10, 0, G_MAXUINT64, &call->judging.seed, NULL))
        return fail(error, FAILURE_USAGE, "--seed takes a whole number, 0 or more");
    if (timeout && (*end || !isfinite(call->judging.timeout) || call->judging.timeout <= 0))
        return fail(error, FAILURE_USAGE, "--timeout takes a number of seconds above 0");
    if (jobs && !g_ascii_string_to_unsigned(jobs, 10, 1, MOST_JOBS, &job_count, NULL))
        return fail(error, FAILURE_USAGE, "--jobs takes a number from 1 to %d", MOST_JOBS);
    call->jobs = (guint)job_count;
    return true;
}

static int visibility(const Command *command, SharedOptions option)
{
    return command->shared & option ? G_OPTION_FLAG_NONE : G_OPTION_FLAG_HIDDEN;
}

GArray *command_options(const Command *command, Invocation *call)
{
    const int judging = visibility(command, USES_JUDGE);
    const GOptionEntry shared[] = {
        {"bank", 0, visibility(command, USES_BANK), G_OPTION_ARG_FILENAME, &call->bank_root,
         "Use this bank of exercises", "DIR"},
        {"work", 0, visibility(command, USES_WORK), G_OPTION_ARG_FILENAME, &call->work_root,
         "Use this work folder, not the current one", "DIR"},
        {"language", 0, visibility(command, USES_WORK | USES_LANGUAGE), G_OPTION_ARG_STRING,
         &language_text, "Use kernels in opencl or cuda", "LANGUAGE"},
        {"device", 0, judging, G_OPTION_ARG_FILENAME, (gpointer)&call->judging.device,
         "Run on gpu, cpu, an index, or part of a name", "DEVICE"},
        {"timeout", 0, judging, G_OPTION_ARG_STRING, &timeout_text,
         "A kernel's time on the device, for each case (10)", "SECONDS"},
        {"outputs-only", 0, judging, G_OPTION_ARG_NONE, &outputs_only,
         "Do without the inspector; faulty kernels may pass", NULL},
        {"seed", 0, visibility(command, USES_SEED), G_OPTION_ARG_STRING, &seed_text,
         "Draw the random inputs from this number", "N"},
        {"jobs", 'j', visibility(command, USES_JOBS), G_OPTION_ARG_STRING, &jobs_text,
         "Judge this many at a time (one for each core)", "N"},
        {"json", 0, visibility(command, USES_JSON), G_OPTION_ARG_NONE, &call->json,
         "Print the result as JSON", NULL}};
    GArray *all = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    for (const GOptionEntry *own = command->options; own && own->long_name; own++)
        g_array_append_vals(all, own, 1);
    for (const GOptionEntry *more = command->more_options; more && more->long_name; more++)
        g_array_append_vals(all, more, 1);
    return g_array_append_vals(all, shared, G_N_ELEMENTS(shared));
}

bool parse_options(const Command *command, GStrv args, Invocation *call, GError **error)
{
    g_autofree char *usage = g_strconcat(command->name, " ", command->arguments, NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(usage);
    g_option_context_set_summary(context, command->summary);
    g_autoptr(GArray) options = command_options(command, call);
    g_option_context_add_main_entries(context, &g_array_index(options, GOptionEntry, 0), NULL);
    g_auto(GStrv) rest = g_new0(char *, g_strv_length(args) + 1);
    for (guint i = 0; args[i]; i++)
        rest[i] = respell(args[i]);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &rest, &cause))
        return fail(error, FAILURE_USAGE, "%s; see `gpuquiz %s --help`", cause->message,
                    command->name);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **arg = rest + 1; *arg; arg++)
        if (!g_str_equal(*arg, "--"))
            g_strv_builder_add(kept, *arg + g_str_has_prefix(*arg, " -"));
    call->args = g_strv_builder_end(kept);
    call->arg_count = g_strv_length(call->args);
    call->judging.outputs_only = outputs_only;
    if (call->arg_count < command->fewest_args || call->arg_count > command->most_args)
        return fail(error, FAILURE_USAGE, "usage: gpuquiz %s", usage);
    call->language = language_text ? source_language_named(language_text, error) : NULL;
    if (language_text && !call->language)
        return false;
    return read_numbers(seed_text, timeout_text, jobs_text, call, error);
}
