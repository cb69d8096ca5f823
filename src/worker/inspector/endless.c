// Proves that a kernel never ends, by seeing a work-group return to a state that it has been in.
//
// Now and then it opens a window, in which it keeps a hash of what has changed since: each
// work-item's place, and the values and memory that steer a branch or an address. A sum that keeps
// growing steers nothing, and is left out. Brent's method then finds a repeat with one saved hash.
#include "worker/inspector/state.h"

enum { FIRST_WINDOW = 1 << 17, WINDOW_SHARE = 8 };

// In `steering`, this stands for every value that lanes pass to each other.
#define WARP_TRAFFIC GUINT_TO_POINTER(1)

static struct {
    GHashTable *values;   // NULL outside a window
    GHashTable *steering; // instructions, and allocations
    guint64 start, state, saved, saved_at, learned_at;
    guint32 group;
    SimAccess atomic; // of the current instruction; its size is 0 when there is none
} window;

static guint64 mix(guint64 hash, guint64 value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15;
    return (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9 + 1;
}

static void close_window(void)
{
    g_clear_pointer(&window.values, g_hash_table_unref);
    g_clear_pointer(&window.steering, g_hash_table_unref);
    window.start *= 4;
}

static void open_window(void)
{
    window.values = g_hash_table_new(NULL, NULL);
    window.steering = g_hash_table_new(NULL, NULL);
    window.group = inspection.group.id;
    window.learned_at = window.start;
    window.saved_at = 0;
    window.atomic.size = 0;
}

void endless_begin_run(void)
{
    close_window();
    window.start = FIRST_WINDOW;
}

static bool steers(gconstpointer thing)
{
    return g_hash_table_contains(window.steering, thing);
}

// States from before are no longer comparable: they were blind to this.
static void learn(gconstpointer thing)
{
    if (!g_hash_table_add(window.steering, (gpointer)thing))
        return;
    window.saved_at = 0;
    window.learned_at = inspection.facts->steps;
}

static void toggle_bytes(const SimAccess *access, const guint8 *bytes)
{
    const guint64 owner =
        access->space == SPACE_PRIVATE ? 4 + inspection.item->index : access->space;
    for (guint64 i = 0; i < access->size; i++)
        window.state ^= mix(mix(mix(0, owner), access->address + i), bytes[i]);
}

void endless_access(const Region *region, const SimAccess *access)
{
    if (window.values && access->by_group)
        close_window();
    if (!window.values)
        return;
    // Each work-item has its own region for a private variable.
    gconstpointer memory =
        access->space == SPACE_PRIVATE ? GSIZE_TO_POINTER(~region->base) : (gconstpointer)region;
    if (access->kind != ACCESS_WRITE && steers(sim_instruction()))
        learn(memory);
    if (access->kind == ACCESS_READ || !steers(memory))
        return;
    learn(sim_instruction());
    toggle_bytes(access, sim_contents(access->space, access->address));
    if (access->kind == ACCESS_WRITE)
        toggle_bytes(access, access->stored);
    else
        window.atomic = *access;
}

static void learn_operands(LLVMValueRef instruction)
{
    const bool at_warp_call = inspection.item->state == ITEM_AT_WARP_CALL;
    if (at_warp_call && steers(instruction))
        learn(WARP_TRAFFIC);
    if (at_warp_call && steers(WARP_TRAFFIC))
        learn(instruction);
    const bool all = steers(instruction) || LLVMIsATerminatorInst(instruction);
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMIsAInstruction(LLVMGetOperand(instruction, i));
        if (operand && (all || is_pointer(operand) || (at_warp_call && i == 0)))
            learn(operand);
    }
}

static void record(guint64 name, guint64 value)
{
    gpointer key = GSIZE_TO_POINTER(mix(mix(0, inspection.item->index), name));
    const guint64 entry = mix(GPOINTER_TO_SIZE(key), value);
    window.state ^= GPOINTER_TO_SIZE(g_hash_table_lookup(window.values, key)) ^ entry;
    g_hash_table_insert(window.values, key, GSIZE_TO_POINTER(entry));
}

static void record_step(LLVMValueRef instruction, SimValue result)
{
    const Item *item = inspection.item;
    if (window.atomic.size)
        toggle_bytes(&window.atomic, sim_contents(window.atomic.space, window.atomic.address));
    window.atomic.size = 0;
    learn_operands(instruction);
    // One that will soon let the others run is not stuck.
    record(0, mix(GPOINTER_TO_SIZE(instruction), item->polls % POLLS_BETWEEN_GROUPS));
    if (!steers(instruction))
        return;
    guint64 value = item->call.value;
    if (item->state != ITEM_AT_WARP_CALL) {
        value = 0;
        for (size_t i = 0; i < (size_t)result.size * result.lanes; i++)
            value = mix(value, result.data[i]);
    }
    record(GPOINTER_TO_SIZE(instruction), value);
}

static void report_endless(LLVMValueRef instruction)
{
    g_autofree char *who = describe_current_item();
    report(VERDICT_TIMEOUT, instruction, NULL,
           inspection.item->polls >= POLLS_BETWEEN_YIELDS
               ? "A retry needs the value that the atomic returned. And never wait for another "
                 "work-group: it may not start until this one has ended."
               : "Check that the loop's body brings its condition nearer to false.",
           "This loop never ends: %s comes round again, no nearer to leaving it.", who);
    inspection.facts->endless = true;
    inspection.stopped = true;
}

void endless_step(LLVMValueRef instruction, SimValue result)
{
    const guint64 step = inspection.facts->steps;
    if (step == window.start)
        open_window();
    if (!window.values)
        return;
    if (step - window.start > window.start / WINDOW_SHARE || inspection.group.id != window.group ||
        sim_item_has_returned()) {
        close_window();
        return;
    }
    record_step(instruction, result);
    // Only at a jump have the phi nodes before it all taken effect.
    if (!LLVMIsABranchInst(instruction) || !line_of(instruction))
        return;
    const guint64 now = mix(window.state, inspection.item->index);
    const guint64 age = step - window.learned_at + 1;
    if (window.saved_at && now == window.saved) {
        report_endless(instruction);
    } else if (age >= 2 * window.saved_at) {
        window.saved = now;
        window.saved_at = age;
    }
}
