#include "corpus/random_kernel.h"

#include <stdbool.h>

typedef enum { I8, U8, I16, U16, I32, U32, I64, U64, F32, F64, TYPES } Type;
static const char *const names[] = {"i8",  "u8",  "i16", "u16",   "i32",
                                    "u32", "i64", "u64", "float", "double"};

typedef struct {
    GRand *random;
    GString *text;
    Type variables[RANDOM_VARIABLES];
    guint labels;
} Writer;

static guint draw(const Writer *writer, size_t count)
{
    return (guint)g_rand_int_range(writer->random, 0, (gint32)count);
}

#define ONE_OF(writer, list) (list)[draw(writer, G_N_ELEMENTS(list))]

static Type any_type(const Writer *writer)
{
    return draw(writer, 3) ? draw(writer, TYPES) : F32 + draw(writer, 2);
}

static void write_value(Writer *writer, Type type, guint depth);
static void write_block(Writer *writer, guint depth, bool in_loop);

// In a pattern, @ is a value of the type, # an unsigned one, ` a condition, $ the type's name and ~
// an unsigned type that is wide enough for it.
static void write_pattern(Writer *writer, const char *pattern, Type type, guint depth)
{
    static const char *const conditions[] = {"(@ < @)", "(@ >= @)", "((# + i) % 3 == 0)",
                                             "((i & 5) && @ != 0)", "(i > 40 || @ > @)"};
    for (const char *at = pattern; *at; at++) {
        if (*at == '@' || *at == '#')
            write_value(writer, *at == '#' ? U32 : type, depth);
        else if (*at == '`')
            write_pattern(writer, ONE_OF(writer, conditions), any_type(writer), depth);
        else if (*at == '$')
            g_string_append(writer->text, names[type]);
        else if (*at == '~')
            g_string_append(writer->text, type >= I64 ? "u64" : "u32");
        else
            g_string_append_c(writer->text, *at);
    }
}

// A float is first brought into a range that every integer type can hold.
static void write_conversion(Writer *writer, Type to, Type from, const char *value, guint depth)
{
    const bool is_cut = to < F32 && from >= F32;
    g_string_append_printf(writer->text, is_cut ? "(%s)below_128(" : "(%s)", names[to]);
    write_pattern(writer, value, from, depth);
    g_string_append(writer->text, is_cut ? ")" : "");
}

static void write_value(Writer *writer, Type type, guint depth)
{
    static const char *const integers[] = {
        "(~)@ + (~)@", "(~)@ - (~)@", "(~)@ * (~)@",        "@ ^ @",
        "@ & @",       "@ | @",       "(~)@ << (# & 7)",    "@ >> (# & 7)",
        "` ? @ : @",   "`",           "@ / ($)(# % 9 + 1)", "@ % ($)(# % 9 + 1)",
        "POPCOUNT(#)"};
    static const char *const floats[] = {"@ + @",    "@ - @",     "@ * ($)0.25f",
                                         "floor(@)", "fabs(@)",   "rint(@)",
                                         "-@",       "` ? @ : @", "fma(@, ($)0.5f, @)"};
    const guint kind = depth ? draw(writer, 6) : 0, index = draw(writer, RANDOM_VARIABLES);
    g_autofree char *variable = g_strdup_printf("v%u", index);
    if (kind == 0) {
        write_conversion(writer, type, writer->variables[index], variable, 0);
    } else if (kind == 1) {
        write_conversion(writer, type, any_type(writer), "@", depth - 1);
    } else {
        g_string_append_printf(writer->text, "(%s)(", names[type]);
        write_pattern(writer, type >= F32 ? ONE_OF(writer, floats) : ONE_OF(writer, integers), type,
                      depth - 1);
        g_string_append_c(writer->text, ')');
    }
}

// The text between the `{}` of `pattern` is a pattern of values, and each `{}` is a block.
static void write_compound(Writer *writer, const char *pattern, guint depth, bool in_loop)
{
    g_auto(GStrv) parts = g_strsplit(pattern, "{}", -1);
    for (char **part = parts; *part; part++) {
        write_pattern(writer, *part, F64, 1);
        if (part[1])
            write_block(writer, depth - 1, in_loop);
    }
}

static void write_statement(Writer *writer, guint depth, bool in_loop)
{
    const guint kind = depth ? draw(writer, 12) : 0, index = draw(writer, RANDOM_VARIABLES);
    const guint label = writer->labels++;
    g_autofree char *two_entries = g_strdup_printf(
        "{ u32 k = 0; if (`) goto b%u; a%u: {} b%u: {} if (++k < (# + i) %% 3) goto a%u; }", label,
        label, label, label);
    if (kind <= 4) {
        g_string_append_printf(writer->text, "v%u = ", index);
        write_pattern(writer, "@;", writer->variables[index], 2);
    } else if (kind == 5) {
        g_string_append_printf(writer->text, "v%u = ", index);
        write_conversion(writer, writer->variables[index], F64, "own[i % 4]", 0);
        write_pattern(writer, "; { u32 at = # % 4; own[at] = @; }", F64, 1);
    } else if (kind == 6 && in_loop) {
        write_pattern(writer, draw(writer, 2) ? "if (`) break;" : "if (`) continue;", F64, 1);
    } else if (kind <= 7) {
        write_compound(writer, "if (`) {} else {}", depth, in_loop);
    } else if (kind == 8) {
        write_compound(writer, "switch (# % 4) { case 0: {} case 1: {} break; default: {} }", depth,
                       false);
    } else if (kind == 9) {
        write_compound(writer, two_entries, depth, in_loop);
    } else {
        write_compound(writer, "for (u32 k = 0, n = (# + i) % 4; k < n; k++) {}", depth, true);
    }
    g_string_append_c(writer->text, '\n');
}

static void write_block(Writer *writer, guint depth, bool in_loop)
{
    g_string_append(writer->text, "{\n");
    for (guint count = 1 + draw(writer, 2); count > 0; count--)
        write_statement(writer, depth, in_loop);
    g_string_append(writer->text, "}");
}

// All work-items meet, and each takes a value from another.
static void write_exchange(Writer *writer)
{
    const guint index = draw(writer, RANDOM_VARIABLES);
    write_pattern(writer, "shared[i] = @; WAIT();", F64, 1);
    g_autofree char *other =
        g_strdup_printf("shared[(i + %u) %% %d]", draw(writer, RANDOM_ITEMS), RANDOM_ITEMS);
    g_string_append_printf(writer->text, " v%u = ", index);
    write_conversion(writer, writer->variables[index], F64, other, 0);
    g_string_append(writer->text, "; WAIT();\n");
}

char *random_kernel_body(guint32 seed)
{
    enum { STATEMENTS = 6, DEPTH = 3 };
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Writer writer = {random, g_string_new("double own[4] = {1, 2, 3, 4};\n")};
    for (guint i = 0; i < RANDOM_VARIABLES; i++) {
        const char *type = names[writer.variables[i] = any_type(&writer)];
        g_string_append_printf(writer.text,
                               "%s v%u = (%s)((i32)((i + %uu) * 2654435761u >> 15) - 60000);\n",
                               type, i, type, g_rand_int(random));
    }
    for (guint i = 0; i < STATEMENTS; i++) {
        write_statement(&writer, DEPTH, false);
        if (seed % 2 && draw(&writer, 2))
            write_exchange(&writer);
    }
    for (guint i = 0; i < RANDOM_VARIABLES; i++)
        g_string_append_printf(writer.text,
                               writer.variables[i] >= F32
                                   ? "out[i * %d + %u] = BITS((double)v%u);\n"
                                   : "out[i * %d + %u] = (i64)v%u;\n",
                               RANDOM_VARIABLES, i, i);
    return g_string_free(writer.text, FALSE);
}
