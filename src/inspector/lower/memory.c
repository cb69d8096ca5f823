// The built-ins that take pointers: vload and vstore, copies, images and printf, and the markers.
#include "inspector/checks/aliasing.h"
#include "inspector/checks/undefined.h"
#include "inspector/lower/accesses.h"
#include "inspector/lower/calls.h"
#include "inspector/lower/conversions.h"
#include "inspector/machine/collectives.h"
#include "inspector/machine/images.h"
#include "inspector/machine/print.h"
#include "inspector/prepare/prepare.h"

#include <string.h>

#define TYPE_HALF ((ScalarType){16, true})

// The place of vector number `index` among those that the argument after it points to.
static Place vector_place(Builder *builder, const Call *call, unsigned index, ScalarType type,
                          guint32 count)
{
    const bool is_aligned = strstr(call->name, "a_half") != NULL;
    const guint32 size = (is_aligned && count == 3 ? 4 : count) * type.bits / 8;
    Place place = operand_place(builder, index + 1, is_aligned ? size : type.bits / 8U);
    place.address = offset_pointer(builder, place.address, scalar_operand(builder, index), size);
    return place;
}

static Value load_vector(Builder *builder, const Call *call)
{
    const ScalarType stored = strstr(call->name, "half") ? TYPE_HALF : call->type;
    g_autoptr(GArray) parts = row_of_parts(stored, call->components);
    const Value vector =
        load_parts(builder, vector_place(builder, call, 0, stored, call->components), parts);
    for (guint32 i = 0; i < vector.count; i++)
        vector.parts[i] = convert(builder, vector.parts[i], (Conversion){call->type});
    return vector;
}

static Value store_vector(Builder *builder, const Call *call)
{
    const Value given = operand_of(builder, 0), vector = new_value(given.count);
    const ScalarType stored = strstr(call->name, "half") ? TYPE_HALF : given.parts[0].type;
    for (guint32 i = 0; i < given.count; i++)
        vector.parts[i] =
            convert(builder, given.parts[i],
                    (Conversion){stored, .rounding = rounding_in_name(call->name, ROUND_NEAREST)});
    g_autoptr(GArray) parts = row_of_parts(stored, vector.count);
    store_parts(builder, vector_place(builder, call, 1, stored, vector.count), parts, vector);
    return NO_SCALARS;
}

static Value initialize_atomic(Builder *builder, const Call *call G_GNUC_UNUSED)
{
    const Value value = operand_of(builder, 1);
    g_autoptr(GArray) parts = row_of_parts(value.parts[0].type, 1);
    store_parts(builder, operand_place(builder, 0, value.parts[0].type.bits / 8U), parts, value);
    return NO_SCALARS;
}

// An intrinsic says how each of its pointers is aligned.
static Access *bytes_access(Builder *builder, AccessKind kind, unsigned index)
{
    return access_new(builder, kind, LLVMGetOperand(builder->site, index), 0,
                      argument_alignment(builder->site, index));
}

// The variant says whether there is a source.
static Value copy_or_fill(Builder *builder, const Call *call)
{
    emit(
        builder,
        (Op){call->variant ? run_copy : run_fill, .has_effect = true, .steps = 4 * STEPS_MEMORY,
             .number = g_str_has_prefix(call->name, "llvm.memcpy") != 0,
             .reads = call->variant ? bytes_access(builder, ACCESS_READ, 1) : NULL,
             .writes = bytes_access(builder, ACCESS_WRITE, 0)},
        NO_SCALARS,
        SCALARS(scalar_operand(builder, 0), scalar_operand(builder, 1), long_argument(builder, 2)));
    return NO_SCALARS;
}

static Value forget(Builder *builder, const Call *call G_GNUC_UNUSED)
{
    emit(builder, (Op){run_forget, .has_effect = true, .steps = STEPS_BY_LANE}, NO_SCALARS,
         operand_of(builder, 0));
    return operand_of(builder, 0);
}

static Value open_bit_fields(Builder *builder, const Call *call)
{
    const guint64 junk = 0xA5A5A5A5A5A5A5A5 & low_bits(call->type.bits);
    return value_from(emit_one(builder, (Op){run_bit_fields, .number = junk}, call->type,
                               operand_of(builder, 0)));
}

static Value assume(Builder *builder, const Call *call G_GNUC_UNUSED)
{
    emit(builder, (Op){run_assume, .has_effect = true}, NO_SCALARS, operand_of(builder, 0));
    return NO_SCALARS;
}

static Value enter_restrict(Builder *builder, const Call *call G_GNUC_UNUSED)
{
    guint number = 0;
    if (g_ptr_array_find(builder->kernel->restricts, builder->site, &number))
        emit(builder, (Op){run_enter_restrict, .has_effect = true, .number = number}, NO_SCALARS,
             NO_SCALARS);
    return operand_of(builder, 0);
}

static Scalar points_into(Builder *builder, Space space)
{
    return emit_one(builder, (Op){run_is_in_space, .steps = STEPS_BY_LANE, .number = space},
                    TYPE_BOOL, operand_of(builder, 0));
}

// The variant is the space.
static Value to_space(Builder *builder, const Call *call)
{
    return value_from(APPLY(builder, DO_SELECT, points_into(builder, (Space)call->variant),
                            scalar_operand(builder, 0), constant(builder, TYPE_LONG, 0)));
}

static Value fence_for(Builder *builder, const Call *call)
{
    return value_from(APPLY(builder, DO_SELECT, points_into(builder, SPACE_LOCAL),
                            constant(builder, call->type, FENCE_LOCAL),
                            constant(builder, call->type, FENCE_GLOBAL)));
}

static Value make_sampler(Builder *builder, const Call *call G_GNUC_UNUSED)
{
    return value_from(long_argument(builder, 0));
}

// The variant says whether it writes.
static Value access_image(Builder *builder, const Call *call)
{
    enum { CHANNELS = 4 };
    const bool writes = call->variant, is_sampled = !writes && call->argument_count > 2;
    const Value place = operand_of(builder, 1 + is_sampled),
                colour = operand_of(builder, call->argument_count - 1);
    if ((writes ? colour.count : call->components) != CHANNELS || call->argument_count > 3) {
        unsupported(builder, "this kind of image");
        return NO_SCALARS;
    }
    const ImageCall detail = {call->name, MIN(place.count, 3), !place.parts[0].type.is_float};
    Scalar inputs[2 + 3 + CHANNELS] = {scalar_operand(builder, 0),
                                       is_sampled ? scalar_operand(builder, 1)
                                                  : constant(builder, TYPE_LONG, 0)};
    memcpy(inputs + 2, place.parts, detail.dimensions * sizeof(Scalar));
    memcpy(inputs + 2 + detail.dimensions, colour.parts, writes * CHANNELS * sizeof(Scalar));
    const Access *access = access_new(builder, writes ? ACCESS_WRITE : ACCESS_READ,
                                      LLVMGetOperand(builder->site, 0), 0, 1);
    const Value result = new_scalars(builder, SCALAR_COMPUTED, LLVMTypeOf(builder->site));
    emit(builder,
         (Op){writes ? run_write_image : run_read_image, .has_effect = true, .steps = G_MAXUINT8,
              .detail = g_memdup2(&detail, sizeof detail), .reads = writes ? NULL : access,
              .writes = writes ? access : NULL},
         result, (Value){2 + detail.dimensions + writes * CHANNELS, inputs});
    return result;
}

// The variant is the first fact. get_image_dim gives several, and pads three with a 0.
static Value describe_image(Builder *builder, const Call *call)
{
    const Value result = new_value(call->components);
    for (guint32 i = 0; i < result.count; i++)
        result.parts[i] = i > IMAGE_DEPTH ? constant(builder, TYPE_INT, 0)
                                          : emit_one(builder,
                                                     (Op){run_image_fact, .steps = STEPS_BY_LANE,
                                                          .number = (guint32)call->variant + i},
                                                     TYPE_INT, operand_of(builder, 0));
    return result;
}

static Value print(Builder *builder, const Call *call)
{
    PrintedValue *values = g_new0(PrintedValue, call->argument_count);
    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(Scalar));
    for (unsigned i = 0; i < call->argument_count; i++) {
        const Value given = operand_of(builder, i);
        g_array_append_vals(inputs, given.parts, given.count);
        if (i > 0)
            values[i - 1] = (PrintedValue){given.parts[0].type, given.count};
    }
    emit(builder, (Op){run_print, .has_effect = true, .detail = values}, NO_SCALARS,
         (Value){inputs->len, &g_array_index(inputs, Scalar, 0)});
    return value_from(constant(builder, TYPE_INT, 0));
}

static Value nothing(Builder *builder G_GNUC_UNUSED, const Call *call G_GNUC_UNUSED)
{
    return NO_SCALARS;
}

const Builtin memory_builtins[] = {
    {"vload*", load_vector},
    {"vstore*", store_vector},
    {"atomic_init", initialize_atomic},
    {"llvm.memcpy llvm.memmove", copy_or_fill, NULL, true},
    {"llvm.memset", copy_or_fill, NULL, false},
    {FORGET_MARKER, forget},
    {BIT_FIELDS_MARKER, open_bit_fields},
    {RESTRICT_MARKER, enter_restrict},
    {"__to_global", to_space, NULL, SPACE_GLOBAL},
    {"__to_local", to_space, NULL, SPACE_LOCAL},
    {"__to_private", to_space, NULL, SPACE_PRIVATE},
    {"get_fence", fence_for},
    {"__translate_sampler_initializer", make_sampler},
    {"read_imagef read_imagei read_imageui", access_image, NULL, false},
    {"write_imagef write_imagei write_imageui", access_image, NULL, true},
    {"get_image_width get_image_dim", describe_image, NULL, IMAGE_WIDTH},
    {"get_image_height", describe_image, NULL, IMAGE_HEIGHT},
    {"get_image_depth", describe_image, NULL, IMAGE_DEPTH},
    {"get_image_channel_data_type", describe_image, NULL, IMAGE_DATA_TYPE},
    {"get_image_channel_order", describe_image, NULL, IMAGE_ORDER},
    {"printf", print},
    {"prefetch", nothing},
    {"llvm.assume", assume},
    {0},
};
