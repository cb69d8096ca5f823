// Writes a set-up as the definition of a code exercise.
#include "study/trial/setup.h"

#include <string.h>

// As a number where JSON has one like it.
static void add_number(cJSON *parent, const char *name, const char *text)
{
    const bool is_plain = g_regex_match_simple("^-?(0|[1-9]\\d{0,14})(\\.\\d+)?\\z", text, 0, 0);
    cJSON *item = is_plain ? cJSON_CreateRaw(text) : cJSON_CreateString(text);
    if (name)
        cJSON_AddItemToObject(parent, name, item);
    else
        cJSON_AddItemToArray(parent, item);
}

static void add_list(cJSON *parent, const char *name, const char *text, const char *separator)
{
    g_auto(GStrv) parts = g_strsplit(text, separator, -1);
    cJSON *list = cJSON_AddArrayToObject(parent, name);
    for (char **part = parts; *part; part++)
        add_number(list, NULL, g_strstrip(*part));
}

static void add_extent(cJSON *parent, const char *name, const Extent *extent)
{
    g_autofree char *text = extent_text(extent);
    add_list(parent, name, text, "x");
}

static void add_start(cJSON *buffer, const char *start)
{
    const bool is_sorted = g_str_has_prefix(start, "sorted");
    const char *rest = !is_sorted                ? start
                       : start[strlen("sorted")] ? start + strlen("sorted:")
                                                 : "0..99";
    if (strstr(rest, ".."))
        add_list(buffer, "random", rest, "..");
    else if (g_regex_match_simple("\\bi\\b", rest, 0, 0))
        json_add_text(buffer, "formula", rest);
    else if (strchr(rest, ','))
        add_list(buffer, "values", rest, ",");
    else if (!g_str_equal(rest, "unwritten"))
        add_number(buffer, "fill", rest);
    if (is_sorted)
        cJSON_AddTrueToObject(buffer, "sorted");
}

static void add_role(cJSON *buffer, const Setup *setup, const ParameterOutline *parameter)
{
    cJSON_AddTrueToObject(buffer, "output");
    if (setup->any_order)
        json_add_text(buffer, "order", "any");
    if (!g_regex_match_simple("\\b(half|float|double)",
                              *parameter->members ? parameter->members : parameter->type, 0, 0))
        return;
    cJSON *tolerance = cJSON_AddObjectToObject(buffer, "tolerance");
    const char *allowed = g_str_has_prefix(parameter->type, "half") ? "0.01" : "0.0001";
    add_number(tolerance, "abs", allowed);
    add_number(tolerance, "rel", allowed);
}

static void add_buffer(cJSON *buffers, const Setup *setup, const Argument *argument)
{
    const ParameterOutline *parameter = &argument->parameter;
    cJSON *buffer = cJSON_AddObjectToObject(buffers, parameter->name);
    json_add_text(buffer, "type", parameter->type);
    if (parameter->kind == TAKES_IMAGE)
        add_extent(buffer, "image", &argument->extent);
    else if (argument->count)
        add_number(buffer, "count", argument->count);
    else
        json_add_integer(buffer, "count", extent_volume(&argument->extent));
    if (parameter->kind == TAKES_BUFFER && argument->extent.dimensions > 1)
        json_add_integer(buffer, "width", argument->extent.size[0]);
    add_start(buffer, argument->value);
    if (argument_is_output(argument))
        add_role(buffer, setup, parameter);
}

static bool is_param(const Argument *argument)
{
    return argument_is_integer(argument) && argument->number >= 0;
}

static void add_arg(cJSON *args, const Argument *argument)
{
    const ParameterOutline *parameter = &argument->parameter;
    if (argument_is_buffer(argument))
        json_add_text(args, NULL, parameter->name);
    else if (parameter->kind == TAKES_SAMPLER)
        cJSON_AddObjectToObject(json_append_object(args), "sampler");
    else if (is_param(argument))
        json_add_text(json_append_object(args), parameter->type, parameter->name);
    else if (strchr(argument->value, ','))
        add_list(json_append_object(args), parameter->type, argument->value, ",");
    else
        add_number(json_append_object(args), parameter->type, argument->value);
}

// A launch that covers some sizes says so, and then follows them when an author changes one.
static void add_global(cJSON *launch, const Setup *setup, const Entrant *entrant)
{
    cJSON *global = cJSON_AddArrayToObject(launch, "global");
    for (guint i = 0; i < entrant->global.dimensions; i++) {
        g_autoptr(GString) product = g_string_new(NULL);
        for (guint j = 0; j < setup->argument_count && !setup->global.dimensions; j++)
            if (entrant->limits[i] >> j & 1 && setup->arguments[j].number > 0)
                g_string_append_printf(product, "%s%s", product->len ? " * " : "",
                                       setup->arguments[j].parameter.name);
        g_autofree char *size =
            !product->len ? g_strdup_printf("%lu", entrant->global.size[i])
                          : g_strdup_printf(entrant->by_group[i] ? "%s * %lu" : "round_up(%s, %lu)",
                                            product->str, entrant->local.size[i]);
        add_number(global, NULL, size);
    }
}

static void add_launch(cJSON *root, const Setup *setup, const Entrant *entrant)
{
    cJSON *launch = json_append_object(cJSON_AddArrayToObject(root, "launches"));
    json_add_text(launch, "kernel", entrant->kernel->name);
    add_global(launch, setup, entrant);
    add_extent(launch, "local", &entrant->local);
    cJSON *args = cJSON_AddArrayToObject(launch, "args");
    const Argument *next = setup->arguments;
    for (guint i = 0; i < entrant->kernel->parameter_count; i++) {
        if (entrant->kernel->parameters[i].kind == TAKES_LOCAL)
            json_add_integer(json_append_object(args), "local_bytes", entrant->local_bytes[i]);
        else
            add_arg(args, next++);
    }
}

// Makes the object at its first use.
static cJSON *section(cJSON *root, const char *name)
{
    cJSON *found = cJSON_GetObjectItemCaseSensitive(root, name);
    return found ? found : cJSON_AddObjectToObject(root, name);
}

// A define without a value is 1, as it is for a compiler.
static GStrv split_define(const char *define)
{
    g_autofree char *whole = g_strconcat(define, strchr(define, '=') ? "" : "=1", NULL);
    return g_strsplit(whole, "=", 2);
}

char *wishes_defines(const Wishes *wishes, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **define = wishes->defines; define && *define; define++) {
        g_auto(GStrv) parts = split_define(*define);
        gint64 value = 0;
        if (!g_regex_match_simple("^[A-Za-z_][A-Za-z_0-9]*\\z", parts[0], 0, 0) ||
            !g_ascii_string_to_signed(parts[1], 10, G_MININT64, G_MAXINT64, &value, NULL)) {
            fail(error, FAILURE_USAGE,
                 "-D takes NAME=NUMBER, with a whole number; put any other #define in the file");
            return NULL;
        }
        g_string_append_printf(text, value < 0 ? "#define %s (%ld)\n" : "#define %s %ld\n",
                               parts[0], value);
    }
    return g_strdup(text->str);
}

cJSON *setup_definition(const Setup *setup, guint entrant)
{
    const Argument *const first = setup->arguments, *const end = first + setup->argument_count;
    const char *name = setup->entrants[entrant].kernel->name;
    cJSON *root = cJSON_CreateObject();
    g_autofree char *prompt = g_strdup_printf("Write the kernel `%s`.", name);
    json_add_integer(root, "format", 1);
    json_add_text(root, "kind", "code");
    json_add_text(root, "title", name);
    json_add_text(root, "prompt", prompt);
    for (const Argument *argument = first; argument < end; argument++) {
        const ParameterOutline *parameter = &argument->parameter;
        if (is_param(argument))
            json_add_integer(section(root, "params"), parameter->name, (guint64)argument->number);
        if (*parameter->members && !json_get(json_get(root, "structs"), parameter->type))
            cJSON_AddItemToObject(section(root, "structs"), parameter->type,
                                  cJSON_Parse(parameter->members));
    }
    for (char **define = setup->wishes->defines; define && *define; define++) {
        g_auto(GStrv) parts = split_define(*define);
        cJSON_DeleteItemFromObjectCaseSensitive(section(root, "defines"), parts[0]);
        add_number(section(root, "defines"), parts[0], parts[1]);
    }
    for (const Argument *argument = first; argument < end; argument++)
        if (argument_is_buffer(argument))
            add_buffer(section(root, "buffers"), setup, argument);
    add_launch(root, setup, &setup->entrants[entrant]);
    return root;
}
