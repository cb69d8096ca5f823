#include "inspector/checks/bounds.h"

#include "inspector/checks/report.h"
#include "inspector/checks/undefined.h"

// A few tell all there is.
enum { MOST_STRAY_ACCESSES = 2000 };

static void count_stray_access(Machine *machine)
{
    machine->stopped |= ++machine->stray_accesses >= MOST_STRAY_ACCESSES;
}

// An index far out lands in another region, so the program is asked which one it meant.
static const Region *intended_region(Machine *machine, const Target *target)
{
    LLVMValueRef root = pointer_root(target->access->pointer);
    const GArray *variables = machine->program->variables;
    for (guint i = 0; i < variables->len; i++)
        if (g_array_index(variables, Variable, i).value == root)
            return memory_region(machine, i + 1);
    return target->region;
}

static const char *advice_for(const Region *region, gint64 offset)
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

static void report_outside(Machine *machine, const Target *target, const char *who, guint64 address)
{
    LLVMValueRef site = target->access->site;
    const char *verb = target->access->kind == ACCESS_READ ? "reads" : "writes";
    const Region *region = intended_region(machine, target);
    if (!region) {
        report(machine, VERDICT_OUT_OF_BOUNDS, site, NULL, "Check how this address is computed.",
               "%s %s through a pointer that points to no buffer.", who, verb);
        return;
    }
    const gint64 offset = (gint64)(address - ((guint64)region->number << OFFSET_BITS));
    // A wide access may start inside and end outside.
    g_autofree char *element =
        describe_element(machine, region, offset < 0 ? offset : MAX(offset, (gint64)region->size));
    g_autofree char *last = describe_element(machine, region, (gint64)region->size - 1);
    if (g_str_equal(element, last))
        report(machine, VERDICT_OUT_OF_BOUNDS, site, NULL,
               "Check the index, and the pointer's type.",
               "%s %s outside %s, which is not an array.", who, verb, element);
    else
        report(machine, VERDICT_OUT_OF_BOUNDS, site, NULL, advice_for(region, offset),
               "%s %s %s, but %s %s.", who, verb, element,
               offset < 0 ? "indices start at" : "the last element is", offset < 0 ? "0" : last);
}

// False for memory whose size the source fixes, and for an access that no buffer could hold.
static bool note_reach(Machine *machine, const Region *region, guint64 end)
{
    enum { FARTHEST = 16 << 20 };
    const GArray *variables = machine->program->variables;
    if (end <= region->size || end > FARTHEST)
        return false;
    if (region->buffer) {
        const size_t size = type_size(region->buffer->type);
        guint32 *reach =
            &machine->facts->reach[(region->number - variables->len - 1) % MOST_PARAMETERS];
        *reach = MAX(*reach, (guint32)((end + size - 1) / size));
        return true;
    }
    if (region->space != SPACE_LOCAL ||
        (region->number <= variables->len &&
         !g_array_index(variables, Variable, region->number - 1).is_dynamic))
        return false;
    machine->facts->local_reach = MAX(machine->facts->local_reach, (guint32)end);
    return true;
}

void bounds_report(Machine *machine, const Target *target, unsigned lane, guint64 address)
{
    const Region *region = target->region;
    const guint64 offset = region ? address - ((guint64)region->number << OFFSET_BITS) : 0;
    if (machine->request->measures && region && note_reach(machine, region, offset + target->size))
        return;
    count_stray_access(machine);
    if (region && offset < region->size && target->size <= region->size - offset) {
        report_about_lane(machine, lane);
        report(machine, VERDICT_CRASH, target->access->site, NULL,
               "vload4 and vstore4 work at any element. A cast pointer does not.",
               "This pointer is not aligned for its type; a GPU faults on it.");
        machine->stopped = true;
    } else if (report_is_new(machine, VERDICT_OUT_OF_BOUNDS, target->access->site, NULL)) {
        g_autofree char *who =
            target->by_group
                ? describe_item(machine, item_identity(machine, machine->launch.item_count))
                : describe_lane(machine, lane);
        report_about_lane(machine, target->by_group ? 0 : lane);
        report_outside(machine, target, who, address);
    }
}

void bounds_check_space(Machine *machine, const Target *target)
{
    const Region *region = target->region;
    const bool is_private = region->space == SPACE_PRIVATE;
    if (!is_private && (!region->is_constant || target->access->kind == ACCESS_READ))
        return;
    g_autofree char *who = describe_lane(machine, first_lane(target->lanes));
    report_about_lane(machine, first_lane(target->lanes));
    report(machine, VERDICT_CRASH, target->access->site, NULL,
           is_private ? "Atomics work only on global or local memory."
                      : "Keep data that changes in global memory.",
           "%s %s.", who,
           is_private ? "uses an atomic on a variable that only it can see"
                      : "writes to a constant, which a kernel can only read");
    machine->stopped = true;
}

void bounds_check_overlap(Machine *machine, const Op *op)
{
    const Register *to = input_of(machine, op, 0), *from = input_of(machine, op, 1),
                   *size = input_of(machine, op, 2);
    FOR_EACH_LANE (lane, machine->lanes & ~(to->undefined | from->undefined | size->undefined)) {
        const guint64 a = to->u64[lane], b = from->u64[lane];
        // Assigning a struct to itself is such a copy too.
        if (a == b || MAX(a, b) - MIN(a, b) >= size->u64[lane])
            continue;
        g_autofree char *who = describe_lane(machine, lane);
        report_about_lane(machine, lane);
        report(machine, VERDICT_WRONG_OUTPUT, op->site, NULL,
               "Move the elements in a loop that reads each before it is overwritten.",
               "%s copies between ranges that overlap, which has no defined result.", who);
        return;
    }
}

VECTORISED static Lanes lanes_from(const Register *index, bool is_wide, guint64 length)
{
    const guint32 last = (guint32)MIN(length - 1, G_MAXINT32);
    Lanes lanes = 0;
    if (is_wide) {
        EVERY_LANE (lane)
            lanes |= lane_bits[lane] & -(guint32)(index->u64[lane] >= length);
    } else {
        EVERY_LANE (lane)
            lanes |= lane_bits[lane] & -(guint32)(index->u32[lane] > last);
    }
    return lanes;
}

void run_check_index(Machine *machine, const Op *op)
{
    const Register *index = input_of(machine, op, 0);
    const Lanes outside =
        lanes_from(index, op->is_wide, op->number) & machine->lanes & ~index->undefined;
    if (index->undefined & machine->lanes)
        undefined_require(machine, index, machine->lanes, op->site,
                          "an index depends on that value");
    if (!outside)
        return;
    count_stray_access(machine);
    g_autofree char *who = describe_lane(machine, first_lane(outside));
    g_autofree char *name = variable_name((LLVMValueRef)op->detail);
    report_about_lane(machine, first_lane(outside));
    report(machine, VERDICT_OUT_OF_BOUNDS, op->site, NULL,
           "Each index must stay inside its own dimension.",
           "%s uses index %ld where %s%s has %lu elements.", who,
           op->is_wide ? index->i64[first_lane(outside)] : index->i32[first_lane(outside)],
           op->detail ? "an array in " : "the vector", op->detail ? name : "", op->number);
}
