// Maps each access to the allocation that it means, checks its bounds, and counts it.
#include "worker/inspector/state.h"

#include <string.h>

// Oclgrind formats a message for each stray access, which is slow; a few tell all there is.
enum { MOST_STRAY_ACCESSES = 200 };

static GPtrArray *global_regions, *adopted;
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

static GPtrArray **regions_of(Space space)
{
    if (space == SPACE_GLOBAL)
        return &global_regions;
    return space == SPACE_LOCAL ? &inspection.group.regions : &inspection.item->regions;
}

static Region **slot_of(Space space, guint64 base)
{
    GPtrArray **regions = regions_of(space);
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
    const GPtrArray *known = *regions_of(space);
    const guint64 number = base >> offset_bits(space);
    if (known && number < known->len && known->pdata[number])
        return known->pdata[number];
    if (sim_allocation_size(space, base) == 0)
        return NULL;
    Region *region =
        region_new(space, base, space == SPACE_LOCAL ? BYTE_NEVER_WRITTEN : BYTE_INITIAL);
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

void on_global_allocation(uint64_t base)
{
    last_global_allocation = base;
    g_clear_pointer(slot_of(SPACE_GLOBAL, base), region_free);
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

const PlanBuffer *memory_buffer_at(guint64 base)
{
    return region_at(SPACE_GLOBAL, base)->buffer;
}

LLVMValueRef access_site(const SimAccess *access)
{
    return access->by_group ? inspection.group.last_async_copy : sim_instruction();
}

static void count_stray_access(void)
{
    inspection.stopped |= ++stray_accesses >= MOST_STRAY_ACCESSES;
}

// An index far out lands in another allocation, so the program is asked which one it meant.
static Region *intended_region(Region *nearest, const SimAccess *access)
{
    LLVMValueRef pointer = access->by_group ? NULL : pointer_for(sim_instruction(), access);
    LLVMValueRef root = pointer ? pointer_root(pointer) : NULL;
    if (!LLVMIsAAllocaInst(root) && !LLVMIsAGlobalVariable(root))
        return nearest;
    Region *region = region_at(access->space, lane_unsigned(sim_operand(root), 0));
    if (region)
        region->variable = root;
    return region;
}

static const char *bounds_advice(const Region *region, gint64 offset)
{
    if (offset < 0)
        return "Handle the first element apart, or clamp the index.";
    if (offset >= G_MAXINT32)
        return "An unsigned index that goes below 0 wraps round to a huge one.";
    if (region->buffer)
        return "Compare the index with the size first. A launch often has more work-items than "
               "there are elements.";
    return region->space == SPACE_LOCAL
               ? "Local memory belongs to one work-group: index it from get_local_id, and stay "
                 "below its size."
               : "An array of N elements has the indices 0 to N - 1.";
}

static void report_out_of_bounds(Region *nearest, const SimAccess *access)
{
    LLVMValueRef site = access_site(access);
    if (!is_news(VERDICT_OUT_OF_BOUNDS, site, NULL))
        return;
    const char *verb = access->kind == ACCESS_READ ? "reads" : "writes";
    g_autofree char *who = describe_item(
        item_identity(access->by_group ? inspection.item_count : inspection.item->index));
    const Region *region = intended_region(nearest, access);
    if (!region) {
        report(VERDICT_OUT_OF_BOUNDS, site, NULL, "Check how this address is computed.",
               "%s %s through a pointer that points to no buffer.", who, verb);
        return;
    }
    const gint64 offset = (gint64)(access->address - region->base);
    // A wide access may start inside and end outside.
    g_autofree char *element =
        describe_element(region, offset < 0 ? offset : MAX(offset, (gint64)region->size));
    g_autofree char *last = describe_element(region, (gint64)region->size - 1);
    if (g_str_equal(element, last))
        report(VERDICT_OUT_OF_BOUNDS, site, NULL, "Check the index, and the pointer's type.",
               "%s %s outside %s, which is not an array.", who, verb, element);
    else
        report(VERDICT_OUT_OF_BOUNDS, site, NULL, bounds_advice(region, offset),
               "%s %s %s, but %s %s.", who, verb, element,
               offset < 0 ? "indices start at" : "the last element is", offset < 0 ? "0" : last);
}

// Where such an access lands is chance. The undefined value is the fault, and is reported as that.
static bool goes_astray_by_chance(const SimAccess *access)
{
    if (access->by_group || !inspection.item->taints)
        return false;
    return taint_of(inspection.item, pointer_for(sim_instruction(), access)).lanes != 0;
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
    const bool by_chance = goes_astray_by_chance(access);
    if (!region || offset < 0 || (guint64)offset + access->size > region->size) {
        count_stray_access();
        if (!by_chance)
            report_out_of_bounds(region, access);
        return;
    }
    count_access(region, access);
    endless_access(region, access);
    if ((region->space == SPACE_LOCAL || region->buffer) && !by_chance)
        races_check(region, (guint64)offset, access);
    undefined_access(region, (guint64)offset, access);
}

static bool check_index(LLVMValueRef index, guint64 length, const char *what)
{
    const gint64 value = lane_signed(sim_operand(index), 0);
    if (value >= 0 && (guint64)value < length)
        return true;
    count_stray_access();
    g_autofree char *who = describe_current_item();
    if (!taint_of(inspection.item, index).lanes)
        report(VERDICT_OUT_OF_BOUNDS, sim_instruction(), NULL,
               "Each index must stay inside its own dimension.",
               "%s uses index %ld where %s has %lu elements.", who, value, what, length);
    return false;
}

static void check_subscripts(LLVMValueRef address)
{
    LLVMTypeRef type = LLVMGetElementType(LLVMTypeOf(LLVMGetOperand(address, 0)));
    if (LLVMGetNumOperands(address) < 3 || LLVMGetTypeKind(type) != LLVMArrayTypeKind)
        return;
    g_autofree char *name = describe_variable(pointer_root(address));
    g_autofree char *what = g_strconcat("an array in ", name, NULL);
    check_index(LLVMGetOperand(address, 2), LLVMGetArrayLength(type), what);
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

static bool check_lane(LLVMValueRef call, const char *name G_GNUC_UNUSED,
                       SimValue result G_GNUC_UNUSED)
{
    LLVMValueRef index = LLVMGetOperand(call, 0);
    undefined_require(call, index, "an index depends on that value");
    if (!check_index(index, lane_unsigned(operand_value(call, 1), 0), "the vector"))
        inspection.stopped = true;
    return true;
}

// A variable's declaration is reached, perhaps again, or its function has returned.
static bool forget(LLVMValueRef call, const char *name G_GNUC_UNUSED, SimValue result G_GNUC_UNUSED)
{
    Region *region = region_at(SPACE_PRIVATE, lane_unsigned(operand_value(call, 0), 0));
    memset(region->bytes, BYTE_NEVER_WRITTEN, region->size);
    return true;
}

void memory_install(void)
{
    sim_override(LANE_BUILTIN, check_lane);
    sim_override(FORGET_BUILTIN, forget);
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
