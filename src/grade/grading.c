#include "grade/grading.h"

#include "config.h"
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

static GPtrArray *own_share(const GPtrArray *all, const Terms *terms)
{
    GPtrArray *share = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (terms->shards == 0 || i % terms->shards + 1 == terms->shard)
            g_ptr_array_add(share, all->pdata[i]);
    return share;
}

// Until this change, the record still shows the run before.
static bool finish(const Terms *terms, const GPtrArray *submissions, Record *record, GError **error)
{
    record_begin(record);
    record_clear(record, TABLE_SUBMISSIONS);
    for (guint i = 0; i < submissions->len; i++)
        submission_save(submissions->pdata[i], record, i);
    terms_save(terms, record);
    return record_commit(record, error);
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
    g_autoptr(GPtrArray) exercises = assignment_read(bank, &options->assignment, terms, error);
    if (!exercises || !choose_seed(options, record, &terms->seed, error))
        return NULL;
    const IntakeOptions intake = {bank, record, options->folder};
    g_autoptr(GPtrArray) all = intake_submissions(options->paths, &intake, terms, error);
    if (!all)
        return NULL;
    g_autoptr(GPtrArray) share = own_share(all, terms);
    terms->count = share->len;
    return judge_all(options, terms, exercises, share, record, error) &&
                   finish(terms, share, record, error)
               ? g_steal_pointer(&terms)
               : NULL;
}
