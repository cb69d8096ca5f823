// Guesses what each parameter is for, from what the kernel does with it and from its name.
#include "study/trial/setup.h"

static bool is_called(const Argument *argument, const char *pattern)
{
    return g_regex_match_simple(pattern, argument->parameter.name, G_REGEX_CASELESS, 0);
}

// Integers that steer indices or loops, but do not grow with the data.
static gint64 small_number(const Argument *argument)
{
    static const struct {
        const char *pattern;
        gint64 number;
    } usual[] = {
        {"(mask|filter|kernel|win(dow)?)_?(w|h|s|l|dim)|^(taps|ksize|window)$|^(n|num_?)?chan", 3},
        {"^(pass|stage|level|bit|round|phase|iter(ation)?|pad(ding)?)$|offset|^(start|first|left|"
         "top|[xy]0$)",
         1},
        {"radius|halo|^r$|shift|step|dist|iter|rounds|repeat|^gap$|^span$|^run$|factor|scale", 2},
        {"bins|buckets|classes|clusters", 16}};
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        if (is_called(argument, usual[i].pattern))
            return usual[i].number;
    return 0;
}

static bool is_guarding(const Setup *setup, guint index)
{
    for (guint i = 0; i < setup->entrant_count * 3; i++)
        if (setup->entrants[i / 3].guards[i % 3][0].limit == (Parameters)1 << index)
            return true;
    return false;
}

static void guess_integer(const Setup *setup, Argument *argument)
{
    enum { PLAIN_NUMBER = 3 };
    const gint64 small = small_number(argument);
    const bool has_a_sizes_name = is_called(
        argument, "^([nmwh]|n[xyz]|rows|col(umn)?s)$|^n(um)?_|^num|count|size|len|width|height");
    argument->is_size =
        !small && (has_a_sizes_name || argument->parameter.uses & (USE_INDEX | USE_LOOP) ||
                   is_guarding(setup, (guint)(argument - setup->arguments)));
    if (argument->is_size || argument->value_is_given)
        return;
    argument->number = small ? small : PLAIN_NUMBER;
    argument->value = g_strdup_printf("%ld", argument->number);
}

void guess_values(Setup *setup)
{
    for (Argument *argument = setup->arguments; argument < setup->arguments + setup->argument_count;
         argument++) {
        if (argument_is_integer(argument))
            guess_integer(setup, argument);
        else if (argument->parameter.kind == TAKES_VALUE && !argument->value_is_given)
            argument->value = g_strdup("2");
    }
}

bool holds_offsets(const Argument *argument)
{
    const guint32 uses = argument->parameter.uses;
    return uses & USE_LOOP && uses & USE_INDEX && !argument_is_output(argument) &&
           is_called(argument, "ptr|off|start|row|begin|^ia$|pos|bound");
}

static char *guess_start(const Argument *buffer, guint64 count)
{
    const guint32 uses = buffer->parameter.uses;
    Type type;
    const bool is_number = type_parse(buffer->parameter.type, &type);
    if (uses & USE_ATOMIC ||
        (uses & USE_READ && uses & USE_WRITTEN && is_called(buffer, "^(d_)?(out|res|sum|hist|c$)")))
        return g_strdup("0");
    if (uses & USE_WRITTEN && !(uses & USE_READ))
        return g_strdup("unwritten");
    if (!is_number || type.kind == NUMBER_FLOAT)
        return g_strdup(is_number ? "0..1" : "1..9");
    if (type.bytes == 1)
        return g_strdup(type.kind == NUMBER_SIGNED ? "0..127" : "0..255");
    if (holds_offsets(buffer))
        return g_strdup("i*2");
    // Equal indices would make the stores race, so these are a permutation.
    if (uses & USE_WRITE_INDEX)
        return g_strdup_printf("i*7919%%%lu", count);
    if (uses & (USE_INDEX | USE_LOOP | USE_DIVISOR))
        return g_strdup(uses & USE_DIVISOR ? "1..9" : "0..9");
    return g_strdup(type.kind == NUMBER_SIGNED ? "-99..99" : "0..99");
}

void buffer_resize(Argument *buffer, guint64 count, const char *expression)
{
    if (!buffer->size_is_given && buffer->parameter.kind == TAKES_BUFFER) {
        buffer->extent = (Extent){1, {count, 1, 1}};
        g_free(buffer->count);
        buffer->count = g_strdup(expression);
    }
    if (buffer->value_is_given)
        return;
    g_free(buffer->value);
    buffer->value = guess_start(buffer, extent_volume(&buffer->extent));
}
