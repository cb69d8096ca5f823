// Follows undefined values from where they arise to where they matter: a branch, an address, or a
// result. Copying one, or computing with one and dropping it, is harmless and passes.
#include "worker/inspector/state.h"

#include <string.h>

enum { MOST_ORIGINS = 256 - BYTE_UNDEFINED };

typedef struct {
    LLVMValueRef key, site;
    Verdict verdict;
    char what[256];
    const char *advice;
} Origin;

typedef struct {
    LLVMValueRef phi;
    Taint taint;
} PendingPhi;

static Origin origins[MOST_ORIGINS];
static guint16 origin_count;

// What the current instruction has done to memory so far.
static GByteArray *loaded; // the state of each byte; empty when all were defined
static guint8 *stored;
static guint64 stored_size;
static Taint builtin_taint;

void undefined_begin_run(void)
{
    origin_count = 0;
    loaded = loaded ? g_byte_array_set_size(loaded, 0) : g_byte_array_new();
    stored = NULL;
}

Taint taint_of(const Item *item, LLVMValueRef value)
{
    const guint packed =
        item->taints ? GPOINTER_TO_UINT(g_hash_table_lookup(item->taints, value)) : 0;
    return (Taint){(guint16)packed, (guint16)(packed >> 16)};
}

void taint_set(Item *item, LLVMValueRef value, Taint taint)
{
    if (taint.lanes && !item->taints)
        item->taints = g_hash_table_new(NULL, NULL);
    if (taint.lanes)
        g_hash_table_insert(item->taints, value,
                            GUINT_TO_POINTER((guint)taint.origin << 16 | taint.lanes));
    else if (item->taints)
        g_hash_table_remove(item->taints, value);
}

// One origin stands for all that arise at a site, in the words of the first.
static bool find_origin(LLVMValueRef site, guint16 *origin)
{
    for (*origin = 0; *origin < origin_count; ++*origin)
        if (origins[*origin].key == site || *origin == MOST_ORIGINS - 1)
            return true;
    return false;
}

Taint taint_from(const Item *item, LLVMValueRef site, Verdict verdict, const char *what,
                 const char *advice)
{
    Taint taint = {G_MAXUINT16, 0};
    if (find_origin(site, &taint.origin))
        return taint;
    Origin *origin = &origins[origin_count++];
    *origin = (Origin){.key = site, .site = site, .verdict = verdict, .advice = advice};
    g_autofree char *who = item ? describe_item(item_identity(item->index)) : NULL;
    g_snprintf(origin->what, sizeof origin->what, "%s%s%s", who ? who : "", who ? " " : "", what);
    return taint;
}

void undefined_result(guint16 lanes, const char *what, const char *advice)
{
    if (!lanes)
        return;
    builtin_taint =
        taint_from(inspection.item, sim_instruction(), VERDICT_WRONG_OUTPUT, what, advice);
    builtin_taint.lanes = lanes;
}

static const char *advice_for_unwritten(const Region *region)
{
    if (region->space == SPACE_LOCAL)
        return "Local memory starts with leftovers. Write every element that is read later, also "
               "in a partly filled work-group, then call barrier.";
    if (region->buffer)
        return "This buffer does not start as zeros. Assign to the element before you add to it or "
               "read it.";
    return inspection.group.last_barrier
               ? "Give it a value where it is declared. Each work-item has its own copy; to share "
                 "one, declare it `local`."
               : "Give it a value where it is declared.";
}

static guint8 state_for_unwritten(const Region *region, guint64 offset)
{
    guint16 origin = 0;
    if (find_origin(sim_instruction(), &origin))
        return (guint8)(BYTE_UNDEFINED + origin);
    g_autofree char *element = describe_part(region, (gint64)offset);
    g_autofree char *what =
        g_strdup_printf("reads %s before anything has been written there", element);
    taint_from(inspection.item, sim_instruction(), VERDICT_UNINITIALIZED, what,
               advice_for_unwritten(region));
    return (guint8)(BYTE_UNDEFINED + origin);
}

static void note_load(const Region *region, guint64 offset, guint64 size)
{
    const guint8 *states = region->bytes + offset;
    for (guint64 i = 0; i < size; i++) {
        if (states[i] < BYTE_NEVER_WRITTEN)
            continue;
        if (loaded->len != size)
            memset(g_byte_array_set_size(loaded, (guint)size)->data, BYTE_WRITTEN, size);
        loaded->data[i] =
            states[i] == BYTE_NEVER_WRITTEN ? state_for_unwritten(region, offset + i) : states[i];
    }
}

void undefined_access(Region *region, guint64 offset, const SimAccess *access)
{
    const bool exchanges =
        access->kind == ACCESS_ATOMIC && g_str_has_suffix(builtin_name(sim_instruction()), "_xchg");
    if (access->kind != ACCESS_WRITE)
        note_load(region, offset, access->size);
    if (access->kind == ACCESS_READ)
        return;
    // An instruction that loads and then stores is a copy or an atomic, and keeps what it found.
    stored = access->by_group ? NULL : region->bytes + offset;
    stored_size = access->size;
    if (loaded->len == access->size && !exchanges)
        memcpy(region->bytes + offset, loaded->data, access->size);
    else
        memset(region->bytes + offset, BYTE_WRITTEN, access->size);
    if (access->by_group)
        g_byte_array_set_size(loaded, 0);
}

static void report_use(guint16 origin_index, LLVMValueRef use, const char *consequence)
{
    const Origin *origin = &origins[origin_index];
    LLVMValueRef site = line_of(origin->site) ? origin->site : use;
    report(origin->verdict, site, line_of(use) == line_of(site) ? NULL : use, origin->advice,
           "%s, and %s.", origin->what, consequence);
}

void undefined_require(LLVMValueRef instruction, LLVMValueRef operand, const char *consequence)
{
    const Taint taint = taint_of(inspection.item, operand);
    if (taint.lanes)
        report_use(taint.origin, instruction, consequence);
}

static void taint_stored(Taint taint, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    const guint64 lanes = LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 1;
    for (guint64 i = 0; stored && i < stored_size; i++)
        if (taint.lanes >> (i * lanes / stored_size) & 1)
            stored[i] = (guint8)(BYTE_UNDEFINED + taint.origin);
}

static void follow_operands(const Item *item, LLVMValueRef instruction, LLVMOpcode opcode)
{
    const bool accesses = opcode == LLVMCall || opcode == LLVMLoad || opcode == LLVMStore;
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        const Taint taint = taint_of(item, operand);
        if (!taint.lanes)
            continue;
        // A variable has no line of its own; its first use stands for it.
        if (!line_of(origins[taint.origin].site))
            origins[taint.origin].site = instruction;
        if (opcode == LLVMBr || opcode == LLVMSwitch)
            report_use(taint.origin, instruction, "a branch depends on that value");
        else if (accesses && is_pointer(operand) && (opcode != LLVMStore || i == 1))
            report_use(taint.origin, instruction, "an index depends on that value");
        else
            taint_stored(taint, operand);
    }
}

static Taint taint_loaded(SimValue result)
{
    Taint taint = {0};
    for (guint i = 0; i < loaded->len; i++) {
        if (loaded->data[i] < BYTE_UNDEFINED)
            continue;
        // An image's channels are loaded one by one, so there any taints the whole pixel.
        const bool by_lane = loaded->len >= result.lanes * 2 || loaded->len == result.lanes;
        taint.lanes |= (guint16)(by_lane ? 1U << (i * result.lanes / loaded->len) : G_MAXUINT16);
        taint.origin = taint.origin ? taint.origin : loaded->data[i] - BYTE_UNDEFINED;
    }
    return taint;
}

// The phi nodes of a block all read before any of them writes.
static void step_phi(Item *item, LLVMValueRef phi)
{
    PendingPhi pending = {phi, {0}};
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
        if (LLVMGetIncomingBlock(phi, i) == sim_previous_block())
            pending.taint = taint_of(item, LLVMGetIncomingValue(phi, i));
    if (!item->phi_taints)
        item->phi_taints = g_array_new(FALSE, FALSE, sizeof pending);
    g_array_append_val(item->phi_taints, pending);
    if (LLVMIsAPHINode(LLVMGetNextInstruction(phi)))
        return;
    for (guint i = 0; i < item->phi_taints->len; i++) {
        pending = g_array_index(item->phi_taints, PendingPhi, i);
        taint_set(item, pending.phi, pending.taint);
    }
    g_array_set_size(item->phi_taints, 0);
}

void undefined_step(LLVMValueRef instruction, LLVMOpcode opcode, SimValue result)
{
    Item *item = inspection.item;
    // Most work-items never hold an undefined value, and skip nearly all of this.
    const bool holds_any = item->taints && g_hash_table_size(item->taints) > 0;
    if (opcode == LLVMPHI) {
        if (holds_any)
            step_phi(item, instruction);
        return;
    }
    Taint taint = loaded->len ? taint_loaded(result) : (Taint){0};
    if (holds_any) {
        follow_operands(item, instruction, opcode);
        if (!taint.lanes && result.size)
            taint = taint_of_result(item, instruction, opcode, result);
    }
    if (!taint.lanes)
        taint = builtin_taint.lanes ? builtin_taint
                                    : taint_of_operation(item, instruction, opcode, result);
    builtin_taint.lanes = 0;
    if (result.size && (holds_any || taint.lanes))
        taint_set(item, instruction, taint);
    loaded->len = 0;
    stored = NULL;
}

void undefined_check_result(const Region *region)
{
    const Type type = region->buffer->type;
    for (guint64 i = 0; i < region->size; i++) {
        const bool padding = type.lanes == 3 && i / type.bytes % 4 == 3;
        if (region->bytes[i] < BYTE_UNDEFINED || padding)
            continue;
        g_autofree char *element = describe_element(region, (gint64)i);
        g_autofree char *consequence = g_strdup_printf("%s depends on that value", element);
        report_use(region->bytes[i] - BYTE_UNDEFINED, NULL, consequence);
        return;
    }
}
