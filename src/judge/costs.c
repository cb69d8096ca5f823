#include "judge/costs.h"

#include "run/vocabulary.h"

// Right kernels differ, and only a wide gap is worth a student's time.
#define COSTLIER_MEMORY 1.4
enum { COSTLIER_BRANCHES = 3, COSTLIER_STEPS = 4, SMALLEST_GAP = 16, SMALLEST_STEP_GAP = 5000 };

Traffic count_traffic(CountKind kind)
{
    return kind >= FIRST_WARP_COUNT && kind < COUNT_BRANCHES ? (kind - FIRST_WARP_COUNT) / 2
                                                             : TRAFFIC_KINDS;
}

const LineProfile *costliest_line(const GArray *lines, CountKind kind)
{
    const Traffic traffic = count_traffic(kind);
    const bool by_excess = traffic != TRAFFIC_KINDS && kind == traffic_cost(traffic);
    const LineProfile *costliest = NULL;
    guint64 most = 0;
    for (guint i = 0; i < lines->len; i++) {
        const LineProfile *line = &g_array_index(lines, LineProfile, i);
        // A sector that is wasted weighs more than one that is needed.
        const guint64 blame = line->counts[kind] + (by_excess ? 4 * line->excess[traffic] : 0);
        costliest = blame > most ? line : costliest;
        most = MAX(most, blame);
    }
    return costliest;
}

const char *count_advice(CountKind kind)
{
    static const char *const advice[COUNT_KINDS] = {
        [COUNT_GLOBAL_LOADS] =
            "Load each value once, and share it through local memory or keep it in a variable.",
        [COUNT_GLOBAL_STORES] = "Collect the result in a variable, and store it once.",
        [COUNT_LOCAL_LOADS] = "Keep a value that is used again in a private variable.",
        [COUNT_LOCAL_STORES] = "Keep partial results in a private variable until others need them.",
        [COUNT_GLOBAL_ATOMICS] =
            "Combine within the work-group or the warp first, and let one work-item do the atomic.",
        [COUNT_LOCAL_ATOMICS] = "Combine in a private variable or within the warp first.",
        [COUNT_BARRIERS] =
            "A barrier is needed only between a write and another work-item's use of it.",
        [COUNT_PER_ITEM] =
            "One work-item does too much. Give each of them only its own share of the work.",
        [COUNT_GLOBAL_LOAD_REQUESTS] =
            "A warp makes one request for each access, however few of its lanes take part. Keep "
            "the busy lanes together, reuse values, or move a whole vector at once.",
        [COUNT_GLOBAL_LOAD_SECTORS] =
            "Memory moves in sectors of 32 bytes. Let neighbouring lanes touch neighbouring "
            "elements, and touch each element once. `gpuquiz profile` draws a request.",
        [COUNT_LOCAL_LOAD_CONFLICTS] =
            "Lanes wait for each other when they touch different words of one bank. Let "
            "neighbouring "
            "lanes touch neighbouring words, or pad each row. `gpuquiz profile` draws a request.",
        [COUNT_BRANCHES] = "Each test of an `if`, a loop, `&&`, `||` or `?:` is a branch. Loop "
                           "less, or compute the result without a test.",
        [COUNT_DIVERGENT_BRANCHES] =
            "A warp whose lanes part runs both ways in turn. Give the work to neighbouring lanes, "
            "so "
            "that whole warps go one way. `gpuquiz profile` shows where they part."};
    const Traffic traffic = count_traffic(kind);
    if (traffic == TRAFFIC_KINDS)
        return advice[kind == COUNT_ATOMICS ? COUNT_GLOBAL_ATOMICS : kind];
    return advice[kind == traffic_requests(traffic) ? COUNT_GLOBAL_LOAD_REQUESTS
                  : traffic_is_local(traffic)       ? COUNT_LOCAL_LOAD_CONFLICTS
                                                    : COUNT_GLOBAL_LOAD_SECTORS];
}

bool count_is_costlier(const guint64 counts[COUNT_KINDS], const guint64 reference[COUNT_KINDS],
                       CountKind kind)
{
    if (counts[kind] == UNKNOWN_COUNT || reference[kind] == UNKNOWN_COUNT ||
        counts[kind] < reference[kind] + SMALLEST_GAP)
        return false;
    const Traffic traffic = count_traffic(kind);
    if (traffic == TRAFFIC_KINDS)
        return counts[kind] >= reference[kind] * COSTLIER_BRANCHES;
    // Conflicts come on top of the passes that the requests need anyway.
    const double needed = traffic_is_local(traffic) && kind == traffic_cost(traffic)
                              ? (double)counts[traffic_requests(traffic)]
                              : 0;
    return (double)counts[kind] + needed >= ((double)reference[kind] + needed) * COSTLIER_MEMORY;
}

static const CaseResult *largest_visible_case(const Result *result)
{
    const CaseResult *largest = NULL;
    for (guint i = 0; i < result->cases->len; i++) {
        const CaseResult *test = result->cases->pdata[i];
        // A reference that lacks the warps' counts had its steps measured in another unit.
        if (!test->hidden && test->counted && test->reference_counted &&
            test->reference_counts[COUNT_BRANCHES] != UNKNOWN_COUNT &&
            (!largest || test->reference_steps > largest->reference_steps))
            largest = test;
    }
    return largest;
}

void note_costliness(Result *result, const SourceLanguage *language)
{
    static const CountKind telling[] = {COUNT_GLOBAL_LOAD_SECTORS, COUNT_GLOBAL_STORE_SECTORS,
                                        COUNT_LOCAL_LOAD_CONFLICTS, COUNT_LOCAL_STORE_CONFLICTS,
                                        COUNT_DIVERGENT_BRANCHES};
    const CaseResult *test = result->verdict == VERDICT_PASS ? largest_visible_case(result) : NULL;
    if (!test)
        return;
    if (test->steps >= test->reference_steps * COSTLIER_STEPS + SMALLEST_STEP_GAP) {
        result_note(result, "It does %lu times the reference's work. See `gpuquiz profile`.",
                    test->steps / test->reference_steps);
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(telling); i++) {
        if (!count_is_costlier(test->counts, test->reference_counts, telling[i]))
            continue;
        g_autofree char *label = count_wording(telling[i], language);
        result_note(result, "It has %lu %s, the reference %lu. See `gpuquiz profile`.",
                    test->counts[telling[i]], label, test->reference_counts[telling[i]]);
        return;
    }
}
