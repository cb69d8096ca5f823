#include "run/names.h"

#include <stdbool.h>
#include <string.h>

#define RENAMED "renamed_by_gpuquiz"
#define LETTER "gpuquiz_letter_"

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

static bool belongs_to_a_platform(const char *word)
{
    static const char *const prefixes[] = {"_",     "cl_",    "CL_", "pocl_", "POCL_",
                                           "LLVM_", "CLANG_", "gq_", "GQ_",   "FP_FAST_"};
    // PoCL's own code calls these in the C library.
    static const char *const library[] = {"memcpy", "memset", "memmove", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(word, prefixes[i]))
            return !g_strv_contains(keywords, word);
    return g_strv_contains(library, word);
}

char *name_make_portable(const char *name)
{
    GString *portable = g_string_new(belongs_to_a_platform(name) ? RENAMED : "");
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        if ((guchar)*at > 0x7F)
            g_string_append_printf(portable, LETTER "%06X", g_utf8_get_char(at));
        else
            g_string_append_c(portable, *at);
    }
    return g_string_free(portable, FALSE);
}

static gboolean restore(const GMatchInfo *match, GString *out, gpointer unused G_GNUC_UNUSED)
{
    g_autofree char *code = g_match_info_fetch(match, 1);
    const gunichar letter = code ? (gunichar)g_ascii_strtoull(code, NULL, 16) : 0;
    if (g_unichar_isalpha(letter))
        g_string_append_unichar(out, letter);
    return FALSE;
}

char *names_restore(const char *text)
{
    if (!strstr(text, "gpuquiz") || !g_utf8_validate(text, -1, NULL))
        return g_strdup(text);
    g_autoptr(GRegex) renamed = g_regex_new(RENAMED "|" LETTER "([0-9A-F]{6})", 0, 0, NULL);
    return g_regex_replace_eval(renamed, text, -1, 0, 0, restore, NULL, NULL);
}
