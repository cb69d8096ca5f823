// Image calls whose result OpenCL leaves undefined. Oclgrind lets a pixel outside the image read as
// zero or land in the next row, obeys any sampler, and gives up on a call of the wrong type.
#include "worker/inspector/state.h"

#include <math.h>
#include <string.h>

// The bits of a sampler_t.
enum {
    SAMPLER_NORMALIZED = 0x1,
    SAMPLER_ADDRESSING = 0xE,
    SAMPLER_REPEAT = 0x6, // only mirrored repeat is greater
    SAMPLER_LINEAR = 0x20
};

typedef struct {
    LLVMValueRef call;
    const char *name;
    const PlanBuffer *image;
    guint64 sampler; // 0 when there is none
    SimValue place;
    bool by_integers;
} PixelAccess;

static const char *suffix_for(const PlanBuffer *image)
{
    if (image->normalized || image->type.kind == NUMBER_FLOAT)
        return "f";
    return image->type.kind == NUMBER_SIGNED ? "i" : "ui";
}

static bool check_type(const PixelAccess *access)
{
    const char *wanted = suffix_for(access->image);
    const char *used = strstr(access->name, "image") + strlen("image");
    if (g_str_equal(used, wanted))
        return true;
    g_autofree char *advice =
        g_strdup_printf("Use %.*s%s.", (int)(used - access->name), access->name, wanted);
    report(VERDICT_WRONG_OUTPUT, access->call, NULL, advice,
           "This call has no defined result: %s does not suit the %s%s pixels of `%s`.",
           access->name, access->image->normalized ? "normalized " : "",
           type_name(access->image->type), access->image->name);
    return false;
}

static const char *broken_sampler_rule(const PixelAccess *access)
{
    const bool normalized = access->sampler & SAMPLER_NORMALIZED;
    const bool linear = access->sampler & SAMPLER_LINEAR;
    if (access->by_integers && (normalized || linear))
        return "Integer coordinates need CLK_NORMALIZED_COORDS_FALSE and CLK_FILTER_NEAREST. "
               "Change the sampler, or give float coordinates.";
    if (!normalized && (access->sampler & SAMPLER_ADDRESSING) >= SAMPLER_REPEAT)
        return "A sampler that repeats needs CLK_NORMALIZED_COORDS_TRUE, and float coordinates "
               "in which the image spans 0 to 1.";
    return linear && !g_str_has_suffix(access->name, "f")
               ? "An image of integers needs CLK_FILTER_NEAREST."
               : NULL;
}

static bool check_sampler(const PixelAccess *access)
{
    const char *rule = broken_sampler_rule(access);
    if (rule)
        report(VERDICT_WRONG_OUTPUT, access->call, NULL, rule,
               "With this sampler, the call has no defined result; devices differ on it.");
    return !rule;
}

static bool check_bounds(const PixelAccess *access)
{
    if (access->sampler & SAMPLER_ADDRESSING)
        return true;
    for (unsigned axis = 0; axis < MIN(access->place.lanes, 3); axis++) {
        const double size = (double)access->image->image[axis];
        const double scale = access->sampler & SAMPLER_NORMALIZED ? size : 1;
        const double at = access->by_integers ? (double)lane_signed(access->place, axis)
                                              : floor(lane_float(access->place, axis) * scale);
        if (at >= 0 && at < size)
            continue;
        g_autofree char *who = describe_current_item();
        report(
            VERDICT_OUT_OF_BOUNDS, access->call, NULL,
            "Compare the coordinate with the image's size. A read can use a sampler that clamps.",
            "%s %s the pixel at %c = %.0f, but `%s` has %.0f along that axis.", who,
            access->name[0] == 'r' ? "reads" : "writes", "xyz"[axis], at, access -> image -> name,
            size);
        return false;
    }
    return true;
}

static bool check_pixel(LLVMValueRef call, const char *name, SimValue result G_GNUC_UNUSED)
{
    const bool sampled = name[0] == 'r' && LLVMGetNumArgOperands(call) == 3;
    LLVMValueRef place = LLVMGetOperand(call, sampled ? 2 : 1);
    LLVMTypeRef type = LLVMTypeOf(place);
    type = LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
    const PixelAccess access = {.call = call,
                                .name = name,
                                .image =
                                    memory_buffer_at(sim_image_address(LLVMGetOperand(call, 0))),
                                .sampler = sampled ? sim_sampler_bits(LLVMGetOperand(call, 1)) : 0,
                                .place = sim_operand(place),
                                .by_integers = LLVMGetTypeKind(type) == LLVMIntegerTypeKind};
    inspection.stopped |= !check_type(&access) || !check_sampler(&access) || !check_bounds(&access);
    return inspection.stopped;
}

void images_install(void)
{
    override_each("read_imagef read_imagei read_imageui write_imagef write_imagei write_imageui",
                  check_pixel);
}
