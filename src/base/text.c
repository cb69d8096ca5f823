#include "base/text.h"

#include <string.h>
#include <uchardet.h>

#define UTF8_MARK "\xEF\xBB\xBF"
#define WESTERN_ENCODING "WINDOWS-1252"

static void unify_line_ends(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in != '\r')
            *out++ = *in;
        else if (in[1] != '\n')
            *out++ = '\n';
    }
    *out = '\0';
}

// uchardet weighs how often characters occur, and gives up on the few of a short text.
enum { SAMPLE_SIZE = 1 << 16, MOST_REPEATS = 16 };

const char *text_encoding(GBytes *bytes)
{
    // uchardet's names, and what editors mean by them. iconv's SHIFT_JIS has no backslash.
    static const char *const meant[][2] = {{"SHIFT_JIS", "CP932"},
                                           {"EUC-KR", "CP949"},
                                           {"ISO-8859-1", WESTERN_ENCODING},
                                           {"MAC-CENTRALEUROPE", WESTERN_ENCODING},
                                           {"", WESTERN_ENCODING}};
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size == 0 || g_utf8_validate_len(data, size, NULL))
        return "UTF-8";
    uchardet_t detector = uchardet_new();
    for (gsize i = 0; i < MOST_REPEATS && i * size < SAMPLE_SIZE; i++)
        uchardet_handle_data(detector, data, size);
    uchardet_data_end(detector);
    const char *found = g_intern_string(uchardet_get_charset(detector));
    uchardet_delete(detector);
    for (size_t i = 0; i < G_N_ELEMENTS(meant); i++)
        if (g_str_equal(found, meant[i][0]))
            return meant[i][1];
    return found;
}

char *text_convert(const char *data, gsize size, const char *encoding)
{
    gsize length = 0;
    g_autofree char *text = g_convert(data, (gssize)size, "UTF-8", encoding, NULL, &length, NULL);
    return text && strlen(text) == length ? g_steal_pointer(&text) : NULL;
}

// Many a Japanese or Chinese character ends in the byte of a backslash. Were its encoding
// mistaken, it would join the next line of a kernel to the comment that it ends.
static char *without_false_continuations(const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new("(?<=[^\\x00-\\x7F\\xA0])\\\\(?= *\\n)", 0, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, "\xEF\xBF\xBD", 0, NULL);
}

char *text_decode(GBytes *bytes, const char *name, bool lenient, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size), *encoding = text_encoding(bytes);
    g_autofree char *text = size ? text_convert(data, size, encoding) : g_strdup("");
    if (!text && lenient && !memchr(data, '\0', size))
        text = g_utf8_make_valid(data, (gssize)size);
    if (!text) {
        fail(error, FAILURE_USAGE,
             "%s: not text in any known encoding (it is binary, or UTF-16 without a byte-order "
             "mark); save it as UTF-8",
             name);
        return NULL;
    }
    unify_line_ends(text);
    const char *start = text + (g_str_has_prefix(text, UTF8_MARK) ? strlen(UTF8_MARK) : 0);
    return lenient && !g_str_has_prefix(encoding, "UTF-") ? without_false_continuations(start)
                                                          : g_strdup(start);
}

guint text_line_at(const char *text, const char *place)
{
    guint line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

char *text_line(const char *text, guint number)
{
    for (guint line = 1; text && line < number; line++) {
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return text && number > 0 ? g_strndup(text, strcspn(text, "\n")) : NULL;
}

static bool steers_terminal(gunichar c)
{
    const bool reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return reorders || (g_unichar_iscntrl(c) && c != '\n' && c != '\t');
}

char *text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        if (steers_terminal(c))
            g_string_append_printf(out, c > 0xFF ? "\\u%04x" : "\\x%02x", c);
        else
            g_string_append_unichar(out, c);
    }
    return g_string_free(out, FALSE);
}

enum { LONGEST_WORD = 80 };

// Edits from one word to the other; swapping two neighbours is one edit.
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = MIN(strlen(a), LONGEST_WORD), columns = MIN(strlen(b), LONGEST_WORD);
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const size_t differs = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differs);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *text_nearest(const char *word, const char *const *candidates)
{
    const char *nearest = NULL;
    size_t best = strlen(word) / 3 + 2;
    for (; *candidates; candidates++) {
        const size_t distance = edit_distance(word, *candidates);
        if (distance < best) {
            best = distance;
            nearest = *candidates;
        }
    }
    return nearest;
}

const GRegex *regex_once(GRegex **regex, const char *pattern)
{
    if (!*regex)
        *regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    return *regex;
}

const char *text_plural(guint64 count)
{
    return count == 1 ? "" : "s";
}

char *text_for_xml(const char *text)
{
    g_autofree char *printable = text_printable(text);
    GString *fit = g_string_new(printable);
    // XML has no way to write these two.
    g_string_replace(fit, "\xEF\xBF\xBE", "\\ufffe", 0);
    g_string_replace(fit, "\xEF\xBF\xBF", "\\uffff", 0);
    return g_string_free(fit, FALSE);
}

char *text_as_markup(const char *text)
{
    g_autofree char *fit = text_for_xml(text);
    return g_markup_escape_text(fit, -1);
}
