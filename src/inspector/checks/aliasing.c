#include "inspector/checks/aliasing.h"

#include "inspector/checks/report.h"

#include <string.h>

enum { MOST_RESTRICTS = 64, MOST_LOGGED = 1 << 19, STEPS_TO_LOG = 16 };

// The accesses of one cell in one call: by whether they avoid the pointer, and whether they write.
typedef struct {
    const Access *accesses[2][2];
} Uses;

typedef struct Aliasing {
    guint64 watched; // a bit for each pointer that may be aliased
    guint64 calls;   // so far
    GHashTable *current_calls, *uses;
} Aliasing;

static bool may_be_aliased(const Launch *launch, guint64 bit)
{
    guint64 reaches[2][2] = {{0}};
    for (guint i = 0; i < launch->kernel->accesses->len; i++) {
        const Access *access = launch->kernel->accesses->pdata[i];
        if ((access->through | access->avoids) & bit)
            reaches[(access->avoids & bit) != 0][access->kind != ACCESS_READ] |= launch->reaches[i];
    }
    return (reaches[0][1] & (reaches[1][0] | reaches[1][1])) || (reaches[0][0] & reaches[1][1]);
}

void aliasing_begin_launch(Machine *machine)
{
    machine->aliasing = g_new0(Aliasing, 1);
    machine->aliasing->current_calls = g_hash_table_new(NULL, NULL);
    machine->aliasing->uses = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < machine->launch.kernel->restricts->len; i++)
        machine->aliasing->watched |= (guint64)may_be_aliased(&machine->launch, 1UL << i) << i;
}

void aliasing_end_launch(Machine *machine)
{
    g_hash_table_unref(machine->aliasing->current_calls);
    g_hash_table_unref(machine->aliasing->uses);
    g_clear_pointer(&machine->aliasing, g_free);
}

// Groups that are under way together are few, and their numbers are close.
static gpointer call_key(const Machine *machine, unsigned lane, guint64 number)
{
    const gsize item =
        (gsize)(machine->group->id % 16) * machine->launch.item_count + machine->warp->first + lane;
    return GSIZE_TO_POINTER(item * MOST_RESTRICTS + number);
}

void run_enter_restrict(Machine *machine, const Op *op)
{
    Aliasing *aliasing = machine->aliasing;
    FOR_EACH_LANE (lane, aliasing->watched >> op->number & 1 ? machine->lanes : 0)
        g_hash_table_insert(aliasing->current_calls, call_key(machine, lane, op->number),
                            GSIZE_TO_POINTER(++aliasing->calls));
}

static void report_alias(Machine *machine, const Target *target, unsigned lane, guint32 skip,
                         LLVMValueRef marker, const Access *earlier)
{
    LLVMValueRef site = target->access->site;
    if (!report_is_new(machine, VERDICT_WRONG_OUTPUT, site, earlier->site))
        return;
    g_autofree char *who = describe_lane(machine, lane), *name = variable_name(marker);
    g_autofree char *element =
        describe_element(machine, target->region, target->offsets[lane] + skip);
    report_about_lane(machine, lane);
    report(machine, VERDICT_WRONG_OUTPUT, site, earlier->site,
           "A compiler may then use a value from before the change. Remove `restrict` where two "
           "pointers can overlap.",
           "%s reaches %s both through `%s`, which is `restrict`, and through another pointer, and "
           "changes it. The result is undefined.",
           who, element, name);
}

void aliasing_check(Machine *machine, const Target *target, guint32 skip)
{
    Aliasing *aliasing = machine->aliasing;
    const Access *access = target->access;
    const bool writes = access->kind != ACCESS_READ;
    guint64 pointers =
        target->by_group ? 0 : (access->through | access->avoids) & aliasing->watched;
    if (pointers && g_hash_table_size(aliasing->uses) > MOST_LOGGED)
        g_hash_table_remove_all(aliasing->uses);
    for (; pointers; pointers &= pointers - 1) {
        const unsigned number = (unsigned)__builtin_ctzll(pointers);
        const bool avoids = access->avoids >> number & 1;
        machine->facts->steps += STEPS_TO_LOG;
        FOR_EACH_LANE (lane, target->lanes) {
            const gsize call = GPOINTER_TO_SIZE(
                g_hash_table_lookup(aliasing->current_calls, call_key(machine, lane, number)));
            gpointer key =
                GSIZE_TO_POINTER(hash_mix(hash_mix(0, call), (guint64)target->region->number << 32 |
                                                                 (target->offsets[lane] + skip)));
            Uses *uses = g_hash_table_lookup(aliasing->uses, key);
            if (!uses)
                g_hash_table_insert(aliasing->uses, key, uses = g_new0(Uses, 1));
            uses->accesses[avoids][writes] = access;
            const Access *const *others = uses->accesses[!avoids];
            const Access *earlier = others[1] || !writes ? others[1] : others[0];
            if (earlier)
                report_alias(machine, target, lane, skip,
                             machine->launch.kernel->restricts->pdata[number], earlier);
        }
    }
}
