#include "inspector/machine/precision.h"

#include "compile/ir.h"
#include "inspector/checks/undefined.h"
#include "inspector/machine/functions.h"

#include <math.h>
#include <string.h>

// 1 to err away from zero, -1 towards it, and 0 to be exact.
static int direction_of(const Request *request, const Inexact *inexact)
{
    const guint32 number = request->errs_everywhere ? inexact->number : inexact->cut_number;
    const int alternating = number % 2 ? 1 : -1;
    const int directions[PRECISION_COUNT] = {[PRECISION_LOW] = -1,
                                             [PRECISION_HIGH] = 1,
                                             [PRECISION_LOW_HIGH] = -alternating,
                                             [PRECISION_HIGH_LOW] = alternating};
    return number ? directions[request->precision] : 0;
}

// The standard fixes the results 0, 1 and infinity, and every device halves exactly.
static bool is_exact(const Inexact *inexact, double result, double divisor)
{
    return !isnormal(result) ||
           (inexact->divides ? fabs(frexp(divisor, &(int){0})) == 0.5 : fabs(result) == 1);
}

void run_inexact(Machine *machine, const Op *op)
{
    const Inexact *inexact = op->detail;
    const Register *in = input_of(machine, op, 0),
                   *divisor = input_of(machine, op, op->inputs - 1U);
    Register *out = result_of(machine, op, 0);
    *out = *in;
    const int direction = direction_of(machine->request, inexact);
    const ScalarType type = {op->is_wide ? 64 : 32, true};
    FOR_EACH_LANE (lane, direction ? machine->lanes : 0) {
        const guint64 bits = lane_get(in, lane, op->is_wide);
        if (is_exact(inexact, real_from_bits(bits, type),
                     real_from_bits(lane_get(divisor, lane, op->is_wide), type)))
            continue;
        const guint64 erring = direction > 0 ? bits + inexact->ulps : bits - inexact->ulps;
        if (isfinite(real_from_bits(erring, type)))
            lane_set(out, lane, op->is_wide, erring);
        if (machine->facts->inexact_line)
            continue;
        machine->facts->inexact_line = line_of(op->site);
        g_strlcpy(machine->facts->inexact_name, inexact->name, sizeof machine->facts->inexact_name);
    }
}

void run_note_cut(Machine *machine, const Op *op)
{
    const Register *whole = input_of(machine, op, 0);
    const guint64 first = item_identity(machine, machine->warp->first);
    guint64 sum = 0;
    FOR_EACH_LANE (lane, machine->lanes)
        sum += hash_mix((first + lane) << 32, lane_get(whole, lane, op->is_wide));
    machine->facts->conversions += sum;
}
