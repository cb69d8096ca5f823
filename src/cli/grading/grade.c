#include "cli/grading/commands.h"
#include "run/warm.h"

#include "base/paths.h"
#include "grade/grading.h"
#include "grade/home.h"
#include "report/class/progress.h"

#include <string.h>

enum { MOST_SHARDS = 100000 };

static char *class_path, *out, *assignment, *shard;
static GStrv exercises;
static gboolean partial, new_seed, unconfined;

static bool read_shard(GradingOptions *options, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(shard, "/", 2);
    guint64 index = 0, count = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, MOST_SHARDS, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
        return fail(error, FAILURE_USAGE, "--shard takes I/N, with I from 1 to N, such as 2/8");
    options->shard = (guint)index;
    options->shards = (guint)count;
    return options->seed_given ||
           fail(error, FAILURE_USAGE,
                "--shard needs --seed, the same secret number for every shard; to draw one: "
                "od -An -N6 -tu8 /dev/urandom");
}

static bool check_usage(const Invocation *call, GError **error)
{
    if ((class_path != NULL) == (call->arg_count > 0))
        return fail(error, FAILURE_USAGE,
                    "usage: gpuquiz grade SUBMISSION..., or gpuquiz grade --class DIR_OR_ZIP");
    if (assignment && exercises)
        return fail(error, FAILURE_USAGE, "give --assignment or --exercises, not both");
    if (new_seed && call->seed_given)
        return fail(error, FAILURE_USAGE, "give --seed or --new-seed, not both");
    if (report_options.gradescope && call->arg_count != 1)
        return fail(error, FAILURE_USAGE, "--gradescope reports on exactly one submission");
    return reports_check(out, error);
}

// Other commands take a bank from the folder that they run in. A student must not choose the bank.
static const Bank *open_bank(Invocation *call, const char *const *paths, GError **error)
{
    const char *root = invocation_bank_root(call);
    bool is_students = call->work && call->work->is_initialised;
    for (; *paths; paths++)
        is_students |= path_is_inside(".", *paths);
    const bool is_named = call->bank_root || root == g_getenv("GPUQUIZ_BANK");
    call->bank = bank_open(is_students && !is_named ? NULL : root, error);
    return call->bank;
}

static char *home_folder(const GradingOptions *options)
{
    g_autofree char *home = home_for(options->paths, options->is_class);
    return shard ? g_strdup_printf("%s-%u-of-%u", home, options->shard, options->shards)
                 : g_steal_pointer(&home);
}

static bool check_paths(const char *const *paths, GError **error)
{
    for (; *paths; paths++) {
        if (!g_file_test(*paths, G_FILE_TEST_EXISTS))
            return fail(error, FAILURE_USAGE, "%s: no such file or folder", *paths);
        // The next run would take feedback/ for a student, and the seed would lie among their work.
        if (out && path_is_same(out, *paths))
            return fail(error, FAILURE_USAGE,
                        "%s is what is being graded; give --out a folder of its own", out);
    }
    return true;
}

static int run(Invocation *call, GError **error)
{
    const char *const class_paths[] = {class_path, NULL};
    GradingOptions options = {
        .paths = class_path ? class_paths : (const char *const *)call->args,
        .is_class = class_path != NULL,
        .assignment = {assignment, (const char *const *)exercises, partial},
        .judging = call->judging,
        .seed_given = call->seed_given,
        // In CI, the last run's seed may be in a log that the student has read.
        .new_seed = new_seed || (!class_path && !out),
        .jobs = call->jobs,
        .progress = progress_show};
    if (!check_usage(call, error) || (shard && !read_shard(&options, error)) ||
        !check_paths(options.paths, error) || !open_bank(call, options.paths, error) ||
        !insist_on_confinement(call->bank, unconfined, error))
        return FAILURE_USAGE;
    warm_disable(); // a grading is often a job, whose processes must all end with it
    g_autofree char *home = home_folder(&options);
    g_auto(Grading) grading = {0};
    if (!grading_start(&grading, out, home, error))
        return FAILURE_USAGE;
    options.folder = grading.folder;
    grading.terms = grading_run(call->bank, &options, grading.record, error);
    progress_erase();
    return grading.terms ? reports_write(call, &grading, error) : FAILURE_USAGE;
}

static const GOptionEntry options[] = {
    {"class", 0, 0, G_OPTION_ARG_FILENAME, &class_path,
     "Grade every submission in this folder or download", "DIR_OR_ZIP"},
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "Keep the record and the usual reports here", "DIR"},
    {"assignment", 0, 0, G_OPTION_ARG_FILENAME, &assignment,
     "Take the exercises and their points from this file", "FILE"},
    {"exercises", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &exercises,
     "Grade these ids and topics, not the whole bank", "ID,..."},
    {"partial", 0, 0, G_OPTION_ARG_NONE, &partial, "Give credit for each case that passes", NULL},
    {"new-seed", 0, 0, G_OPTION_ARG_NONE, &new_seed, "Draw a new seed, and so judge all again",
     NULL},
    {"shard", 0, 0, G_OPTION_ARG_STRING, &shard, "Grade only this part, for `merge`", "I/N"},
    {"unconfined", 0, 0, G_OPTION_ARG_NONE, &unconfined,
     "Go on even if this machine cannot confine submissions", NULL},
    REPORT_OPTION_ENTRIES,
    G_OPTION_ENTRY_NULL};

const Command grade_command = {"grade",
                               "[SUBMISSION...]",
                               "Score submissions, or with --class a whole class.",
                               0,
                               ANY_NUMBER,
                               USES_BANK | USES_JUDGE | USES_SEED | USES_JOBS | USES_JSON,
                               options,
                               run};
