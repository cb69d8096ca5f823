// The built-ins that only CUDA's headers call. All its others are OpenCL C's.
#include "inspector/checks/report.h"
#include "inspector/lower/calls.h"
#include "inspector/lower/conversions.h"
#include "inspector/machine/warps.h"
#include "inspector/prepare/atomic.h"

#include <fenv.h>
#include <string.h>

// The detail is the finding.
static void run_stop(Machine *machine, const Op *op)
{
    const Finding *finding = op->detail;
    g_autofree char *who = describe_lane(machine, first_lane(machine->lanes));
    if (!machine->stopped)
        report(machine, finding->verdict, op->site, NULL, finding->advice, "%s %s", who,
               finding->message);
    machine->stopped = true;
}

// Its argument is the text of an assertion, or NULL for __trap.
static Value trap(Builder *builder, const Call *call)
{
    const char *condition =
        call->argument_count ? constant_text(LLVMGetOperand(builder->site, 0)) : NULL;
    Finding *finding =
        g_memdup2(&(Finding){VERDICT_CRASH, .message = "calls __trap."}, sizeof *finding);
    if (condition)
        g_snprintf(finding->message, sizeof finding->message, "fails the assertion `%s`.",
                   condition);
    emit(builder, (Op){run_stop, .has_effect = true, .detail = finding}, NO_SCALARS, NO_SCALARS);
    return NO_SCALARS;
}

// The variant says whether it is the end of a recursion.
static Value stop(Builder *builder, const Call *call)
{
    static const Finding findings[] = {
        {VERDICT_CRASH, .message = "calls through a pointer that points to no such function.",
         .advice = "Take the function's address in device code."},
        {VERDICT_UNSUPPORTED, .message = "recurses more deeply than the inspector can follow.",
         .advice = "Check that the recursion ends. If it does, write it as a loop: a GPU's stack "
                   "is small too."}};
    emit(builder, (Op){run_stop, .has_effect = true, .detail = &findings[call->variant]},
         NO_SCALARS, NO_SCALARS);
    return operand_of(builder, 0);
}

// The detail is the operation's own handler, and the number is the mode.
static void run_rounded(Machine *machine, const Op *op)
{
    const int usual = fegetround();
    fesetround((int)op->number);
    (*(Handler *const *)op->detail)(machine, op);
    fesetround(usual);
}

// The variant is the operation, and the name ends with the rounding.
static Scalar rounded(Builder *builder, const Call *call, const Scalar x[3])
{
    static const int modes[] = {[ROUND_NEAREST] = FE_TONEAREST,
                                [ROUND_TO_ZERO] = FE_TOWARDZERO,
                                [ROUND_UP] = FE_UPWARD,
                                [ROUND_DOWN] = FE_DOWNWARD};
    const OperationFacts *facts = &operations[call->variant];
    return emit_one(builder,
                    (Op){run_rounded, .rule = facts->rule, .steps = 2,
                         .number = (guint64)modes[rounding_in_name(call->name, ROUND_NEAREST)],
                         .detail = call->type.bits > 32 ? &facts->wide : &facts->narrow},
                    call->type, (Value){call->argument_count, (Scalar *)x});
}

static Scalar exact_root(Builder *builder, const Call *call G_GNUC_UNUSED, const Scalar x[3])
{
    return APPLY(builder, DO_SQRT, x[0]);
}

// The variant says whether it is the maximum. Equal numbers differ at most in the sign of a zero.
static Scalar signed_bound(Builder *builder, const Call *call, const Scalar x[3])
{
    return APPLY(builder, DO_SELECT, APPLY(builder, DO_FLOAT_EQUAL, x[0], x[1]),
                 APPLY(builder, call->variant ? DO_AND : DO_OR, x[0], x[1]),
                 APPLY(builder, call->variant ? DO_FLOAT_MAX : DO_FLOAT_MIN, x[0], x[1]));
}

#define REDUCTION(operation, is_signed) (WARP_REDUCE + 2 * (operation) + (is_signed))

const Builtin cuda_builtins[] = {
    {"trap llvm.trap", trap},
    {NO_FUNCTION_MARKER, stop, NULL, false},
    {TOO_DEEP_MARKER, stop, NULL, true},
    {"rounded_add_*", NULL, rounded, DO_FLOAT_ADD},
    {"rounded_multiply_*", NULL, rounded, DO_FLOAT_MULTIPLY},
    {"rounded_divide_*", NULL, rounded, DO_FLOAT_DIVIDE},
    {"rounded_sqrt_*", NULL, rounded, DO_SQRT},
    {"rounded_fma_*", NULL, rounded, DO_FMA},
    {"llvm.sqrt", NULL, exact_root},
    {"signed_fmin", NULL, signed_bound, false},
    {"signed_fmax", NULL, signed_bound, true},
    {"as_*", NULL, first_argument},
    {"warp_reduce_add", warp_call, NULL, REDUCTION(ATOMIC_ADD, false)},
    {"warp_reduce_min", warp_call, NULL, REDUCTION(ATOMIC_MIN, true)},
    {"warp_reduce_max", warp_call, NULL, REDUCTION(ATOMIC_MAX, true)},
    {"warp_reduce_umin", warp_call, NULL, REDUCTION(ATOMIC_MIN, false)},
    {"warp_reduce_umax", warp_call, NULL, REDUCTION(ATOMIC_MAX, false)},
    {"warp_reduce_and", warp_call, NULL, REDUCTION(ATOMIC_AND, false)},
    {"warp_reduce_or", warp_call, NULL, REDUCTION(ATOMIC_OR, false)},
    {"warp_reduce_xor", warp_call, NULL, REDUCTION(ATOMIC_XOR, false)},
    {0},
};
