// Proves that a kernel never ends, by seeing a work-group return to a state that it has been in.
//
// Now and then it opens a window, in which it keeps a hash of all that has changed since: values,
// memory and each work-item's place. Brent's method then finds a repeat with one saved hash.
#include "worker/inspector/state.h"

enum { FIRST_WINDOW = 1 << 17, WINDOW_SHARE = 8 };

static GHashTable *values; // NULL outside a window
static guint64 window_start, state, saved, saved_at;
static guint32 window_group;

static guint64 mix(guint64 hash, guint64 value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15;
    return (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9 + 1;
}

static guint64 mix_bytes(guint64 hash, const guint8 *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = mix(hash, data[i]);
    return hash;
}

static void close_window(void)
{
    g_clear_pointer(&values, g_hash_table_unref);
    window_start *= 4;
}

void endless_begin_run(void)
{
    close_window();
    window_start = FIRST_WINDOW;
}

void endless_access(const SimAccess *access)
{
    if (values && access->kind == ACCESS_ATOMIC) // what it writes is not known here
        close_window();
    if (!values || access->kind != ACCESS_WRITE)
        return;
    const guint64 owner =
        access->space == SPACE_PRIVATE ? 4 + inspection.item->index : access->space;
    const guint8 *present = sim_contents(access->space, access->address);
    for (guint64 i = 0; i < access->size; i++) {
        const guint64 place = mix(mix(0, owner), access->address + i);
        state ^= mix(place, present[i]) ^ mix(place, access->stored[i]);
    }
}

static void record(guint64 name, guint64 value)
{
    gpointer key = GSIZE_TO_POINTER(mix(mix(0, inspection.item->index), name));
    const guint64 entry = mix(GPOINTER_TO_SIZE(key), value);
    state ^= GPOINTER_TO_SIZE(g_hash_table_lookup(values, key)) ^ entry;
    g_hash_table_insert(values, key, GSIZE_TO_POINTER(entry));
}

void endless_step(LLVMValueRef instruction, SimValue result)
{
    const guint64 step = inspection.facts->steps;
    if (step == window_start) {
        values = g_hash_table_new(NULL, NULL);
        window_group = inspection.group;
        saved_at = 0;
    }
    if (!values)
        return;
    // The result of a helper is the value that it returns, which is recorded where it is computed.
    const bool enters = LLVMIsACallInst(instruction) && !*builtin_name(instruction);
    if (inspection.item->state == ITEM_AT_WARP_CALL)
        record(GPOINTER_TO_SIZE(instruction), inspection.item->call.value);
    else if (!enters)
        record(GPOINTER_TO_SIZE(instruction),
               mix_bytes(0, result.data, (size_t)result.size * result.lanes));
    record(0, GPOINTER_TO_SIZE(instruction) + sim_call_path());
    // Only at a jump have the phi nodes and calls before it all taken effect.
    const bool comparable = LLVMIsABranchInst(instruction) && line_of(instruction);
    const guint64 now = mix(state, inspection.item->index), age = step - window_start + 1;
    if (age > window_start / WINDOW_SHARE || inspection.group != window_group ||
        sim_item_has_returned()) {
        close_window();
    } else if (comparable && saved_at && now == saved) {
        g_autofree char *who = describe_item(item_identity(inspection.item->index));
        report(VERDICT_TIMEOUT, instruction, NULL,
               "Check that the loop's body changes what its condition tests.",
               "This loop never ends: %s comes round again with nothing changed.", who);
        inspection.facts->endless = true;
        inspection.stopped = true;
    } else if (comparable && age >= 2 * saved_at) {
        saved = now;
        saved_at = age;
    }
}
