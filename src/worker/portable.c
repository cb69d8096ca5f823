#include "worker/portable.h"

#include "worker/worker.h"

#include <string.h>

typedef struct {
    const char *at;
    GString *out;
    GArray *findings;
    guint32 line;
    bool after_long;
    bool in_attribute;
    int attribute_depth; // of parentheses, since `__attribute__`
} Scanner;

static const char *const keywords[] = {"__kernel",
                                       "__global",
                                       "__local",
                                       "__constant",
                                       "__private",
                                       "__generic",
                                       "__read_only",
                                       "__write_only",
                                       "__read_write",
                                       "__builtin_expect",
                                       "__restrict",
                                       "__restrict__",
                                       "__volatile__",
                                       "__const",
                                       "__typeof__",
                                       "__typeof",
                                       "__func__",
                                       "__alignof__",
                                       "__attribute__",
                                       "__attribute",
                                       "_Static_assert",
                                       "_Bool",
                                       "_Alignof",
                                       "_Alignas",
                                       "_Generic",
                                       "__kernel_exec",
                                       "cl_mem_fence_flags",
                                       NULL};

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

static void refuse(Scanner *scanner, const char *what, const char *advice)
{
    finding_advise(findings_add(scanner->findings, VERDICT_BUILD_ERROR, scanner->line, "%s", what),
                   advice);
}

static void copy(Scanner *scanner, size_t length)
{
    g_string_append_len(scanner->out, scanner->at, (gssize)length);
    scanner->at += length;
}

// Keeps a line marker as #line, and returns false for any other directive.
static bool scan_line_marker(Scanner *scanner, const char *directive)
{
    char *rest = NULL;
    const guint64 line = g_ascii_strtoull(directive + 1, &rest, 10);
    if (rest == directive + 1)
        return false;
    const char *flags = strrchr(rest, '"');
    const bool enters_file = flags && g_str_has_prefix(flags, "\" 1");
    if (enters_file && !strstr(rest, " \"warp.h\"") && !strstr(rest, " \"./warp.h\""))
        refuse(scanner, "only \"warp.h\" can be included",
               "A kernel needs no headers. Keep helper functions in the same file.");
    scanner->line = (guint32)CLAMP(line, 1, G_MAXINT32 / 2) - 1;
    g_string_append_printf(scanner->out, "#line %u \"" SOURCE_NAME "\"", scanner->line + 1);
    return true;
}

static void scan_directive(Scanner *scanner)
{
    g_autofree char *directive = g_strndup(scanner->at, strcspn(scanner->at, "\n"));
    scanner->at += strlen(directive);
    // Every other pragma is a hint, or one compiler's own. Few devices compute with half.
    const char *const kept =
        "^#pragma (OPENCL (EXTENSION cl_khr_(?!fp16)\\w+ ?: ?(en|dis)able|FP_CONTRACT "
        "\\w+)|unroll( \\d{1,3})?|pack ?\\([a-z0-9, ]*\\)|gpuquiz warps) *$";
    if (!scan_line_marker(scanner, directive) && g_regex_match_simple(kept, directive, 0, 0))
        g_string_append(scanner->out, directive);
}

static void scan_literal(Scanner *scanner)
{
    const char quote = *scanner->at;
    for (copy(scanner, 1); *scanner->at != quote; copy(scanner, 1)) {
        if (*scanner->at == '\\')
            copy(scanner, 1);
        else if (*scanner->at == '?') // or a second preprocessor could see a trigraph
            g_string_append_c(scanner->out, '\\');
        if (*scanner->at == '\n' || *scanner->at == '\0') {
            refuse(scanner, "this quote is never closed", NULL);
            return;
        }
    }
    copy(scanner, 1);
}

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (g_ascii_isalnum(at[length]) || at[length] == '_' || at[length] == '$')
        length++;
    return length;
}

// `1ULL` would be 128 bits wide on some platforms and 64 on others. Its writer means `1UL`.
static void scan_number(Scanner *scanner)
{
    const size_t length = word_length(scanner->at);
    for (size_t i = 0; i < length; i++)
        if (g_ascii_tolower(scanner->at[i]) != 'l' || scanner->at[i + 1] != scanner->at[i])
            g_string_append_c(scanner->out, scanner->at[i]);
    scanner->at += length;
}

// PoCL's own code calls the C library's memcpy and its kin.
static bool belongs_to_a_platform(const char *word)
{
    static const char *const prefixes[] = {"_",      "cl_",     "CL_",     "pocl_", "POCL_",
                                           "LLVM_",  "CLANG_",  "gq_",     "GQ_",   "memcpy",
                                           "memset", "memmove", "FP_FAST_"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(word, prefixes[i]))
            return !g_strv_contains(keywords, word);
    return false;
}

static void check_attribute(Scanner *scanner, const char *word)
{
    const bool underscored = strlen(word) > 4 && g_str_has_prefix(word, "__");
    g_autofree char *name = underscored ? g_strndup(word + 2, strlen(word) - 4) : g_strdup(word);
    g_autofree char *what = g_strdup_printf("the attribute '%s' is not portable", name);
    if (!g_strv_contains(attributes, name))
        refuse(scanner, what, "Remove it.");
}

static void scan_word(Scanner *scanner)
{
    static const char *const assembly[] = {"asm", "__asm", "__asm__", NULL};
    static const char *const inlining[] = {"inline", "__inline", "__inline__", NULL};
    g_autofree char *word = g_strndup(scanner->at, word_length(scanner->at));
    // Compilers disagree on whether an `inline` function is defined, and inline all of them anyway.
    if (g_strv_contains(inlining, word)) {
        scanner->at += strlen(word);
        return;
    }
    if (g_strv_contains(assembly, word))
        refuse(scanner, "inline assembly is not allowed",
               "Write it in OpenCL C. Votes and shuffles are in \"warp.h\".");
    else if (scanner->after_long && (g_str_equal(word, "long") || g_str_equal(word, "double")))
        refuse(scanner, "'long long' and 'long double' are reserved in OpenCL C",
               "Use long or ulong: they have 64 bits on every device.");
    else if (scanner->in_attribute && scanner->attribute_depth == 2)
        check_attribute(scanner, word);
    else if (belongs_to_a_platform(word))
        g_string_append(scanner->out, RENAMED_PREFIX);
    const bool qualifies =
        g_str_has_suffix(word, "signed") || g_str_equal(word, "int") || g_str_equal(word, "const");
    scanner->after_long = g_str_equal(word, "long") || (scanner->after_long && qualifies);
    scanner->in_attribute |= g_str_has_prefix(word, "__attribute");
    copy(scanner, strlen(word));
}

// The preprocessor writes a letter outside ASCII as \UXXXXXXXX.
static void scan_foreign(Scanner *scanner)
{
    const bool escaped = g_str_has_prefix(scanner->at, "\\U") && word_length(scanner->at + 2) >= 8;
    g_autofree char *code = escaped ? g_strndup(scanner->at + 2, 8) : NULL;
    const gunichar c =
        code ? (gunichar)g_ascii_strtoull(code, NULL, 16) : g_utf8_get_char(scanner->at);
    g_autofree char *what = g_strdup_printf("stray character U+%04X", c);
    if (c > 0x7F && g_unichar_isalpha(c))
        g_string_append_printf(scanner->out, "u%04X_", c);
    else if (c > 0x7F && (g_unichar_isspace(c) || g_unichar_iszerowidth(c)))
        g_string_append_c(scanner->out, ' ');
    else
        refuse(scanner, what,
               "Retype the line: documents and web pages change quotes and minus signs.");
    scanner->at = escaped ? scanner->at + 10 : g_utf8_next_char(scanner->at);
}

static void scan_punctuation(Scanner *scanner)
{
    const char c = *scanner->at;
    if (c == '#' || g_str_has_prefix(scanner->at, "%:") || g_str_has_prefix(scanner->at, "??"))
        refuse(scanner, "stray '#' or '?'", "A directive must start its line.");
    if (scanner->in_attribute && (c == '(' || c == ')')) {
        scanner->attribute_depth += c == '(' ? 1 : -1;
        scanner->in_attribute = scanner->attribute_depth > 0;
    }
    scanner->after_long &= g_ascii_isspace(c);
    scanner->line += c == '\n';
    copy(scanner, 1);
}

char *portable_source(const char *expanded, GArray *findings)
{
    Scanner scanner = {.at = expanded, .out = g_string_new(NULL), .findings = findings};
    while (*scanner.at && findings->len == 0) {
        const char c = *scanner.at;
        if (c == '#' && (scanner.at == expanded || scanner.at[-1] == '\n'))
            scan_directive(&scanner);
        else if (c == '"' || c == '\'')
            scan_literal(&scanner);
        else if (g_ascii_isdigit(c))
            scan_number(&scanner);
        else if (word_length(scanner.at) > 0)
            scan_word(&scanner);
        else if (c == '\\' || (guchar)c > 0x7F)
            scan_foreign(&scanner);
        else
            scan_punctuation(&scanner);
    }
    return g_string_free(scanner.out, findings->len > 0);
}
