// Starts a set-up from the kernels' parameters and the user's settings.
#include "study/trial/setup.h"

#include "run/value.h"

#include <string.h>

guint64 extent_volume(const Extent *extent)
{
    return extent->size[0] * extent->size[1] * extent->size[2];
}

char *extent_text(const Extent *extent)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < extent->dimensions; i++)
        g_string_append_printf(text, "%s%lu", i ? "x" : "", extent->size[i]);
    return g_string_free(text, FALSE);
}

static bool extent_parse(const char *what, const char *text, Extent *extent, GError **error)
{
    enum { LARGEST = 1 << 20 };
    *extent = (Extent){.size = {1, 1, 1}};
    g_auto(GStrv) parts = g_strsplit_set(text ? text : "", "x,", -1);
    bool is_valid = !text || *text;
    for (char **part = parts; *part && is_valid; part++)
        is_valid = extent->dimensions < 3 &&
                   g_ascii_string_to_unsigned(*part, 10, 1, (guint64)LARGEST * 2,
                                              &extent->size[extent->dimensions++], NULL);
    return (is_valid && extent_volume(extent) > 0) ||
           fail(error, FAILURE_USAGE, "%s takes sizes from 1 to %d, as in 256 or 32x8, not \"%s\"",
                what, LARGEST * 2, text);
}

bool argument_is_integer(const Argument *argument)
{
    Type type;
    return argument->parameter.kind == TAKES_VALUE && type_parse(argument->parameter.type, &type) &&
           type.lanes == 1 && type.kind != NUMBER_FLOAT;
}

bool argument_is_buffer(const Argument *argument)
{
    return argument->parameter.kind == TAKES_BUFFER || argument->parameter.kind == TAKES_IMAGE;
}

bool argument_is_output(const Argument *argument)
{
    return argument_is_buffer(argument) && argument->parameter.uses & (USE_WRITTEN | USE_ATOMIC);
}

static int named_parameter(const char *setting, const KernelOutline *kernel)
{
    g_autofree char *name = g_strndup(setting, strcspn(setting, ":="));
    for (guint i = 0; i < MIN(kernel->parameter_count, MOST_PARAMETERS); i++)
        if (g_str_equal(kernel->parameters[i].name, name))
            return (int)i;
    return -1;
}

bool setting_fits(const char *setting, const KernelOutline *kernel)
{
    return named_parameter(setting, kernel) >= 0;
}

static bool set_value(Argument *argument, const char *text, GError **error)
{
    Type type;
    g_auto(GStrv) cells = g_strsplit(text, ",", -1);
    const bool is_known = type_parse(argument->parameter.type, &type);
    guint64 bits = 0;
    if (!*text || argument->parameter.kind == TAKES_SAMPLER)
        return fail(error, FAILURE_USAGE, "%s", *text ? "a sampler cannot be set" : "give a value");
    argument->value = g_strdup(text);
    argument->value_is_given = true;
    if (argument_is_buffer(argument)) {
        const guint64 count = g_strv_length(cells) / (is_known ? type.lanes : 1U);
        if (g_strv_length(cells) > 1 && is_known && !argument->size_is_given) {
            argument->extent = (Extent){1, {MAX(count, 1), 1, 1}};
            argument->size_is_given = true;
        }
        return true;
    }
    if (is_known && cells[1] && g_strv_length(cells) != type.lanes)
        return fail(error, FAILURE_USAGE, "%s takes %u value(s)", type_name(type), type.lanes);
    for (char **cell = cells; is_known && *cell; cell++)
        if (!value_parse(*cell, cell_type(type, 0), &bits, error))
            return false;
    argument->number = argument_is_integer(argument) ? (gint64)value_extend(bits, type) : 0;
    return true;
}

static bool apply_setting(Setup *setup, const char *setting, GError **error)
{
    Entrant *entrant = &setup->entrants[0];
    const int index = named_parameter(setting, entrant->kernel);
    if (index < 0)
        return true;
    const ParameterOutline *parameter = &entrant->kernel->parameters[index];
    const char *rest = setting + strlen(parameter->name), *equals = strchr(rest, '=');
    g_autofree char *size = *rest == ':' ? g_strndup(rest + 1, strcspn(rest + 1, "=")) : NULL;
    Extent extent;
    if (!extent_parse("a buffer", size, &extent, error))
        return false;
    if (parameter->kind == TAKES_LOCAL) {
        entrant->local_bytes[index] = extent_volume(&extent) * parameter->size;
        entrant->local_is_given[index] = true;
        return !equals ||
               fail(error, FAILURE_USAGE, "it takes only a size, as in %s:256", parameter->name);
    }
    Argument *argument = setup->arguments;
    for (int i = 0; i < index; i++)
        argument += entrant->kernel->parameters[i].kind != TAKES_LOCAL;
    if (size && !argument_is_buffer(argument))
        return fail(error, FAILURE_USAGE, "it is no buffer; write %s=VALUE", parameter->name);
    if (size) {
        argument->extent = extent;
        argument->size_is_given = true;
    }
    if (equals)
        g_clear_pointer(&argument->value, g_free);
    return !equals || set_value(argument, equals + 1, error);
}

static bool can_be_passed(const KernelOutline *kernel, GError **error)
{
    if (kernel->parameter_count > MOST_PARAMETERS)
        return fail(error, FAILURE_USAGE, "%s has more than %d parameters", kernel->name,
                    MOST_PARAMETERS);
    for (const ParameterOutline *parameter = kernel->parameters;
         parameter < kernel->parameters + kernel->parameter_count; parameter++)
        if (!*parameter->type && !(parameter->kind == TAKES_LOCAL && parameter->size))
            return fail(error, FAILURE_USAGE,
                        "cannot make values for `%s` of %s: its type must be made of numbers, with "
                        "no pointers, unions or bit fields in it",
                        parameter->name, kernel->name);
    return true;
}

// Arguments are numbered without the local pointers, which CUDA does not have.
static Parameters as_arguments(const KernelOutline *kernel, Parameters parameters)
{
    Parameters arguments = 0;
    for (guint i = 0, position = 0; i < kernel->parameter_count; i++)
        if (kernel->parameters[i].kind != TAKES_LOCAL)
            arguments |= (parameters >> i & 1) << position++;
    return arguments;
}

static bool add_entrant(Setup *setup, const KernelOutline *kernel, GError **error)
{
    if (!can_be_passed(kernel, error))
        return false;
    const bool is_first = setup->entrant_count == 0;
    Entrant *entrant = &setup->entrants[setup->entrant_count++];
    entrant->kernel = kernel;
    for (guint i = 0; i < 3 * MOST_GUARDS; i++) {
        const Guard *guard = &kernel->guards[i / MOST_GUARDS][i % MOST_GUARDS];
        entrant->guards[i / MOST_GUARDS][i % MOST_GUARDS] =
            (Guard){as_arguments(kernel, guard->limit), guard->is_of_groups};
    }
    guint count = 0;
    bool is_alike = true;
    for (guint i = 0; i < kernel->parameter_count; i++) {
        const ParameterOutline *own = &kernel->parameters[i];
        if (own->kind == TAKES_LOCAL)
            continue;
        ParameterOutline *shared = &setup->arguments[count++].parameter;
        if (is_first) {
            *shared = *own;
            shared->indexed_by = as_arguments(kernel, own->indexed_by);
        }
        shared->uses |= own->uses;
        is_alike &= shared->kind == own->kind &&
                    (g_str_equal(shared->type, own->type) || (*own->members && *shared->members));
    }
    setup->argument_count = is_first ? count : setup->argument_count;
    return (is_alike && count == setup->argument_count) ||
           fail(error, FAILURE_USAGE,
                "%s and %s cannot be compared; their parameters must have the same types, in the "
                "same order",
                setup->entrants[0].kernel->name, kernel->name);
}

static bool read_launch(Setup *setup, GError **error)
{
    if (!extent_parse("--global", setup->wishes->global, &setup->global, error) ||
        !extent_parse("--local", setup->wishes->local, &setup->local, error))
        return false;
    for (guint i = 0; i < 3 && setup->global.dimensions && setup->local.dimensions; i++)
        if (setup->global.size[i] % setup->local.size[i])
            return fail(error, FAILURE_USAGE,
                        "--global counts all work-items, so it must be a multiple of --local");
    return true;
}

Setup *setup_new(const KernelOutline *kernel, const KernelOutline *other, const Wishes *wishes,
                 GError **error)
{
    g_autoptr(Setup) setup = g_new0(Setup, 1);
    setup->wishes = wishes;
    if (!add_entrant(setup, kernel, error) || (other && !add_entrant(setup, other, error)) ||
        !read_launch(setup, error))
        return NULL;
    for (char **setting = wishes->settings; setting && *setting; setting++) {
        if (!apply_setting(setup, *setting, error)) {
            g_prefix_error(error, "%s: ", *setting);
            return NULL;
        }
    }
    return g_steal_pointer(&setup);
}

void setup_free(Setup *setup)
{
    for (guint i = 0; setup && i < setup->argument_count; i++) {
        g_free(setup->arguments[i].value);
        g_free(setup->arguments[i].count);
    }
    g_free(setup);
}
