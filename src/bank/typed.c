#include "bank/typed.h"

#include <string.h>

#define SEPARATORS " \t\n,;()[]{}"

typedef struct {
    Type type;
    Show show;
    const char *prefix;  // of padded digits: with "0x", 00000010 is sixteen
    bool words_are_text; // read 42 as the characters '4' and '2'
    GArray *cells;       // guint64
    bool out_of_range;
} Reading;

// Phones and word processors replace quotes and minus signs.
static char *plain_punctuation(const char *text)
{
    static const char *const forms[][2] = {{"\u2018", "'"},  {"\u2019", "'"}, {"\u201C", "\""},
                                           {"\u201D", "\""}, {"\u2212", "-"}, {"\u2013", "-"}};
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    GString *plain = g_string_new(normal);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        g_string_replace(plain, forms[i][0], forms[i][1], 0);
    return g_string_free(plain, FALSE);
}

static Type next_type(const Reading *reading)
{
    return cell_type(reading->type, reading->cells->len);
}

static bool add_characters(Reading *reading, const char *text)
{
    for (; *text; text++) {
        if (next_type(reading).kind == NUMBER_FLOAT)
            return false;
        g_array_append_vals(reading->cells, &(guint64){(guchar)*text}, 1);
    }
    return true;
}

static bool add_quoted(Reading *reading, const char **at)
{
    const char *start = *at + 1, *end = start;
    while (*end && *end != **at)
        end += *end == '\\' && end[1] ? 2 : 1;
    if (!*end)
        return false;
    *at = end + 1;
    g_autofree char *escaped = g_strndup(start, (gsize)(end - start));
    g_autofree char *text = g_strcompress(escaped);
    if (g_str_equal(escaped, "\\0"))
        g_array_append_vals(reading->cells, &(guint64){0}, 1);
    return add_characters(reading, text);
}

// Drops what C and other languages allow in a literal: 5u, 7UL, 1.5f, 0xFF_FF.
static char *bare_number(const char *word, bool floating)
{
    GString *number = g_string_new(word);
    g_string_replace(number, "_", "", 0);
    const char *suffixes =
        floating && !strcasestr(word, "inf") && !strcasestr(word, "0x") ? "fF" : "uUlL";
    while (number->len > 1 && strchr(suffixes, number->str[number->len - 1]))
        g_string_truncate(number, number->len - 1);
    return g_string_free(number, FALSE);
}

static bool add_word(Reading *reading, const char *word)
{
    Type type = next_type(reading);
    if (reading->words_are_text && type.kind != NUMBER_FLOAT)
        return add_characters(reading, word);
    const bool is_padded = type.kind != NUMBER_FLOAT && !word[strspn(word, "0123456789")] &&
                           (*word == '0' || strlen(word) >= 8);
    g_autofree char *whole = g_strconcat(is_padded ? reading->prefix : "", word, NULL);
    g_autofree char *number = bare_number(whole, type.kind == NUMBER_FLOAT);
    const bool is_pattern =
        !g_ascii_strncasecmp(number, "0x", 2) || !g_ascii_strncasecmp(number, "0b", 2);
    if (is_pattern && type.kind == NUMBER_SIGNED) // as `show` writes a negative value
        type.kind = NUMBER_UNSIGNED;
    guint64 bits = 0;
    g_autofree char *as_hex = g_strconcat("0x", number, NULL);
    if (!value_parse(number, type, &bits, NULL)) {
        const bool numeric = is_pattern
                                 ? value_parse(number, (Type){NUMBER_UNSIGNED, 8, 1}, &bits, NULL)
                                 : value_parse(number, (Type){NUMBER_FLOAT, 8, 1}, &bits, NULL);
        type.kind = NUMBER_UNSIGNED;
        if (!numeric && reading->show == SHOW_CHAR)
            return add_characters(reading, word);
        if (!numeric && !(reading->show == SHOW_HEX && value_parse(as_hex, type, &bits, NULL)))
            return false;
        reading->out_of_range |= numeric;
    }
    g_array_append_val(reading->cells, bits);
    return true;
}

// Passes over "mass =" or ".mass:", where that field comes next.
static const char *after_label(const Reading *reading, const char *at)
{
    if (!reading->type.layout)
        return at;
    const char *name = struct_field(reading->type, reading->cells->len)->name;
    const char *end = at + (*at == '.');
    if (!g_str_has_prefix(end, name))
        return at;
    end += strlen(name);
    end += strspn(end, " ");
    return *end == '=' || *end == ':' ? end + 1 : at;
}

static bool read_cells(Reading *reading, const char *text)
{
    for (const char *at = text + strspn(text, SEPARATORS); *at; at += strspn(at, SEPARATORS)) {
        if (after_label(reading, at) != at) {
            at = after_label(reading, at);
            continue;
        }
        if (*at == '\'' || *at == '"') {
            if (!add_quoted(reading, &at))
                return false;
            continue;
        }
        g_autofree char *word = g_strndup(at, strcspn(at, SEPARATORS));
        at += strlen(word);
        Type cast;
        if (!(*at == ')' && type_parse(word, &cast)) && !add_word(reading, word))
            return false;
    }
    return reading->cells->len > 0;
}

static TypedMatch compare_reading(Reading reading, const char *text, GBytes *wanted,
                                  const Tolerance *tolerance)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(guint64));
    reading.cells = cells;
    if (!read_cells(&reading, text))
        return TYPED_UNREADABLE;
    const Type type = reading.type;
    if (wanted && cells->len != g_bytes_get_size(wanted) / type_size(type) * type.lanes)
        return TYPED_MISCOUNTED;
    if (!wanted || reading.out_of_range)
        return TYPED_DIFFERS;
    for (guint i = 0; i < cells->len; i++)
        if (!cell_matches(g_array_index(cells, guint64, i),
                          cell_get(type, g_bytes_get_data(wanted, NULL), i), type, i, tolerance))
            return TYPED_DIFFERS;
    return TYPED_MATCHES;
}

TypedMatch typed_compare(const char *text, GBytes *wanted, Type type, Show show,
                         const Tolerance *tolerance)
{
    g_autofree char *plain = plain_punctuation(text);
    Reading reading = {.type = type, .show = show, .prefix = ""};
    const TypedMatch as_values = compare_reading(reading, plain, wanted, tolerance);
    if (show == SHOW_DEC || type.kind == NUMBER_FLOAT)
        return as_values;
    reading.words_are_text = show == SHOW_CHAR;
    reading.prefix = show == SHOW_HEX ? "0x" : "0b";
    const TypedMatch as_shown = compare_reading(reading, plain, wanted, tolerance);
    return MAX(as_values, as_shown);
}

bool typed_claims(const char *text, guint claim_count, guint32 *claims)
{
    static const char *const fillers[] = {"", "and", "only", "both", "claim", "claims", NULL};
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) words = g_strsplit_set(lower, SEPARATORS "&+.", -1);
    bool said_something = false;
    *claims = 0;
    for (char **word = words; *word; word++) {
        guint64 number = 0;
        if (g_strv_contains(fillers, *word))
            continue;
        said_something = true;
        if (g_ascii_string_to_unsigned(*word, 10, 1, MAX(claim_count, 1), &number, NULL))
            *claims |= 1U << (number - 1);
        else if (g_str_equal(*word, "all"))
            *claims = (1U << claim_count) - 1;
        else if (!g_str_equal(*word, "none"))
            return false;
    }
    return said_something;
}

char *claims_format(guint32 claims)
{
    GString *text = g_string_new(claims ? NULL : "none");
    const bool alone = claims && (claims & (claims - 1)) == 0;
    for (guint number = 1; claims; number++, claims >>= 1)
        if (claims & 1)
            g_string_append_printf(text, "%s%u",
                                   !text->len   ? ""
                                   : claims > 1 ? ", "
                                                : " and ",
                                   number);
    return g_string_free(g_string_append(text, alone ? " only" : ""), FALSE);
}
