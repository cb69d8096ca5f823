// The built-ins that only CUDA's headers call. All its others are OpenCL C's.
#include "inspector/checks/report.h"
#include "inspector/lower/calls.h"
#include "inspector/lower/conversions.h"
#include "inspector/machine/warps.h"
#include "inspector/prepare/atomic.h"

#include <fenv.h>
#include <string.h>

// The detail is the text of the condition, or NULL for __trap.
static void run_trap(Machine *machine, const Op *op)
{
    g_autofree char *who = describe_lane(machine, first_lane(machine->lanes));
    if (machine->stopped)
        return;
    if (op->detail)
        report(machine, VERDICT_CRASH, op->site, NULL, NULL, "%s fails the assertion `%s`.", who,
               (const char *)op->detail);
    else
        report(machine, VERDICT_CRASH, op->site, NULL, NULL, "%s calls __trap.", who);
    machine->stopped = true;
}

static Value trap(Builder *builder, const Call *call)
{
    const char *condition =
        call->argument_count ? constant_text(LLVMGetOperand(builder->site, 0)) : NULL;
    emit(builder, (Op){run_trap, .has_effect = true, .detail = condition}, NO_SCALARS, NO_SCALARS);
    return NO_SCALARS;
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

static Scalar same_bits(Builder *builder G_GNUC_UNUSED, const Call *call G_GNUC_UNUSED,
                        const Scalar x[3])
{
    return x[0];
}

#define REDUCTION(operation, is_signed) (WARP_REDUCE + 2 * (operation) + (is_signed))

const Builtin cuda_builtins[] = {
    {"trap llvm.trap", trap},
    {"rounded_add_*", NULL, rounded, DO_FLOAT_ADD},
    {"rounded_multiply_*", NULL, rounded, DO_FLOAT_MULTIPLY},
    {"rounded_divide_*", NULL, rounded, DO_FLOAT_DIVIDE},
    {"rounded_sqrt_*", NULL, rounded, DO_SQRT},
    {"rounded_fma_*", NULL, rounded, DO_FMA},
    {"llvm.sqrt", NULL, exact_root},
    {"as_*", NULL, same_bits},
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
