#include "judge/tiers.h"

#include "bank/tiers.h"
#include "judge/bench.h"
#include "judge/costs.h"

#include <string.h>

// A result's first tier is for being right, and the exercise's follow it.
static TierResult *tier_result(const Result *result, guint index)
{
    return result->tiers->pdata[index + 1];
}

static void add_tier(Result *result, const char *name, double share, double time)
{
    TierResult *tier = tier_result_new();
    tier->name = g_strdup(name);
    tier->share = share;
    tier->time_limit = time;
    g_ptr_array_add(result->tiers, tier);
}

void tiers_open(Result *result, const Exercise *exercise)
{
    if (exercise->tier_count > 0)
        add_tier(result, RIGHT_TIER, exercise_right_points(exercise) / exercise->points, 0);
    for (guint i = 0; i < exercise->tier_count; i++) {
        const Tier *tier = &exercise->tiers[i];
        add_tier(result, tier->name, tier->points / exercise->points, tier->time);
    }
}

static guint64 measures_size(const GArray *measures)
{
    guint64 size = 0;
    for (guint i = 0; i < measures->len; i++)
        size += g_array_index(measures, Measure, i).limit;
    return size;
}

static GArray *measure(const CaseRuns *runs, const gint64 budget[COUNT_KINDS])
{
    const Run *run = runs->runs[RUN_IN_ORDER];
    GArray *measures = g_array_new(FALSE, TRUE, sizeof(Measure));
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++) {
        if (budget[kind] == NO_BUDGET)
            continue;
        const LineProfile *costliest = costliest_line(run->lines, kind);
        const Measure one = {kind, run->facts.counts[kind], (guint64)budget[kind],
                             costliest ? costliest->line : 0};
        g_array_append_val(measures, one);
    }
    return measures;
}

// The figures that are kept are those of the largest visible case, or the largest that is over.
static void measure_tier(TierResult *tier, const CaseRuns *runs, const gint64 budget[COUNT_KINDS])
{
    g_autoptr(GArray) measures = measure(runs, budget);
    const bool is_over = measures_are_over(measures), was_over = measures_are_over(tier->measures);
    if (measures->len == 0)
        return;
    if (is_over || tier->state != TIER_MISSED)
        tier->state = is_over ? TIER_MISSED : TIER_MET;
    if (runs->test->hidden || is_over < was_over ||
        (is_over == was_over && measures_size(measures) < measures_size(tier->measures)))
        return;
    g_array_unref(tier->measures);
    tier->measures = g_steal_pointer(&measures);
    g_free(tier->case_name);
    tier->case_name = g_strdup(runs->test->name);
}

static void keep_profile(Result *result, const CaseRuns *runs)
{
    const Run *run = runs->runs[RUN_IN_ORDER];
    guint64 kept = 0;
    for (guint i = 0; i < result->profile->len; i++)
        kept += g_array_index(result->profile, LineCounts, i).counts[COUNT_GLOBAL_LOAD_SECTORS];
    if (runs->test->hidden || run->facts.counts[COUNT_GLOBAL_LOAD_SECTORS] < kept)
        return;
    g_array_set_size(result->profile, run->lines->len);
    for (guint i = 0; i < run->lines->len; i++) {
        const LineProfile *line = &g_array_index(run->lines, LineProfile, i);
        LineCounts *copy = &g_array_index(result->profile, LineCounts, i);
        copy->line = line->line;
        memcpy(copy->counts, line->counts, sizeof copy->counts);
    }
    g_free(result->profiled_case);
    result->profiled_case = g_strdup(runs->test->name);
}

void tiers_measure_case(Result *result, const CaseRuns *runs)
{
    const Case *test = runs->test;
    if (!test->is_tiered || !runs->evidence.inspects || runs->decision.verdict != VERDICT_PASS)
        return;
    for (guint i = 0; i < test->exercise->tier_count; i++)
        measure_tier(tier_result(result, i), runs, test->tier_budgets[i]);
    keep_profile(result, runs);
}

// NULL when the kernel can be timed here.
static const char *why_untimed(const Result *result, const AnswerKey *key)
{
    const Judge *judge = key->judge;
    g_autoptr(GArray) findings = findings_new();
    const Device *device = judge_device_in(judge, judge_device_for(judge, key->exercise, findings),
                                           exercise_language_of(key->exercise, result->file));
    if (!key->reference)
        return "It is timed against the reference, which this copy of the bank does not have.";
    if (!device || !device->info.is_gpu)
        return "It is timed on a GPU, and none ran this kernel.";
    return judge->options.keep_outputs ? "Only `check` and `grade` time a kernel." : NULL;
}

bool tiers_will_time(const Result *result, const AnswerKey *key)
{
    bool has_time = false;
    for (guint i = 0; i < key->exercise->tier_count; i++)
        has_time |= key->exercise->tiers[i].time > 0;
    return has_time && result->verdict == VERDICT_PASS && !why_untimed(result, key);
}

static void settle(TierResult *tier, TierState state, char *why)
{
    tier->state = state;
    tier->why = why;
}

// One timing serves every tier.
typedef struct {
    bool was_tried;
    Timing timing;
    TierState failure;
    char *why;
} Clock;

static void read_clock(Clock *clock, Result *result, AnswerKey *key)
{
    *clock = (Clock){true, .failure = TIER_UNMEASURED, .why = g_strdup(why_untimed(result, key))};
    if (clock->why)
        return;
    g_autoptr(Source) source = exercise_submission(key->exercise, result->file, result->source);
    g_autoptr(GArray) findings = findings_new();
    g_autoptr(GError) error = NULL;
    const bool ran = bench_source(key, source, &clock->timing, findings, &error);
    if (ran && clock->timing.reference_seconds > 0)
        return;
    if (findings->len > 0 && !verdict_is_unjudged(findings_verdict(findings)))
        clock->failure = TIER_MISSED;
    result->rests_on_clock = true;
    clock->why = g_strconcat("A timed run failed: ",
                             error           ? error->message
                             : findings->len ? findings_first(findings)->message
                                             : "the device gave no time.",
                             NULL);
}

static void time_tier(TierResult *tier, Clock *clock, Result *result, AnswerKey *key)
{
    if (!clock->was_tried)
        read_clock(clock, result, key);
    if (clock->why) {
        settle(tier, clock->failure, g_strdup(clock->why));
        return;
    }
    tier->time = clock->timing.seconds / clock->timing.reference_seconds;
    tier->case_name = g_strdup(clock->timing.case_name);
    tier->state = tier->time <= tier->time_limit ? TIER_MET : TIER_MISSED;
}

static void decide_tier(Result *result, AnswerKey *key, guint index, Clock *clock)
{
    const Tier *rule = &key->exercise->tiers[index];
    TierResult *tier = tier_result(result, index);
    const TierResult *before = rule->after < 0 ? NULL : tier_result(result, (guint)rule->after);
    if (result->verdict != VERDICT_PASS) {
        tier->state = TIER_LOCKED;
    } else if (before && before->state != TIER_MET) {
        settle(tier, before->state == TIER_UNMEASURED ? TIER_UNMEASURED : TIER_LOCKED,
               g_strdup_printf("It counts once \"%s\" is met.", before->name));
    } else if (rule->time > 0) {
        time_tier(tier, clock, result, key);
    } else if (tier->state == TIER_LOCKED) {
        settle(tier, TIER_UNMEASURED,
               g_strdup(
                   key->only
                       ? "The cases that count towards it were not run."
                       : "The inspector counts it, and --outputs-only leaves the inspector out."));
    } else if (tier->state == TIER_MISSED && !measures_are_over(tier->measures)) {
        tier->why = g_strdup("A hidden case is over this budget.");
    }
}

void tiers_conclude(Result *result, AnswerKey *key)
{
    if (result->tiers->len == 0)
        return;
    Clock clock = {0};
    ((TierResult *)result->tiers->pdata[0])->state = result->verdict == VERDICT_PASS ? TIER_MET
                                                     : verdict_is_unjudged(result->verdict)
                                                         ? TIER_UNMEASURED
                                                         : TIER_MISSED;
    for (guint i = 0; i < key->exercise->tier_count; i++)
        decide_tier(result, key, i, &clock);
    timing_clear(&clock.timing);
    g_free(clock.why);
    result_conclude(result, result->verdict);
}
