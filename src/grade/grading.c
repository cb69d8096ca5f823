#include "grade/grading.h"

#include "config.h"
#include "grade/gradescope.h"
#include "grade/intake.h"

#include <errno.h>
#include <sys/random.h>

bool insist_on_confinement(const Bank *bank, bool allowed, GError **error)
{
    g_autofree char *answers = g_build_filename(bank->root, "answers", NULL);
    if (!allowed && confinement_exposes(answers))
        return fail(error, FAILURE_MACHINE,
                    "this Linux lacks Landlock, so submissions run as a separate user, and every "
                    "user can read the answers.\n"
                    "To close them to other users: chmod 700 %s",
                    answers);
    const char *missing = confinement_missing();
    return !missing || allowed ||
           fail(error, FAILURE_MACHINE,
                "submissions cannot be confined: %s.\n"
                "One could read the answers, or harm this machine. To go on all the same: "
                "--unconfined",
                missing);
}

static bool choose_seed(const GradingOptions *options, Record *record, guint64 *seed,
                        GError **error)
{
    g_autofree char *last = record_get_text(record, TABLE_SETTINGS, "seed");
    g_autofree char *unfinished = record_get_text(record, TABLE_SETTINGS, UNFINISHED_SEED);
    // A run with --new-seed that was cut short has already drawn its own.
    const char *kept = unfinished && g_strcmp0(unfinished, last) != 0 ? unfinished
                       : options->new_seed                            ? NULL
                                                                      : last;
    if (options->seed_given)
        *seed = options->judging.seed;
    else if (kept)
        *seed = g_ascii_strtoull(kept, NULL, 10);
    else if (getentropy(seed, sizeof *seed) == 0)
        *seed >>= 11; // so that every JSON reader keeps it exactly
    else
        return fail(error, FAILURE_MACHINE, "cannot draw a seed: %s", g_strerror(errno));
    return true;
}

static char *inspector_version(const Judge *judge, Record *record)
{
    g_autofree char *key = g_strconcat("inspector:", judge->machine->tools_fingerprint, NULL);
    char *known = record_get_text(record, TABLE_SETTINGS, key);
    if (known)
        return known;
    g_autoptr(Session) session = driver_session(judge->machine->inspector);
    g_autoptr(GArray) devices = g_array_new(FALSE, TRUE, sizeof(DeviceInfo));
    g_autoptr(GArray) findings = findings_new();
    session_describe(session, devices, findings);
    known = devices->len ? g_strdup(g_array_index(devices, DeviceInfo, 0).driver_version) : NULL;
    record_put_text(record, TABLE_SETTINGS, key, known);
    return known;
}

static void describe_tools(Terms *terms, const Judge *judge, Record *record)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    const DeviceInfo *info = &judge->device->info;
    terms->date = g_date_time_format(now, "%FT%TZ");
    terms->version = g_strdup(VERSION);
    terms->device = g_strdup(device_label(judge->device));
    terms->driver = g_strconcat(info->platform, " ", info->driver_version, NULL);
    terms->inspector = terms->outputs_only ? NULL : inspector_version(judge, record);
}

static void note_origins(const GPtrArray *submissions, const GradingOptions *options)
{
    const guint last = g_strv_length((char **)options->paths) - 1;
    for (guint i = 0; i < submissions->len; i++) {
        Submission *submission = submissions->pdata[i];
        g_autofree char *whole = g_canonicalize_filename(options->paths[MIN(i, last)], NULL);
        submission->origin = g_utf8_make_valid(whole, -1);
        for (guint j = 0; j < submission->pieces->len; j++)
            ((Piece *)submission->pieces->pdata[j])->origin = g_strdup(submission->origin);
    }
}

// The submissions that this run is given: all, or one shard's share.
static GPtrArray *take_in(const Bank *bank, const GradingOptions *options, Record *record,
                          Terms *terms, GError **error)
{
    const IntakeOptions intake = {bank, record, options->folder, options->roster,
                                  options->placement};
    g_autoptr(GPtrArray) all = intake_submissions(options->paths, &intake, terms, error);
    if (!all)
        return NULL;
    note_origins(all, options);
    GPtrArray *share = g_ptr_array_new_with_free_func((GDestroyNotify)submission_free);
    for (guint i = 0; i < all->len; i++)
        if (terms->shards == 0 || i % terms->shards + 1 == terms->shard)
            g_ptr_array_add(share, g_steal_pointer(&all->pdata[i]));
    return share;
}

static bool judge_all(const GradingOptions *options, Terms *terms, const GPtrArray *exercises,
                      const GPtrArray *submissions, Record *record, GError **error)
{
    JudgeOptions judging = options->judging;
    judging.seed = terms->seed;
    for (guint i = 0; i < terms->items->len; i++)
        judging.every_case |= terms_item(terms, i)->partial;
    g_autoptr(Judge) judge = judge_new(&judging, error);
    if (!judge)
        return false;
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, terms->seed);
    record_put_text(record, TABLE_SETTINGS, UNFINISHED_SEED, seed);
    const Workload schedule = {judge, terms, exercises, record, options->jobs, options->progress};
    if (!schedule_run(&schedule, submissions, error))
        return false;
    describe_tools(terms, judge, record);
    return true;
}

Terms *grading_run(const Bank *bank, const GradingOptions *options, Record *record, GError **error)
{
    g_autoptr(Terms) terms = terms_new();
    terms->is_class = options->is_class;
    terms->timeout = options->judging.timeout;
    terms->outputs_only = options->judging.outputs_only;
    terms->unconfined = confinement_missing() != NULL;
    terms->shard = options->shard;
    terms->shards = options->shards;
    terms->holds_unread = true;
    g_autoptr(Rerun) rerun = rerun_open(record, &options->rerun, error);
    if (!rerun)
        return NULL;
    AssignmentOptions assignment = options->assignment;
    assignment.earlier = rerun_earlier(rerun);
    g_autoptr(GPtrArray) exercises = assignment_read(bank, &assignment, terms, error);
    if (!exercises || !rerun_check(rerun, terms, error) ||
        !choose_seed(options, record, &terms->seed, error))
        return NULL;
    g_autoptr(GPtrArray) submissions = take_in(bank, options, record, terms, error);
    if (submissions && options->metadata &&
        !gradescope_apply(options->metadata, ((Submission *)submissions->pdata[0])->handle,
                          terms->policy, error))
        return NULL;
    if (!submissions || !rerun_combine(rerun, terms, submissions, error))
        return NULL;
    remembered_save(record, options->remembered);
    if (!judge_all(options, terms, exercises, submissions, record, error))
        return NULL;
    // Until this change, the record still shows the run before.
    record_begin(record);
    rerun_save(rerun, terms, submissions, true);
    return record_commit(record, error) ? g_steal_pointer(&terms) : NULL;
}
