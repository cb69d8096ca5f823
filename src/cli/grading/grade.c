#include "cli/grading/commands.h"
#include "run/warm.h"

#include "base/paths.h"
#include "grade/grading.h"
#include "grade/home.h"
#include "report/class/progress.h"

enum { MOST_SHARDS = 100000 };

static char *class_path, *metadata, *out, *assignment, *shard;
static GStrv exercises, removed, forgotten;
static Placement placement, all_placements;
static gboolean partial, new_seed, unconfined, changes_assignment;

// Shared options, in the form in which they are remembered.
static char *bank_root, *timeout;
static gboolean outputs_only;

static const Remembered remembered[] = {
    {"assignment", .text = &assignment},
    {"exercises", .list = &exercises},
    {"partial", .flag = &partial},
    {"bank", .text = &bank_root},
    {"timeout", .text = &timeout},
    {"outputs-only", .flag = &outputs_only},
    {"layout", .text = &all_placements.layout},
    {"student", .list = &all_placements.students},
    {"ignore", .list = &all_placements.ignored},
    {"use", .list = &all_placements.uses},
    {NULL},
};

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
    const bool has_work = class_path || call->arg_count > 0;
    if ((class_path && call->arg_count > 0) ||
        (!has_work && (shard || !out || !record_exists(out))))
        return fail(error, FAILURE_USAGE,
                    "usage: gpuquiz grade SUBMISSION..., or gpuquiz grade --class DIR_OR_ZIP");
    if ((removed || forgotten || changes_assignment) && (!out || shard))
        return fail(
            error, FAILURE_USAGE,
            "--remove, --forget and --change-assignment go with --out, and not with --shard");
    if (assignment && exercises)
        return fail(error, FAILURE_USAGE, "give --assignment or --exercises, not both");
    if (!class_path && (placement.layout || placement.students || placement.ignored))
        return fail(error, FAILURE_USAGE, "--layout, --student and --ignore need --class");
    if (new_seed && call->seed_given)
        return fail(error, FAILURE_USAGE, "give --seed or --new-seed, not both");
    if (report_options.gradescope && call->arg_count != 1)
        return fail(error, FAILURE_USAGE, "--gradescope reports on exactly one submission");
    if (metadata && (!report_options.gradescope || out))
        return fail(error, FAILURE_USAGE, "--metadata goes with --gradescope, and not with --out");
    return true;
}

// Other commands take a bank from the folder that they run in. A student must not choose the bank.
static bool open_bank(Invocation *call, const char *const *paths, GError **error)
{
    const char *root = invocation_bank_root(call);
    bool is_students = call->work && call->work->is_initialised;
    for (; *paths; paths++)
        is_students |= path_is_inside(".", *paths);
    const bool is_named = call->bank_root || (root && root == g_getenv("GPUQUIZ_BANK"));
    root = is_students && !is_named ? NULL : root;
    // A remembered bank that has moved gives way to the current folder, never to the stock bank.
    if (!is_named && bank_root && (!root || g_file_test(bank_root, G_FILE_TEST_IS_DIR)))
        root = bank_root;
    call->bank = bank_open(root, error);
    if (root && root == bank_root)
        g_prefix_error(error, "the --out folder's bank cannot be used; name it with --bank.\n");
    return call->bank && insist_on_confinement(call->bank, unconfined, error);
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

static void make_whole(char **path, const char *value)
{
    char *whole = value ? g_canonicalize_filename(value, NULL) : NULL;
    g_free(*path);
    *path = whole;
}

// Fills in the options that were left out. A new list of exercises replaces the old in either form.
static bool recall_options(Invocation *call, Record *record, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (forgotten)
        g_strv_builder_addv(builder, (const char **)forgotten);
    const bool is_named = assignment || exercises;
    if (is_named)
        g_strv_builder_add_many(builder, "assignment", "exercises", NULL);
    g_auto(GStrv) ignored = g_strv_builder_end(builder);
    outputs_only = call->judging.outputs_only;
    timeout = call->timeout_given ? g_strdup_printf("%.17g", call->judging.timeout) : NULL;
    if (!remembered_restore(record, remembered, (const char *const *)ignored, error))
        return false;
    call->judging.outputs_only = outputs_only;
    call->judging.timeout = timeout ? g_ascii_strtod(timeout, NULL) : DEFAULT_TIMEOUT;
    // The record has the exercises and their points too.
    const bool is_gone = !is_named && assignment && terms_exist(record) &&
                         !g_file_test(assignment, G_FILE_TEST_IS_REGULAR);
    make_whole(&assignment, is_gone ? NULL : assignment);
    return true;
}

static int run(Invocation *call, GError **error)
{
    const char *const class_paths[] = {class_path, NULL};
    GradingOptions options = {
        .paths = class_path ? class_paths : (const char *const *)call->args,
        .is_class = class_path != NULL,
        .seed_given = call->seed_given,
        // In CI, the last run's seed may be in a log that the student has read.
        .new_seed = new_seed || (!class_path && !out),
        .jobs = call->jobs,
        .rerun = {out != NULL, changes_assignment, (const char *const *)removed},
        .remembered = out && !shard ? remembered : NULL,
        .metadata = metadata,
        .progress = progress_show};
    if (!check_usage(call, error) || (shard && !read_shard(&options, error)) ||
        !check_paths(options.paths, error))
        return FAILURE_USAGE;
    warm_disable(); // a grading is often a job, whose processes must all end with it
    // A first run tries its bank before it makes a folder.
    const bool is_first = !options.remembered || !record_exists(out);
    g_autofree char *home = home_folder(&options);
    g_auto(Grading) grading = {0};
    if ((is_first && !open_bank(call, options.paths, error)) ||
        !grading_start(&grading, out, home, error) ||
        (options.remembered && !recall_options(call, grading.record, error)) ||
        (!is_first && !open_bank(call, options.paths, error)))
        return FAILURE_USAGE;
    make_whole(&bank_root, call->bank->root);
    options.assignment = (AssignmentOptions){
        assignment, (const char *const *)exercises, partial,
        .drops_partial = forgotten && g_strv_contains((const char *const *)forgotten, "partial"),
        .language = call->language};
    options.placement = placement_combine(&placement, &all_placements, class_path);
    options.judging = call->judging;
    options.folder = grading.folder;
    options.roster = options.rerun.roster = grading.reports.roster;
    grading.terms = grading_run(call->bank, &options, grading.record, error);
    progress_erase();
    return grading.terms ? grading_report(&grading, call->json ? PRINT_JSON : PRINT_SUMMARY, error)
                         : FAILURE_USAGE;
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
    {"layout", 0, 0, G_OPTION_ARG_STRING, &placement.layout,
     "Read the class as canvas, moodle, blackboard, d2l, folders or sections", "NAME"},
    {"student", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &placement.students,
     "Take this file or folder of the class as this student's", "NAME=PATH"},
    {"ignore", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &placement.ignored,
     "Leave out this file or folder of the class", "PATH"},
    {"use", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &placement.uses,
     "Grade this file for this student's exercise", "STUDENT:ID=FILE"},
    {"new-seed", 0, 0, G_OPTION_ARG_NONE, &new_seed, "Draw a new seed, and so judge all again",
     NULL},
    {"remove", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &removed,
     "Take this student out of the --out folder", "STUDENT"},
    {"forget", 0, 0, G_OPTION_ARG_STRING_ARRAY, &forgotten,
     "Drop an option that the --out folder remembers, such as partial", "OPTION"},
    CHANGE_ASSIGNMENT_ENTRY(&changes_assignment),
    {"shard", 0, 0, G_OPTION_ARG_STRING, &shard, "Grade only this part, for `merge`", "I/N"},
    {"metadata", 0, 0, G_OPTION_ARG_FILENAME, &metadata,
     "Take the student and the time from Gradescope's submission_metadata.json", "FILE"},
    {"unconfined", 0, 0, G_OPTION_ARG_NONE, &unconfined,
     "Go on even if this machine cannot confine submissions", NULL},
    REPORT_OPTION_ENTRIES,
    G_OPTION_ENTRY_NULL};

const Command grade_command = {"grade",
                               "[SUBMISSION...]",
                               "Score submissions, or with --class a whole class.",
                               0,
                               ANY_NUMBER,
                               USES_BANK | USES_LANGUAGE | USES_JUDGE | USES_SEED | USES_JOBS |
                                   USES_JSON,
                               options,
                               run};
