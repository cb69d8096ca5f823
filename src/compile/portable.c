#include "compile/portable.h"

#include "compile/diagnostics.h"
#include "run/names.h"

#include <string.h>

enum { EXPANDED_LIMIT = 4 * 1024 * 1024, MOST_BLANK_LINES = 8 };

typedef struct {
    GString *out;
    GArray *findings;
    guint32 line; // 0 when the next token needs a #line before it
    bool after_long;
    bool in_attribute;
    int attribute_depth; // of parentheses, since `__attribute__`
} Writer;

static const char *const attributes[] = {"aligned",
                                         "always_inline",
                                         "const",
                                         "endian",
                                         "ext_vector_type",
                                         "fallthrough",
                                         "noinline",
                                         "nothrow",
                                         "opencl_unroll_hint",
                                         "overloadable",
                                         "packed",
                                         "pure",
                                         "reqd_work_group_size",
                                         "unused",
                                         "vec_type_hint",
                                         "work_group_size_hint",
                                         NULL};

static void refuse(Writer *writer, const char *what, const char *advice)
{
    finding_advise(findings_add(writer->findings, VERDICT_BUILD_ERROR, writer->line, "%s", what),
                   advice);
}

static void go_to_line(Writer *writer, guint32 line)
{
    line = CLAMP(line ? line : writer->line, 1, G_MAXINT32 / 2);
    if (!writer->line || line < writer->line || line > writer->line + MOST_BLANK_LINES) {
        g_string_append_printf(writer->out, "\n#line %u \"" SOURCE_NAME "\"\n", line);
        writer->line = line;
    }
    for (; writer->line < line; writer->line++)
        g_string_append_c(writer->out, '\n');
}

static void write_pragma(Writer *writer, const char *text)
{
    // Every other pragma is a hint, or one compiler's own. Few devices compute with half.
    const char *const kept =
        "^(OPENCL (EXTENSION cl_khr_(?!fp16)\\w+ : (en|dis)able|FP_CONTRACT \\w+)|"
        "unroll( \\d{1,3})?|pack \\([a-z0-9, ]*\\)|gpuquiz warps)$";
    if (!g_regex_match_simple(kept, text, 0, 0))
        return;
    g_string_append_printf(writer->out, "\n#pragma %s", text);
    writer->line = 0;
}

// A second preprocessor could see a trigraph in two question marks.
static void write_literal(Writer *writer, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (*at == '\\' && at[1])
            g_string_append_c(writer->out, *at++);
        else if (*at == '?')
            g_string_append_c(writer->out, '\\');
        g_string_append_c(writer->out, *at);
    }
}

// `1ULL` would be 128 bits wide on some platforms and 64 on others. Its writer means `1UL`.
static void write_number(Writer *writer, const char *text)
{
    for (const char *at = text; *at; at++)
        if (g_ascii_tolower(*at) != 'l' || at[1] != *at)
            g_string_append_c(writer->out, *at);
}

static void check_attribute(Writer *writer, const char *word)
{
    const bool underscored = strlen(word) > 4 && g_str_has_prefix(word, "__");
    g_autofree char *name = underscored ? g_strndup(word + 2, strlen(word) - 4) : g_strdup(word);
    g_autofree char *what = g_strdup_printf("the attribute '%s' is not portable", name);
    if (!g_strv_contains(attributes, name))
        refuse(writer, what, "Remove it.");
}

static void write_word(Writer *writer, const char *word)
{
    static const char *const assembly[] = {"asm", "__asm", "__asm__", NULL};
    static const char *const inlining[] = {"inline", "__inline", "__inline__", NULL};
    // Compilers disagree on whether an `inline` function is defined, and inline all of them anyway.
    if (g_strv_contains(inlining, word))
        return;
    const bool is_attribute = writer->in_attribute && writer->attribute_depth == 2;
    if (g_strv_contains(assembly, word))
        refuse(writer, "inline assembly is not allowed",
               "Write it in OpenCL C. Votes and shuffles are in \"warp.h\".");
    else if (writer->after_long && (g_str_equal(word, "long") || g_str_equal(word, "double")))
        refuse(writer, "'long long' and 'long double' are reserved in OpenCL C",
               "Use long or ulong: they have 64 bits on every device.");
    else if (is_attribute)
        check_attribute(writer, word);
    const bool qualifies =
        g_str_has_suffix(word, "signed") || g_str_equal(word, "int") || g_str_equal(word, "const");
    writer->after_long = g_str_equal(word, "long") || (writer->after_long && qualifies);
    writer->in_attribute |= g_str_has_prefix(word, "__attribute");
    g_autofree char *name = is_attribute ? g_strdup(word) : name_make_portable(word);
    g_string_append(writer->out, name);
}

static void write_punctuation(Writer *writer, const char *text)
{
    if (writer->in_attribute && (*text == '(' || *text == ')')) {
        writer->attribute_depth += *text == '(' ? 1 : -1;
        writer->in_attribute = writer->attribute_depth > 0;
    }
    writer->after_long = false;
    g_string_append(writer->out, text);
}

static void refuse_stray(Writer *writer, const char *text)
{
    g_autofree char *what = g_strdup_printf("stray character U+%04X", g_utf8_get_char(text));
    if (strpbrk(text, "'\""))
        refuse(writer, "this quote is never closed", NULL);
    else if (*text == '#' || *text == '%')
        refuse(writer, "stray '#'", "A directive must start its line.");
    else
        refuse(writer, what, RETYPE_ADVICE);
}

// Clang takes more characters for letters than people do.
static void write_name_or_number(Writer *writer, const ClangToken *token)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = token->text; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        const bool is_foreign = c > 0x7F;
        if (c == '\\' || (is_foreign && !g_unichar_isalpha(c) && !g_unichar_iszerowidth(c))) {
            refuse_stray(writer, at);
            return;
        }
        g_string_append_unichar(text, is_foreign && !g_unichar_isalpha(c) ? ' ' : c);
    }
    g_auto(GStrv) words = g_strsplit(text->str, " ", -1);
    for (char **word = words; *word; word++) {
        (token->kind == TOKEN_NUMBER ? write_number : write_word)(writer, *word);
        g_string_append(writer->out, word[1] ? " " : "");
    }
}

static bool write_token(void *context, const ClangToken *token)
{
    Writer *writer = context;
    const guint before = writer->findings->len;
    go_to_line(writer, token->line);
    if (token->kind == TOKEN_PRAGMA)
        write_pragma(writer, token->text);
    else if (token->kind == TOKEN_LITERAL)
        write_literal(writer, token->text);
    else if (token->kind == TOKEN_PUNCTUATION)
        write_punctuation(writer, token->text);
    else if (token->kind == TOKEN_STRAY)
        refuse_stray(writer, token->text);
    else
        write_name_or_number(writer, token);
    g_string_append_c(writer->out, ' ');
    if (writer->out->len > EXPANDED_LIMIT)
        findings_add(writer->findings, VERDICT_BUILD_ERROR, 0,
                     "With its macros expanded, the source is larger than the limit of 4 MiB.");
    return writer->findings->len == before;
}

char *portable_source(const ClangJob *job, GArray *findings)
{
    Writer writer = {.out = g_string_new(NULL), .findings = findings};
    clang_preprocess(job, write_token, &writer);
    g_string_append_c(writer.out, '\n');
    return g_string_free(writer.out, findings->len > 0);
}
