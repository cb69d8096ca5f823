#include "inspector/checks/race_report.h"

#include "inspector/checks/ordering.h"
#include "inspector/checks/report.h"

// A read and a write of one address expression, the read not after the write.
static bool is_update(const Access *a, const Access *b)
{
    const Access *read = a->kind == ACCESS_READ ? a : b, *write = a->kind == ACCESS_READ ? b : a;
    return LLVMIsALoadInst(read->site) && LLVMIsAStoreInst(write->site) &&
           line_of(read->site) <= line_of(write->site) &&
           same_expression(read->pointer, write->pointer);
}

static char *cure_by_barrier(const Machine *machine, const Race *race, const char *fence)
{
    const GroupOrder *order = machine->group->order;
    const guint32 a = line_of(race->earlier.access->site), b = line_of(race->now.access->site);
    const guint32 barrier = line_of(order->last_barrier_site);
    // The student sees a barrier between the two lines, so it is a loop's way back that has none.
    const bool in_loop =
        is_in_loop(race->earlier.access->site) && is_in_loop(race->now.access->site);
    if (in_loop && MIN(a, b) < barrier && barrier < MAX(a, b))
        return g_strdup_printf("The barrier on line %u does not hold back the loop's next round. "
                               "Put another barrier after line %u, where all work-items reach it.",
                               barrier, MAX(a, b));
    const char *aside = "";
    if (machine->launch.kernel->calls_warps)
        aside = race->apart == SAME_WARP
                    ? " Within a warp, warp_sync will do; votes and shuffles order no memory."
                    : " They are in different warps, so warp_sync is not enough.";
    else if (order->has_fenced)
        aside = " A mem_fence makes no one wait.";
    else if (machine->launch.kernel->copies_async)
        aside = " wait_group_events waits only for the copy.";
    if (a == b && !in_loop)
        return g_strdup_printf("Read into a variable, call barrier(%s) where all work-items reach "
                               "it, and then write.%s",
                               fence, aside);
    if (a == b)
        return g_strdup_printf("End each round of a loop with barrier(%s). Within one round, read "
                               "into a variable, wait at a barrier, then write.%s",
                               fence, aside);
    return g_strdup_printf("Put barrier(%s) between the two, where all work-items reach it.%s",
                           fence, aside);
}

static char *cure(const Machine *machine, const Race *race)
{
    const Access *earlier = race->earlier.access, *now = race->now.access;
    const char *fence =
        race->region->space == SPACE_LOCAL ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE";
    const guint32 item_count = machine->launch.item_count;
    if (earlier->is_atomic && now->is_atomic)
        return g_strdup("They are in different work-groups, so both atomics need the scope of the "
                        "whole device.");
    const bool reads_atomic = earlier->kind != ACCESS_WRITE && now->kind != ACCESS_WRITE;
    if (race->apart == OTHER_GROUP)
        return g_strdup_printf("They are in different work-groups, which no barrier can order. %s, "
                               "or split the work into two launches.",
                               reads_atomic ? "Use the value that the atomic returns"
                                            : "Give each its own element, use an atomic");
    if (race->earlier.who % (item_count + 1) == item_count)
        return g_strdup("Call wait_group_events before you touch what the copy reads or writes.");
    if (race->earlier.time < machine->group->order->last_barrier)
        return g_strdup_printf("The barrier between them needs %s.", fence);
    if (earlier == now)
        return g_strdup(
            "Give each work-item its own element, let only one write, or use an atomic.");
    if (is_update(earlier, now))
        return g_strdup_printf("If several work-items update this element, use an atomic.%s",
                               line_of(earlier->site) == line_of(now->site)
                                   ? ""
                                   : " If only one does, put a barrier before its write.");
    if (reads_atomic)
        return g_strdup_printf("Use the value that the atomic returns, or read only after a "
                               "barrier(%s) that follows all the updates.",
                               fence);
    return cure_by_barrier(machine, race, fence);
}

// A race between groups replaces the same race within one, whose cure would not be enough.
static gint replaced_finding(const Machine *machine, const Race *race)
{
    const guint32 a = line_of(race->now.access->site), b = line_of(race->earlier.access->site);
    for (guint i = 0; race->apart == OTHER_GROUP && i < machine->findings->len; i++) {
        const Finding *old = &g_array_index(machine->findings, Finding, i);
        if (old->verdict == VERDICT_RACE && !old->spans_groups &&
            MIN(old->line, old->other_line) == MIN(a, b) &&
            MAX(old->line, old->other_line) == MAX(a, b))
            return (gint)i;
    }
    return -1;
}

bool race_is_new(const Machine *machine, const Race *race)
{
    return report_is_new(machine, VERDICT_RACE, race->now.access->site,
                         race->earlier.access->site) ||
           replaced_finding(machine, race) >= 0;
}

// It goes before the other races, since its cure often settles them too.
static void put_first(GArray *findings)
{
    Finding newest = g_array_index(findings, Finding, findings->len - 1);
    newest.spans_groups = true;
    g_array_set_size(findings, findings->len - 1);
    guint place = 0;
    while (place < findings->len &&
           (g_array_index(findings, Finding, place).spans_groups ||
            g_array_index(findings, Finding, place).verdict != VERDICT_RACE))
        place++;
    g_array_insert_val(findings, place, newest);
}

void race_report(Machine *machine, const Race *race)
{
    static const char *const verbs[] = {"reads", "writes", "atomically updates"};
    const Access *earlier = race->earlier.access, *now = race->now.access;
    g_autofree char *element = describe_element(machine, race->region, race->offset);
    g_autofree char *who = describe_item(machine, race->now.who),
                    *other = describe_item(machine, race->earlier.who);
    g_autofree char *advice = cure(machine, race);
    machine->subject =
        (Subject){2, race->now.who, race->earlier.who, {race->region->number, 1, race->offset}};
    const gint replaced = replaced_finding(machine, race);
    if (replaced >= 0)
        g_array_remove_index(machine->findings, (guint)replaced);
    report(machine, VERDICT_RACE, now->site, earlier->site, advice,
           "%s %s %s (line %u) and %s %s it (line %u), in no guaranteed order.", who,
           verbs[now->kind], element, line_of(now->site), other, verbs[earlier->kind],
           line_of(earlier->site));
    if (race->apart == OTHER_GROUP)
        put_first(machine->findings);
}
