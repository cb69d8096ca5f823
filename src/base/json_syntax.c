#include "base/json_syntax.h"

#include "base/json.h"

#include <string.h>

typedef struct {
    const char *text, *at;
    GArray *offsets;
} Scanner;

static const char *scan_value(Scanner *scanner, guint depth);

static char peek(Scanner *scanner)
{
    scanner->at += strspn(scanner->at, " \t\n");
    return *scanner->at;
}

static const char *unexpected(const Scanner *scanner, const char *wanted)
{
    const gunichar c = g_utf8_get_char(scanner->at);
    if (c == '\0')
        return "the text ends too early; a value or a closing bracket is missing";
    if (c == '/' || c == '#')
        return "JSON has no comments; remove this one";
    if (c == '`')
        return "a Markdown fence; remove the lines of backticks";
    if (c == '\'' || (c >= 0x2018 && c <= 0x201F))
        return "JSON needs straight double quotes (\") here";
    if (c > 0x7F && (g_unichar_isspace(c) || !g_unichar_isgraph(c)))
        return "an invisible character, such as a no-break space; retype it";
    return wanted;
}

static const char *scan_escape(Scanner *scanner)
{
    const char *code = scanner->at + 1;
    if (g_str_has_prefix(code, "u0000"))
        return "a string cannot hold \\u0000; give the values as a list of numbers";
    const bool unicode = *code == 'u' && strspn(code + 1, "0123456789abcdefABCDEF") >= 4;
    if (!unicode && (*code == '\0' || !strchr("\"\\/bfnrt", *code)))
        return "bad escape; write \\\\ for a backslash";
    scanner->at++;
    return NULL;
}

static const char *scan_string(Scanner *scanner)
{
    for (scanner->at++; *scanner->at != '"'; scanner->at++) {
        if (*scanner->at == '\0' || *scanner->at == '\n')
            return "this string is not closed; a line break inside one is written \\n";
        if ((guchar)*scanner->at < ' ' && *scanner->at != '\t')
            return "a control character inside a string";
        const char *cause = *scanner->at == '\\' ? scan_escape(scanner) : NULL;
        if (cause)
            return cause;
    }
    scanner->at++;
    return NULL;
}

static bool skip_digits(const char **at)
{
    const size_t count = strspn(*at, "0123456789");
    *at += count;
    return count > 0;
}

static const char *scan_number(Scanner *scanner)
{
    const char *at = scanner->at + (*scanner->at == '-');
    bool valid = !(at[0] == '0' && g_ascii_isdigit(at[1])) && skip_digits(&at);
    if (valid && *at == '.') {
        at++;
        valid = skip_digits(&at);
    }
    if (valid && g_ascii_tolower(*at) == 'e') {
        at += at[1] == '+' || at[1] == '-' ? 2 : 1;
        valid = skip_digits(&at);
    }
    if (!valid || g_ascii_isalnum(*at))
        return "not a JSON number; write 0.5 or 7, and put other forms in quotes, as \"0xFF\"";
    scanner->at = at;
    return NULL;
}

static const char *scan_key(Scanner *scanner)
{
    if (peek(scanner) != '"')
        return unexpected(scanner, "expected a key in double quotes");
    const char *cause = scan_string(scanner);
    if (cause)
        return cause;
    if (peek(scanner) != ':')
        return unexpected(scanner, "expected ':' after the key");
    scanner->at++;
    return NULL;
}

static const char *scan_members(Scanner *scanner, char close, guint depth)
{
    if (depth >= JSON_DEPTH_LIMIT)
        return "nested more deeply than the limit of 64 levels";
    scanner->at++;
    while (peek(scanner) != close) {
        const char *cause = close == '}' ? scan_key(scanner) : NULL;
        cause = cause ? cause : scan_value(scanner, depth + 1);
        if (cause)
            return cause;
        if (peek(scanner) == close)
            break;
        if (*scanner->at != ',')
            return unexpected(scanner, "expected a comma or a closing bracket");
        const char *comma = scanner->at++;
        if (peek(scanner) == close) {
            scanner->at = comma;
            return "a trailing comma; remove it";
        }
    }
    scanner->at++;
    return NULL;
}

static const char *scan_value(Scanner *scanner, guint depth)
{
    const char first = peek(scanner);
    const guint32 offset = (guint32)(scanner->at - scanner->text);
    g_array_append_val(scanner->offsets, offset);
    if (first == '{' || first == '[')
        return scan_members(scanner, first == '{' ? '}' : ']', depth);
    if (first == '"')
        return scan_string(scanner);
    if (g_ascii_isdigit(first) || first == '-' || first == '+' || first == '.')
        return scan_number(scanner);
    static const char *const words[] = {"true", "false", "null"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_str_has_prefix(scanner->at, words[i])) {
            scanner->at += strlen(words[i]);
            return NULL;
        }
    }
    return unexpected(scanner, "expected a value; text goes in double quotes");
}

const char *json_syntax_check(const char *text, GArray *offsets, size_t *fault_offset)
{
    Scanner scanner = {text, text, offsets};
    const char *cause = peek(&scanner) ? scan_value(&scanner, 0) : "the file is empty";
    if (!cause && peek(&scanner))
        cause = unexpected(&scanner, "trailing text after the end of the JSON value");
    *fault_offset = (size_t)(scanner.at - text);
    return cause;
}
