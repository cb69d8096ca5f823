// Powers that are cut to integers. A CPU's pow(2, k) is exact, but a GPU's may fall just short, as
// NVIDIA's does, and the integer is then one too small.
#include "worker/inspector/state.h"

#include <math.h>
#include <string.h>

static bool is_power(const char *name)
{
    static const char *const names[] = {"pow", "powr", "native_powr", "half_powr", NULL};
    return g_strv_contains(names, name);
}

static bool truncates(LLVMValueRef at)
{
    const char *name = builtin_name(at);
    return LLVMIsAFPToSIInst(at) || LLVMIsAFPToUIInst(at) ||
           (g_str_has_prefix(name, "convert_") && !strstr(name, "float") &&
            !strstr(name, "double"));
}

guint32 powers_truncated_line(const GPtrArray *instructions)
{
    guint32 line = 0;
    bool any_truncates = false;
    for (guint i = instructions->len; i-- > 0;) {
        LLVMValueRef at = instructions->pdata[i];
        line = is_power(builtin_name(at)) ? line_of(at) : line;
        any_truncates |= truncates(at);
    }
    return any_truncates ? line : 0;
}

void powers_lower(LLVMValueRef call, SimValue result)
{
    for (unsigned lane = 0; is_power(builtin_name(call)) && lane < result.lanes; lane++) {
        inspection.facts->conversions = 1;
        inspection.facts->inexact_line = line_of(call);
        g_strlcpy(inspection.facts->inexact_name, "pow", sizeof inspection.facts->inexact_name);
        const double power = lane_float(result, lane);
        // The standard makes 0, 1 and infinity exact. One less in the bits is one ulp nearer 0.
        if (isfinite(power) && power != 0 && fabs(power) != 1)
            lane_set(result, lane, lane_unsigned(result, lane) - 1);
    }
}
