#include "inspector/machine/images.h"

#include "inspector/checks/counts.h"
#include "inspector/checks/report.h"
#include "inspector/checks/undefined.h"
#include "inspector/machine/functions.h"

#include <math.h>
#include <string.h>

// The bits of a sampler_t. The addressing modes are those of Addressing, times 2.
enum {
    SAMPLER_NORMALIZED = 0x1,
    SAMPLER_ADDRESSING = 0xE,
    SAMPLER_NEAREST = 0x10,
    SAMPLER_LINEAR = 0x20
};
enum { CHANNELS = 4, FIRST_COORDINATE = 2 };

guint64 sampler_bits(const PlanArg *arg)
{
    return arg->normalized | 2U * arg->addressing |
           (arg->linear ? SAMPLER_LINEAR : SAMPLER_NEAREST);
}

// One lane's call.
typedef struct {
    const Op *op;
    const ImageCall *call;
    unsigned lane;
    Target target;
    const PlanBuffer *image;
    bool normalized, linear;
    Addressing addressing;
    float place[3];
} PixelAccess;

static const char *suffix_for(const PlanBuffer *image)
{
    if (image->normalized || image->type.kind == NUMBER_FLOAT)
        return "f";
    return image->type.kind == NUMBER_SIGNED ? "i" : "ui";
}

static bool check_type(Machine *machine, const PixelAccess *access)
{
    const char *name = access->call->name, *wanted = suffix_for(access->image);
    const char *used = strstr(name, "image") + strlen("image");
    if (g_str_equal(used, wanted))
        return true;
    g_autofree char *advice = g_strdup_printf("Use %.*s%s.", (int)(used - name), name, wanted);
    report(machine, VERDICT_WRONG_OUTPUT, access->op->site, NULL, advice,
           "This call has no defined result: %s does not suit the %s%s pixels of `%s`.", name,
           access->image->normalized ? "normalized " : "", type_name(access->image->type),
           access->image->name);
    return false;
}

static bool check_sampler(Machine *machine, const PixelAccess *access)
{
    const char *rule = NULL;
    if (access->call->by_integers && (access->normalized || access->linear))
        rule = "Integer coordinates need CLK_NORMALIZED_COORDS_FALSE and CLK_FILTER_NEAREST. "
               "Change the sampler, or give float coordinates.";
    else if (!access->normalized && access->addressing >= ADDRESS_REPEAT)
        rule = "A sampler that repeats needs CLK_NORMALIZED_COORDS_TRUE, and float coordinates "
               "in which the image spans 0 to 1.";
    else if (access->linear && *suffix_for(access->image) != 'f')
        rule = "An image of integers needs CLK_FILTER_NEAREST.";
    if (rule)
        report(machine, VERDICT_WRONG_OUTPUT, access->op->site, NULL, rule,
               "With this sampler, the call has no defined result; devices differ on it.");
    return !rule;
}

static bool check_bounds(Machine *machine, const PixelAccess *access)
{
    for (unsigned axis = 0; access->addressing == ADDRESS_NONE && axis < access->call->dimensions;
         axis++) {
        const double at = floor((double)access->place[axis]),
                     size = (double)access->image->image[axis];
        if (at >= 0 && at < size)
            continue;
        g_autofree char *who = describe_lane(machine, access->lane);
        const char *name = access->image->name;
        report(
            machine, VERDICT_OUT_OF_BOUNDS, access->op->site, NULL,
            "Compare the coordinate with the image's size. A read can use a sampler that clamps.",
            "%s %s the pixel at %c = %.0f, but `%s` has %.0f along that axis.", who,
            access->op->reads ? "reads" : "writes", 'x' + axis, at, name, size);
        return false;
    }
    return true;
}

// In pixels.
static float coordinate(const PixelAccess *access, const Register *given, unsigned axis)
{
    float at =
        access->call->by_integers ? (float)given->i32[access->lane] : given->f32[access->lane];
    if (access->addressing == ADDRESS_REPEAT)
        at -= floorf(at);
    if (access->addressing == ADDRESS_MIRRORED_REPEAT)
        at = fabsf(at - 2 * rintf(at / 2));
    return access->normalized ? at * (float)access->image->image[axis] : at;
}

static Region *image_region(Machine *machine, const Op *op, unsigned lane)
{
    Region *region = memory_region(machine, region_number(input_of(machine, op, 0)->u64[lane]));
    return region && region->buffer && region->buffer->image[0] ? region : NULL;
}

static bool begin_access(Machine *machine, const Op *op, unsigned lane, PixelAccess *access)
{
    Region *region = image_region(machine, op, lane);
    const guint64 sampler = input_of(machine, op, 1)->u64[lane];
    *access = (PixelAccess){op,
                            op->detail,
                            lane,
                            {op->reads ? op->reads : op->writes, region, 1U << lane},
                            region ? region->buffer : NULL,
                            sampler & SAMPLER_NORMALIZED,
                            sampler & SAMPLER_LINEAR,
                            (Addressing)((sampler & SAMPLER_ADDRESSING) / 2)};
    bool is_defined = region != NULL;
    for (unsigned i = 0; i < FIRST_COORDINATE + access->call->dimensions; i++) {
        const Register *given = input_of(machine, op, i);
        undefined_require(machine, given, 1U << lane, op->site, "an index depends on that value");
        is_defined &= !origin_in_lane(given, lane);
        if (is_defined && i >= FIRST_COORDINATE)
            access->place[i - FIRST_COORDINATE] = coordinate(access, given, i - FIRST_COORDINATE);
    }
    if (is_defined && check_type(machine, access) && check_sampler(machine, access) &&
        check_bounds(machine, access)) {
        counts_access(machine, &access->target);
        return true;
    }
    machine->stopped |= machine->findings->len > 0;
    return false;
}

// Aims the target at a pixel. False when it is in the border round the image.
static bool find_pixel(PixelAccess *access, const float whole[3])
{
    guint64 index = 0;
    for (unsigned axis = access->call->dimensions; axis-- > 0;) {
        const gint64 size = (gint64)access->image->image[axis];
        gint64 at = (gint64)fmaxf(fminf(whole[axis], (float)size + 1), -1);
        if (access->addressing == ADDRESS_CLAMP && (at < 0 || at >= size))
            return false;
        at = access->addressing == ADDRESS_REPEAT ? (at + size) % size : CLAMP(at, 0, size - 1);
        index = index * (guint64)size + (guint64)at;
    }
    access->target.offsets[access->lane] = (guint32)(index * type_size(access->image->type));
    return true;
}

static Part channel_part(const PlanBuffer *image, unsigned channel)
{
    return (Part){channel * image->type.bytes,
                  {(guint8)(8 * image->type.bytes), image->type.kind == NUMBER_FLOAT}};
}

static double largest_value(const PlanBuffer *image)
{
    return (double)low_bits(8U * image->type.bytes - (image->type.kind == NUMBER_SIGNED));
}

static double read_channel(Machine *machine, const PixelAccess *access, unsigned channel,
                           guint8 *origin)
{
    const PlanBuffer *image = access->image;
    const Part part = channel_part(image, channel);
    Register loaded;
    loaded.undefined = 0;
    memory_read(machine, &access->target, part, &loaded);
    *origin = *origin ? *origin : origin_in_lane(&loaded, access->lane);
    const guint32 bits = loaded.u32[access->lane];
    if (part.type.is_float)
        return real_from_bits(bits, part.type);
    const double whole =
        image->type.kind == NUMBER_SIGNED ? (double)sign_extend(bits, part.type.bits) : bits;
    return image->normalized ? (double)(float)fmax(whole / largest_value(image), -1) : whole;
}

static void read_pixel(Machine *machine, PixelAccess *access)
{
    double colour[CHANNELS] = {0};
    guint8 origins[CHANNELS] = {0};
    const unsigned dimensions = access->call->dimensions, channels = access->image->type.lanes;
    for (unsigned corner = 0; corner < (access->linear ? 1U << dimensions : 1); corner++) {
        float whole[3] = {0};
        double weight = 1;
        for (unsigned axis = 0; axis < dimensions; axis++) {
            const float at = access->place[axis] - (access->linear ? 0.5F : 0),
                        far = (float)(corner >> axis & 1);
            whole[axis] = floorf(at) + far;
            weight *= access->linear ? (double)fabsf(1 - far - (at - floorf(at))) : 1;
        }
        for (unsigned i = 0; i < channels && weight != 0 && find_pixel(access, whole); i++)
            colour[i] += weight * read_channel(machine, access, i, &origins[i]);
    }
    colour[CHANNELS - 1] = channels == CHANNELS ? colour[CHANNELS - 1] : 1;
    for (unsigned i = 0; i < CHANNELS; i++) {
        Register *result = result_of(machine, access->op, i);
        if (*suffix_for(access->image) == 'f')
            result->f32[access->lane] = (float)colour[i];
        else
            result->u32[access->lane] = (guint32)(gint64)colour[i];
        origin_set(result, access->lane, origins[i]);
    }
}

void run_read_image(Machine *machine, const Op *op)
{
    for (unsigned i = 0; i < CHANNELS; i++)
        *result_of(machine, op, i) = (Register){0};
    PixelAccess access;
    FOR_EACH_LANE (lane, machine->lanes)
        if (!machine->stopped && begin_access(machine, op, lane, &access))
            read_pixel(machine, &access);
}

static guint32 encode_channel(const PlanBuffer *image, const Register *given, unsigned lane)
{
    const ScalarType type = channel_part(image, 0).type;
    if (type.is_float)
        return (guint32)real_to_bits(given->f32[lane], type, ROUND_NEAREST);
    const double largest = largest_value(image);
    const bool is_signed = image->type.kind == NUMBER_SIGNED;
    double value = is_signed ? (double)given->i32[lane] : given->u32[lane];
    if (image->normalized)
        value = isnan(given->f32[lane]) ? 0 : (double)roundevenf(given->f32[lane] * (float)largest);
    const double lowest = is_signed ? -largest - 1 : 0;
    return (guint32)((guint64)(gint64)CLAMP(value, lowest, largest) & low_bits(type.bits));
}

void run_write_image(Machine *machine, const Op *op)
{
    PixelAccess access;
    Register encoded = {0};
    FOR_EACH_LANE (lane, machine->lanes) {
        if (machine->stopped || !begin_access(machine, op, lane, &access))
            continue;
        find_pixel(&access, access.place);
        for (unsigned i = 0; i < access.image->type.lanes; i++) {
            const Register *given = input_of(machine, op, op->inputs - CHANNELS + i);
            encoded.u32[lane] = encode_channel(access.image, given, lane);
            origin_set(&encoded, lane, origin_in_lane(given, lane));
            memory_write(machine, &access.target, channel_part(access.image, i), &encoded);
        }
    }
}

// The values of OpenCL's CLK_ constants.
static guint64 image_fact(const PlanBuffer *image, ImageFact fact)
{
    enum { R = 0x10B0, RGBA = 0x10B5, SNORM_8 = 0x10D0, UNORM_8 = 0x10D2, SIGNED_8 = 0x10D7 };
    enum { UNSIGNED_8 = 0x10DA, HALF = 0x10DD };
    static const guint64 narrowest[][2] = {[NUMBER_SIGNED] = {SIGNED_8, SNORM_8},
                                           [NUMBER_UNSIGNED] = {UNSIGNED_8, UNORM_8},
                                           [NUMBER_FLOAT] = {HALF - 1, HALF - 1}};
    if (fact == IMAGE_ORDER)
        return image->type.lanes == CHANNELS ? RGBA : R;
    return fact == IMAGE_DATA_TYPE
               ? narrowest[image->type.kind][image->normalized] + image->type.bytes / 2U
               : image->image[fact];
}

void run_image_fact(Machine *machine, const Op *op)
{
    Register *result = result_of(machine, op, 0);
    FOR_EACH_LANE (lane, machine->lanes) {
        const Region *region = image_region(machine, op, lane);
        result->u32[lane] = region ? (guint32)image_fact(region->buffer, (ImageFact)op->number) : 0;
    }
    undefined_follow(machine, op, result, input_of(machine, op, 0)->undefined);
}
