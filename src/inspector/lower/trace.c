#include "inspector/lower/trace.h"

#include "base/text.h"
#include "compile/analyses.h"
#include "inspector/checks/trace.h"
#include "inspector/prepare/markers.h"
#include "inspector/prepare/prepare.h"

#include <llvm-c/DebugInfo.h>

static void emit_free(Builder *builder, Op op, Value inputs)
{
    op.has_effect = true;
    emit(builder, op, NO_SCALARS, inputs)->steps = 0;
}

static bool is_jump(LLVMValueRef at)
{
    return LLVMIsAReturnInst(at) || (LLVMIsABranchInst(at) && !LLVMIsConditional(at));
}

// 0 for an instruction that no statement accounts for.
static guint32 own_line(LLVMValueRef at)
{
    const char *callee = callee_name(at);
    return g_str_equal(callee, FORGET_MARKER) || g_str_equal(callee, RESTRICT_MARKER) ||
                   LLVMIsAPHINode(at)
               ? 0
               : line_of(at);
}

static LLVMMetadataRef call_of(LLVMValueRef at)
{
    return LLVMDILocationGetInlinedAt(LLVMInstructionGetDebugLoc(at));
}

static void lower_line(Builder *builder)
{
    LLVMValueRef at = builder->site, before = LLVMGetPreviousInstruction(at);
    const guint32 line = own_line(at);
    if (!line || (before && own_line(before) == line && call_of(before) == call_of(at)))
        return;
    const TracedLine detail = {line, call_of(at), is_jump(at)};
    emit_free(builder, (Op){run_trace_line, .detail = g_memdup2(&detail, sizeof detail)},
              NO_SCALARS);
}

// Clang turns `!x` into swapped edges and `a && b` into two branches, so only the name of the block
// that comes next says what became of the whole condition. 0 while it is undecided.
static char outcome_on_entering(LLVMBasicBlockRef block)
{
    const char *name = LLVMGetBasicBlockName(block);
    if (g_str_has_prefix(name, "land.") || g_str_has_prefix(name, "lor."))
        return 0;
    static GRegex *taken;
    return g_regex_match(regex_once(&taken, "^(if\\.then|cond\\.true|\\w+\\.body)"), name, 0, NULL)
               ? LANE_TRUE
               : LANE_FALSE;
}

static void lower_branch(Builder *builder)
{
    LLVMValueRef at = builder->site;
    const unsigned ways = LLVMGetNumSuccessors(at);
    TracedWay *table = g_new0(TracedWay, ways + 1);
    for (unsigned i = 1; LLVMIsASwitchInst(at) && i < ways; i++)
        table[i] = (TracedWay){analyse_case_value(at, i), (char)(i <= 9 ? '0' + i : '+')};
    table[0].outcome =
        (char)(LLVMIsASwitchInst(at) ? LANE_DEFAULT : outcome_on_entering(LLVMGetSuccessor(at, 0)));
    if (LLVMIsABranchInst(at))
        table[1].outcome = outcome_on_entering(LLVMGetSuccessor(at, 1));
    emit_free(builder, (Op){run_trace_branch, .number = ways, .detail = table},
              operand_of(builder, 0));
}

static void lower_marker(Builder *builder, Marker marker)
{
    static Handler *const handlers[] = {[MARKER_DECLARES] = run_trace_declare,
                                        [MARKER_READS] = run_trace_read,
                                        [MARKER_ASSIGNS] = run_trace_assign};
    const GArray *parts = marker.value ? type_parts(builder, LLVMTypeOf(marker.value)) : NULL;
    emit_free(builder,
              (Op){handlers[marker.kind], .number = marker.variable,
                   .detail = parts ? parts->data : NULL},
              marker.value ? value_of(builder, marker.value) : NO_SCALARS);
}

bool lower_for_trace(Builder *builder)
{
    LLVMValueRef at = builder->site;
    lower_line(builder);
    if (line_of(at) && (LLVMIsASwitchInst(at) || (LLVMIsABranchInst(at) && !is_jump(at))))
        lower_branch(builder);
    const Marker marker = marker_of(at);
    if (marker.kind != MARKER_NONE)
        lower_marker(builder, marker);
    return marker.kind != MARKER_NONE;
}

void lower_traced_access(Builder *builder, Op op)
{
    const Access *access = op.writes ? op.writes : op.reads;
    if (!access->part_count && !access->is_atomic)
        return;
    const Value inputs = new_value(op.inputs + op.results);
    for (guint32 i = 0; i < inputs.count; i++)
        inputs.parts[i].id = op.operands[(op.results + i) % inputs.count];
    const TracedAccess detail = {access, op.detail};
    emit_free(builder,
              (Op){access->is_atomic ? run_trace_atomic : run_trace_access,
                   .detail = g_memdup2(&detail, sizeof detail)},
              inputs);
}
