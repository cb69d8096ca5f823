// Maps each access to the allocation that it means, checks its bounds, and counts it.
#include "worker/inspector/state.h"

#include <string.h>

// Oclgrind formats a message for each stray access, which is slow; a few tell all there is.
enum { MOST_STRAY_ACCESSES = 200 };

static GPtrArray *global_regions, *local_regions, *adopted;
static guint64 last_global_allocation, last_counted_step[ACCESS_KINDS];
static guint stray_accesses;

static void region_free(gpointer data)
{
    Region *region = data;
    if (!region)
        return;
    g_free(region->bytes);
    g_free(region->cells);
    g_free(region);
}

// An address is an allocation's number, then this many bits of offset.
static unsigned offset_bits(Space space)
{
    return space == SPACE_PRIVATE ? 32 : 48;
}

static Region **slot_of(Space space, guint64 base)
{
    GPtrArray **regions = space == SPACE_GLOBAL  ? &global_regions
                          : space == SPACE_LOCAL ? &local_regions
                                                 : &inspection.item->regions;
    const guint number = (guint)(base >> offset_bits(space));
    if (!*regions)
        *regions = g_ptr_array_new_with_free_func(region_free);
    if (number >= (*regions)->len)
        g_ptr_array_set_size(*regions, (gint)number + 1);
    return (Region **)&(*regions)->pdata[number];
}

static Region *region_new(Space space, guint64 base, ByteState state)
{
    Region *region = g_new0(Region, 1), **slot = slot_of(space, base);
    *region = (Region){.space = space, .base = base, .size = sim_allocation_size(space, base)};
    region->bytes = memset(g_malloc(region->size + 1), (int)state, region->size);
    region_free(*slot);
    *slot = region;
    return region;
}

static Region *region_at(Space space, guint64 base)
{
    if (sim_allocation_size(space, base) == 0)
        return NULL;
    Region *region = *slot_of(space, base);
    if (region)
        return region;
    region = region_new(space, base, space == SPACE_LOCAL ? BYTE_NEVER_WRITTEN : BYTE_INITIAL);
    region->variable = space == SPACE_LOCAL ? sim_local_variable(base) : NULL;
    return region;
}

void memory_begin_run(void)
{
    g_clear_pointer(&global_regions, g_ptr_array_unref);
    g_clear_pointer(&adopted, g_ptr_array_unref);
    adopted = g_ptr_array_new();
    stray_accesses = 0;
    memset(last_counted_step, 0xFF, sizeof last_counted_step);
}

// The end of a launch orders everything before it.
void memory_begin_launch(void)
{
    for (guint i = 0; i < adopted->len; i++)
        g_clear_pointer(&((Region *)adopted->pdata[i])->cells, g_free);
}

void memory_begin_group(void)
{
    g_clear_pointer(&local_regions, g_ptr_array_unref);
}

void on_allocation(Space space, uint64_t base)
{
    if (space == SPACE_GLOBAL)
        last_global_allocation = base;
    g_clear_pointer(slot_of(space, base), region_free);
}

void memory_adopt(const PlanBuffer *buffer)
{
    Region *region = region_new(SPACE_GLOBAL, last_global_allocation,
                                buffer->poisoned ? BYTE_NEVER_WRITTEN : BYTE_INITIAL);
    region->buffer = buffer;
    g_ptr_array_add(adopted, region);
}

void memory_declare(LLVMValueRef alloca, guint64 base)
{
    region_new(SPACE_PRIVATE, base, BYTE_NEVER_WRITTEN)->variable = alloca;
}

static void count_stray_access(void)
{
    inspection.stopped |= ++stray_accesses >= MOST_STRAY_ACCESSES;
}

static void report_out_of_bounds(const Region *region, gint64 offset, const SimAccess *access)
{
    count_stray_access();
    if (!is_news(VERDICT_OUT_OF_BOUNDS, sim_instruction(), NULL))
        return;
    const char *verb = access->kind == ACCESS_READ ? "reads" : "writes";
    g_autofree char *who = describe_item(
        item_identity(access->by_group ? inspection.item_count : inspection.item->index));
    if (!region) {
        report(VERDICT_OUT_OF_BOUNDS, sim_instruction(), NULL,
               "Check how this address is computed.",
               "%s %s through a pointer that points to no buffer.", who, verb);
        return;
    }
    // A wide access may start inside and end outside.
    g_autofree char *element =
        describe_element(region, offset < 0 ? offset : MAX(offset, (gint64)region->size));
    g_autofree char *last = describe_element(region, (gint64)region->size - 1);
    const bool wrapped = offset >= G_MAXINT32;
    report(VERDICT_OUT_OF_BOUNDS, sim_instruction(), NULL,
           offset < 0 ? "Handle the first element apart, or clamp the index."
           : wrapped  ? "An unsigned index that goes below 0 wraps round to a huge one."
                      : "Compare the index with the size first. A launch often has more work-items "
                        "than there are elements.",
           "%s %s %s, but %s %s.", who, verb, element,
           offset < 0 ? "indices start at" : "the last element is", offset < 0 ? "0" : last);
}

void count_for_item(CountKind kind)
{
    guint64 *counts = inspection.facts->counts;
    counts[kind]++;
    inspection.item->accesses++;
    counts[COUNT_PER_ITEM] = MAX(counts[COUNT_PER_ITEM], inspection.item->accesses);
}

// One for each instruction, however wide: a vector or a pixel is one load.
static void count_access(const Region *region, const SimAccess *access)
{
    if (access->kind == ACCESS_ATOMIC || (region->space != SPACE_LOCAL && !region->buffer))
        return;
    if (!access->by_group && (last_counted_step[access->kind] == inspection.facts->steps ||
                              is_part_of_vector_store(sim_instruction())))
        return;
    last_counted_step[access->kind] = access->by_group ? G_MAXUINT64 : inspection.facts->steps;
    const CountKind loads = region->space == SPACE_LOCAL ? COUNT_LOCAL_LOADS : COUNT_GLOBAL_LOADS;
    const CountKind kind = loads + (access->kind == ACCESS_WRITE);
    if (access->by_group)
        inspection.facts->counts[kind]++;
    else
        count_for_item(kind);
}

void on_access(const SimAccess *access)
{
    // A negative index borrows from the allocation's number; rounding to the nearest undoes that.
    const guint64 span = (guint64)1 << offset_bits(access->space);
    const guint64 base = (access->address + span / 2) & ~(span - 1);
    const gint64 offset = (gint64)(access->address - base);
    Region *region = region_at(access->space, base);
    if (!region || offset < 0 || (guint64)offset + access->size > region->size) {
        report_out_of_bounds(region, offset, access);
        return;
    }
    count_access(region, access);
    endless_access(access);
    if (region->space == SPACE_LOCAL || region->buffer)
        races_check(region, (guint64)offset, access);
    undefined_access(region, (guint64)offset, access);
}

static void check_subscripts(LLVMValueRef address)
{
    LLVMTypeRef type = LLVMGetElementType(LLVMTypeOf(LLVMGetOperand(address, 0)));
    if (LLVMGetNumOperands(address) < 3 || LLVMGetTypeKind(type) != LLVMArrayTypeKind)
        return;
    const gint64 index = lane_signed(operand_value(address, 2), 0);
    if (index >= 0 && index < LLVMGetArrayLength(type))
        return;
    count_stray_access();
    g_autofree char *who = describe_item(item_identity(inspection.item->index));
    report(VERDICT_OUT_OF_BOUNDS, sim_instruction(), NULL,
           "Each index of an array must stay inside its own dimension.",
           "%s uses index %ld where the array has %u elements.", who, index,
           LLVMGetArrayLength(type));
}

// An index that leaves its row but not the allocation. Oclgrind also objects to `end[-1]`, where
// `end` is `&a[N]`, so only subscripts that lead straight to the access count.
void memory_check_array_index(void)
{
    LLVMValueRef access = sim_instruction();
    LLVMValueRef address = LLVMGetOperand(access, LLVMIsAStoreInst(access) ? 1 : 0);
    while (LLVMIsAGetElementPtrInst(address) && LLVMIsAConstantInt(LLVMGetOperand(address, 1)) &&
           LLVMIsNull(LLVMGetOperand(address, 1))) {
        check_subscripts(address);
        address = LLVMGetOperand(address, 0);
    }
}

void memory_end_run(GPtrArray *marks)
{
    for (guint i = 0; i < adopted->len; i++) {
        const Region *region = adopted->pdata[i];
        const Type type = region->buffer->type;
        const size_t cells = plan_buffer_cells(region->buffer);
        guint8 *written = g_malloc(cells);
        for (size_t cell = 0; cell < cells; cell++) {
            const guint8 state = region->bytes[cell_slot(type, cell) * type.bytes];
            const bool touched = state != BYTE_INITIAL && state != BYTE_NEVER_WRITTEN;
            written[cell] = touched ? MARK_WRITTEN : MARK_UNTOUCHED;
        }
        g_ptr_array_add(marks, g_bytes_new_take(written, cells));
        if (!region->buffer->scratch)
            undefined_check_result(region);
    }
}
