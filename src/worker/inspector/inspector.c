// The inspector's entry points: what the worker calls, and what Oclgrind reports.
#include "worker/inspector/inspector.h"

#include "worker/inspector/state.h"

#include <fenv.h>
#include <malloc.h>
#include <string.h>

// Oclgrind keeps every value that a work-group has computed until the group ends.
enum { GROUP_BYTES_LIMIT = 200 * 1024 * 1024 };

Inspection inspection;

static void release_groups(void)
{
    group_release(&inspection.group);
    while (inspection.paused.length > 0) {
        g_autofree Group *paused = g_queue_pop_head(&inspection.paused);
        group_release(paused);
    }
}

static void begin(const Request *request, RunFacts *facts, GArray *findings)
{
    release_groups();
    inspection = (Inspection){.request = *request, .facts = facts, .findings = findings};
    facts->lockstep = true;
    memory_begin_run();
    undefined_begin_run();
    endless_begin_run();
}

static bool has_stopped(void)
{
    return inspection.stopped;
}

__attribute__((visibility("default"))) const Inspector gpuquiz_inspector = {
    prepare_program, begin, memory_adopt, has_stopped, memory_end_run};

void on_load(void)
{
    // Each work-group frees what the next will allocate; returning it to the system costs a tenth.
    mallopt(M_TRIM_THRESHOLD, GROUP_BYTES_LIMIT);
    builtins_install();
    images_install();
    memory_install();
    schedule_install();
    warps_install();
}

void on_launch(const uint64_t groups[3], const uint64_t group_size[3], unsigned dimensions)
{
    release_groups();
    inspection.dimensions = dimensions;
    memcpy(inspection.groups, groups, sizeof inspection.groups);
    memcpy(inspection.group_size, group_size, sizeof inspection.group_size);
    inspection.item_count = (guint32)(group_size[0] * group_size[1] * group_size[2]);
    inspection.group_count = (guint32)(groups[0] * groups[1] * groups[2]);
    inspection.groups_begun = 0;
    memory_begin_launch();
}

void on_group(const uint64_t id[3])
{
    const guint64 linear = (id[2] * inspection.groups[1] + id[1]) * inspection.groups[0] + id[0];
    group_release(&inspection.group);
    inspection.group = (Group){.id = (guint32)reorder(linear, inspection.group_count),
                               .items = g_new0(Item, inspection.item_count),
                               .now = 1};
    for (guint32 i = 0; i < inspection.item_count; i++)
        inspection.group.items[i].index = i;
    inspection.groups_begun++;
    fesetround(inspection.request.precision == PRECISION_ROUNDS_UP ? FE_UPWARD : FE_TONEAREST);
}

void on_item(uint32_t item_index)
{
    inspection.item = &inspection.group.items[reorder(item_index, inspection.item_count)];
}

static void check_allowance(LLVMValueRef instruction, SimValue result)
{
    inspection.group.bytes += (guint64)result.size * result.lanes;
    if (++inspection.facts->steps <= inspection.request.steps &&
        inspection.group.bytes <= GROUP_BYTES_LIMIT)
        return;
    // Phi nodes and jumps have no line to show.
    if (line_of(instruction) == 0 && inspection.facts->steps < 2 * inspection.request.steps)
        return;
    g_autofree char *who = describe_current_item();
    report(VERDICT_TIMEOUT, instruction, NULL,
           "Look for a loop that never ends, or far more work than the task needs.",
           "The kernel had not ended after %lu steps; %s was here.", inspection.facts->steps, who);
    inspection.stopped = true;
}

static void note_atomic(LLVMValueRef call, SimValue result)
{
    // How often a compare-and-swap has to try again depends on the machine.
    const bool swaps = is_atomic_ending(call, "_cmpxchg");
    if (swaps && lane_unsigned(result, 0) != lane_unsigned(operand_value(call, 1), 0))
        return;
    if (swaps)
        schedule_after_swap(call);
    const bool local = space_of(LLVMGetOperand(call, 0)) == SPACE_LOCAL;
    count_for_item(local ? COUNT_LOCAL_ATOMICS : COUNT_GLOBAL_ATOMICS);
    inspection.facts->counts[COUNT_ATOMICS]++;
}

bool on_instruction(LLVMValueRef instruction, SimValue result)
{
    Item *item = inspection.item;
    const LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    if (opcode == LLVMAlloca)
        memory_declare(instruction, lane_unsigned(result, 0));
    if (opcode == LLVMCall && is_atomic(builtin_name(instruction)))
        note_atomic(instruction, result);
    if (opcode == LLVMCall && inspection.request.precision == PRECISION_LOW)
        powers_lower(instruction, result);
    undefined_step(instruction, opcode, result);
    endless_step(instruction, result);
    check_allowance(instruction, result);
    if (opcode == LLVMRet) {
        item->state = ITEM_RETURNED;
        item->site =
            sim_previous_block() ? LLVMGetBasicBlockTerminator(sim_previous_block()) : NULL;
    }
    if (!inspection.stopped && (item->state != ITEM_READY || item->yields))
        schedule_next();
    return !inspection.stopped;
}

// Oclgrind's own checks, for what the inspector does not see itself.
void on_message(const char *message)
{
    static const struct {
        const char *sign;
        Verdict verdict;
        const char *text, *advice;
    } known[] = {
        {"aligned", VERDICT_CRASH, "This pointer is not aligned for its type; a GPU faults on it.",
         "vload4 and vstore4 work at any element. A cast pointer does not."},
        {"divergence detected", VERDICT_DIVERGENCE,
         "The work-items of a group disagree about this async copy.",
         "All of them must make the same call, with the same arguments."},
        {"without waiting for events", VERDICT_RACE, "An async copy is never waited for.",
         "Call wait_group_events before using its data, and before returning."},
        {"Invalid wait event", VERDICT_CRASH, "This waits for an event that no copy returned.",
         NULL},
        {"unreachable instruction", VERDICT_CRASH, "The kernel ran off the end of a function.",
         NULL},
    };
    if (inspection.stopped || g_str_has_prefix(message, "Invalid read of") ||
        g_str_has_prefix(message, "Invalid write of"))
        return;
    if (strstr(message, "exceeds static array size")) {
        memory_check_array_index();
        return;
    }
    g_autofree char *first_lines = g_strndup(message, 300);
    size_t i = 0;
    while (i < G_N_ELEMENTS(known) && !strstr(first_lines, known[i].sign))
        i++;
    if (i < G_N_ELEMENTS(known))
        report(known[i].verdict,
               strstr(known[i].text, "async") ? inspection.group.last_async_copy
                                              : sim_instruction(),
               NULL, known[i].advice, "%s", known[i].text);
    else
        report(VERDICT_ERROR, sim_instruction(), NULL, "This is no verdict on the kernel.",
               "The inspector failed: %s", first_lines);
    inspection.stopped = true;
}
