// Guesses the size of a work-group, the sizes of the data, and a launch that covers them.
#include "study/trial/setup.h"

#include <string.h>

enum { LARGEST_GROUP = 1024, FEW_GROUPS = 4, SIDE = 12, EVEN_SIDE = 16 };

static guint32 dimensions_of(const Setup *setup, const KernelOutline *kernel)
{
    const guint32 given = MAX(setup->global.dimensions, setup->local.dimensions);
    const guint32 required =
        kernel->required_group[2] > 1 ? 3 : 1 + (kernel->required_group[1] > 1);
    return given ? given : MAX(kernel->dimensions, required);
}

static guint64 power_of_two_within(guint64 number)
{
    return number ? (guint64)1 << (g_bit_storage(number) - 1) : 0;
}

static void add_group(GArray *groups, const Setup *setup, Extent group)
{
    for (guint i = 0; i < 3; i++) {
        group.size[i] = i < group.dimensions ? group.size[i] : 1;
        if (!group.size[i] || (setup->global.dimensions && setup->global.size[i] % group.size[i]))
            return;
    }
    for (guint i = 0; i < groups->len; i++)
        if (memcmp(g_array_index(groups, Extent, i).size, group.size, sizeof group.size) == 0)
            return;
    if (extent_volume(&group) <= LARGEST_GROUP)
        g_array_append_val(groups, group);
}

// A local array is as large as the group, or has a border, or holds two values for each work-item.
static void add_hinted_groups(GArray *groups, const Setup *setup, const KernelOutline *kernel)
{
    const guint32 dimensions = dimensions_of(setup, kernel);
    const guint32 *step = kernel->group_step, *array = kernel->local_array;
    const guint64 width = power_of_two_within(array[0]), height = power_of_two_within(array[1]);
    const guint64 cells = width * MAX(height, 1),
                  side = power_of_two_within(1U << g_bit_storage(cells / 2) / 2);
    add_group(groups, setup, (Extent){dimensions, {step[0], step[1], MAX(step[2], 1)}});
    if (dimensions == 3 && !kernel->uses_dimension[1])
        add_group(groups, setup, (Extent){3, {width, 1, height}});
    if (dimensions == 1) {
        // A small array has a cell for each warp, or is no tile at all.
        for (guint64 size = cells; size >= MAX(cells / 2, 32); size /= 2)
            add_group(groups, setup, (Extent){1, {size}});
        add_group(groups, setup, (Extent){1, {step[0] / 2 >= 32 ? step[0] / 2 : 0}});
        return;
    }
    add_group(groups, setup,
              (Extent){dimensions, {height ? width : side * !!cells, height ? height : side, 1}});
    add_group(groups, setup, (Extent){dimensions, {width, height / 4, 1}});
    add_group(groups, setup, (Extent){dimensions, {width / 4, height, 1}});
}

static GArray *groups_for(const Setup *setup, const KernelOutline *kernel, const Extent *usual)
{
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(Extent));
    const guint32 dimensions = dimensions_of(setup, kernel), *required = kernel->required_group;
    if (setup->local.dimensions)
        return g_array_append_vals(
            groups,
            &(Extent){dimensions,
                      {setup->local.size[0], setup->local.size[1], setup->local.size[2]}},
            1);
    if (required[0])
        return g_array_append_vals(
            groups, &(Extent){dimensions, {required[0], required[1], required[2]}}, 1);
    if (!kernel->uses_groups && (setup->global.dimensions || !kernel->dimensions))
        add_group(groups, setup, setup->global.dimensions ? setup->global : (Extent){1, {1}});
    if (groups->len > 0)
        return groups;
    add_hinted_groups(groups, setup, kernel);
    if (usual && usual->dimensions == dimensions)
        add_group(groups, setup, *usual);
    const guint64 side = dimensions == 1 ? 64 : dimensions == 2 ? 8 : 4;
    Extent plain = {dimensions, {side, side, side}};
    for (guint i = 0; i < 3 && !setup->global.dimensions; i++)
        plain.size[i] = kernel->uses_dimension[i] ? side : 1;
    for (guint i = 0; i < 3 && setup->global.dimensions; i++)
        while (setup->global.size[i] % plain.size[i])
            plain.size[i]--;
    add_group(groups, setup, plain);
    // These are what most courses use, and a kernel may count on them without a sign.
    if (dimensions < 3)
        add_group(groups, setup, (Extent){dimensions, {dimensions == 1 ? 256 : 16, 16}});
    return groups;
}

GArray *likely_groups(const Setup *setup)
{
    g_autoptr(GArray) others =
        groups_for(setup, setup->entrants[setup->entrant_count - 1].kernel, NULL);
    return groups_for(setup, setup->entrants[0].kernel, &g_array_index(others, Extent, 0));
}

static Parameters sizes_of(const Setup *setup)
{
    Parameters sizes = 0;
    for (guint i = 0; i < setup->argument_count; i++)
        sizes |= (Parameters)setup->arguments[i].is_size << i;
    return sizes;
}

// A size that the kernel never looks at is most often one whose guard has been forgotten.
static Parameters unused_size(const Setup *setup, const Entrant *entrant)
{
    for (guint i = 0, position = 0; i < entrant->kernel->parameter_count; i++) {
        const ParameterOutline *parameter = &entrant->kernel->parameters[i];
        if (parameter->kind != TAKES_LOCAL && setup->arguments[position++].is_size &&
            !parameter->uses && sizes_of(setup) == (Parameters)1 << (position - 1))
            return sizes_of(setup);
    }
    return 0;
}

static void find_limits(const Setup *setup, Entrant *entrant)
{
    for (guint i = 0; i < entrant->local.dimensions; i++) {
        for (guint j = 0; j < MOST_GUARDS && !entrant->limits[i]; j++) {
            entrant->limits[i] = entrant->guards[i][j].limit & sizes_of(setup);
            entrant->by_group[i] = entrant->limits[i] && entrant->guards[i][j].is_of_groups;
        }
    }
    if (entrant->local.dimensions == 1 && !entrant->limits[0] && entrant->kernel->uses_groups)
        entrant->limits[0] = unused_size(setup, entrant);
}

static void set_size(Argument *argument, guint64 number)
{
    if (!argument->is_size || argument->value)
        return;
    Type type;
    type_parse(argument->parameter.type, &type);
    argument->number = (gint64)(type.bytes == 1 ? MIN(number, G_MAXINT8) : number);
    argument->value = g_strdup_printf("%ld", argument->number);
}

// What the user has said of a buffer or of the launch says how large the data is. Or it is 0.
static guint64 given_size(const Setup *setup, const Entrant *entrant, guint dimension)
{
    for (guint i = 0; i < setup->argument_count; i++) {
        const Argument *buffer = &setup->arguments[i];
        if (buffer->size_is_given && !entrant->by_group[dimension] &&
            buffer->extent.dimensions == entrant->local.dimensions)
            return buffer->extent.size[dimension];
    }
    if (!setup->global.dimensions)
        return 0;
    return setup->global.size[dimension] /
           (entrant->by_group[dimension] ? entrant->local.size[dimension] : 1);
}

static guint64 main_size(const Setup *setup, guint dimension, bool is_ragged)
{
    const Entrant *entrant = &setup->entrants[0];
    const guint64 *local = entrant->local.size, given = given_size(setup, entrant, dimension);
    if (given || !entrant->kernel->uses_groups)
        return given ? given : entrant->kernel->dimensions ? local[dimension] : SIDE;
    if (!is_ragged)
        return 2 * MAX(local[0], local[1]);
    const guint64 step = MAX(local[dimension], 4);
    return dimension == 0 ? step * 25 / 16 : step + step / 4;
}

static void guess_guarded_sizes(Setup *setup, const Entrant *entrant, bool is_ragged)
{
    for (guint i = 0; i < entrant->local.dimensions; i++) {
        const Parameters limit = entrant->limits[i];
        const bool is_product = (limit & (limit - 1)) != 0;
        guint64 side = SIDE;
        for (guint j = 0; j < setup->argument_count; j++) {
            if (!(limit >> j & 1))
                continue;
            if (is_product)
                set_size(&setup->arguments[j], is_ragged ? side : EVEN_SIDE);
            else
                set_size(&setup->arguments[j],
                         entrant->by_group[i] && !given_size(setup, entrant, i)
                             ? FEW_GROUPS
                             : main_size(setup, i, is_ragged));
            side = MAX(side - 2, 2);
        }
    }
}

// Sizes that no guard names. A row's pitch must be no less than any width.
static void guess_other_sizes(Setup *setup, bool is_ragged)
{
    const Entrant *entrant = &setup->entrants[0];
    const bool has_main = entrant->limits[0] && !entrant->by_group[0];
    const guint64 usual = !is_ragged || !has_main          ? main_size(setup, 0, is_ragged)
                          : entrant->local.dimensions == 1 ? SIDE + 2
                                                           : entrant->local.size[0] + 3;
    guint64 largest = usual;
    for (guint i = 0; i < setup->argument_count; i++)
        if (setup->arguments[i].is_size && setup->arguments[i].number > 0)
            largest = MAX(largest, (guint64)setup->arguments[i].number);
    for (guint i = 0; i < setup->argument_count; i++) {
        const char *name = setup->arguments[i].parameter.name;
        const bool is_pitch =
            g_regex_match_simple("pitch|stride|^ld.?$", name, G_REGEX_CASELESS, 0);
        const bool is_height =
            entrant->local.dimensions > 1 && given_size(setup, entrant, 1) &&
            g_regex_match_simple("height|rows|^(h|ny)$", name, G_REGEX_CASELESS, 0);
        set_size(&setup->arguments[i], is_height   ? given_size(setup, entrant, 1)
                                       : !is_pitch ? usual
                                       : entrant->local.dimensions > 1 ? largest
                                                                       : 2);
    }
}

// Without a guard the launch must fit the data exactly, so a size that has been set says how large.
static guint64 unguarded_items(const Setup *setup, guint dimension)
{
    const Entrant *entrant = &setup->entrants[0];
    guint64 items = main_size(setup, dimension, false);
    for (guint i = 0, seen = 0; i < setup->argument_count && seen <= dimension; i++) {
        const Argument *size = &setup->arguments[i];
        if (size->is_size && size->value_is_given && size->number > 0 && !entrant->limits[0] &&
            !given_size(setup, entrant, dimension)) {
            items = (guint64)size->number;
            seen++;
        }
    }
    return items;
}

static void cover(const Setup *setup, Entrant *entrant)
{
    const Entrant *first = &setup->entrants[0];
    entrant->global = entrant->local;
    for (guint i = 0; i < entrant->local.dimensions && entrant->kernel->uses_groups; i++) {
        const guint64 local = entrant->local.size[i];
        guint64 items = entrant->by_group[i] ? local : 1;
        for (guint j = 0; j < setup->argument_count; j++)
            if (entrant->limits[i] >> j & 1)
                items =
                    MIN(items * (guint64)CLAMP(setup->arguments[j].number, 1, G_MAXINT), G_MAXINT);
        if (!entrant->limits[i] && entrant->kernel->uses_dimension[i])
            items = entrant == first ? unguarded_items(setup, i) : first->global.size[i];
        entrant->global.size[i] = (items + local - 1) / local * local;
    }
    if (setup->global.dimensions)
        memcpy(entrant->global.size, setup->global.size, sizeof entrant->global.size);
    for (guint i = 0; i < entrant->kernel->parameter_count; i++)
        if (!entrant->local_is_given[i])
            entrant->local_bytes[i] =
                extent_volume(&entrant->local) * entrant->kernel->parameters[i].size;
}

static void guess_images(Setup *setup)
{
    const Entrant *entrant = &setup->entrants[0];
    for (Argument *image = setup->arguments; image < setup->arguments + setup->argument_count;
         image++) {
        if (image->parameter.kind != TAKES_IMAGE || image->size_is_given)
            continue;
        image->extent = (Extent){image->parameter.image_dimensions, {1, 1, 1}};
        for (guint i = 0; i < image->extent.dimensions; i++) {
            const gint limit = g_bit_nth_lsf(entrant->limits[i], -1);
            image->extent.size[i] = limit >= 0 ? (guint64)MAX(setup->arguments[limit].number, 1)
                                    : i < entrant->global.dimensions ? entrant->global.size[i]
                                                                     : FEW_GROUPS;
        }
    }
}

bool guess_launch(Setup *setup, const Extent *group, bool is_ragged)
{
    Entrant *const first = setup->entrants, *const end = first + setup->entrant_count;
    bool is_guarded = true;
    for (Entrant *entrant = first; entrant < end; entrant++) {
        g_autoptr(GArray) own = groups_for(setup, entrant->kernel, group);
        entrant->local = entrant == first ? *group : g_array_index(own, Extent, 0);
        find_limits(setup, entrant);
        for (guint i = 0; i < entrant->local.dimensions; i++)
            is_guarded &= entrant->limits[i] || (i < entrant->local.dimensions - 1 &&
                                                 !entrant->kernel->uses_dimension[i]);
    }
    for (const Entrant *entrant = first; entrant < end; entrant++)
        guess_guarded_sizes(setup, entrant, is_ragged);
    guess_other_sizes(setup, is_ragged);
    for (Entrant *entrant = first; entrant < end; entrant++)
        cover(setup, entrant);
    guess_images(setup);
    return is_guarded || !is_ragged;
}
