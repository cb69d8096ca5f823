// Finds files that no exercise reads. A misnamed one would lose its hidden cases, its key or its
// known mistakes in silence.
#include "author/verify.h"

#include "base/files.h"
#include "base/text.h"

#include <string.h>

// Notes, generators and editors' backups may lie anywhere.
static bool is_meant_for_the_bank(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (g_str_has_suffix(lower, ".txt"))
        *strrchr(lower, '.') = '\0';
    return source_language_of(lower) || g_regex_match_simple("\\.jso?nc?$", lower, 0, 0);
}

// In a pattern, KERNEL stands for the extension of any language.
static bool names_exercise(GHashTable *ids, const char *name, const char *pattern)
{
    const SourceLanguage *language = source_language_of(name);
    g_autofree char *stem = source_stem(name);
    g_autofree char *plain = g_strconcat(stem, language ? ".KERNEL" : "", NULL);
    g_auto(GStrv) parts = g_regex_split_simple(pattern, plain, 0, 0);
    return parts[0] && parts[1] && g_hash_table_contains(ids, parts[0]);
}

static void check_folder(const Bank *bank, GHashTable *ids, const char *folder,
                         const char *const *endings, const char *forms, GPtrArray *faults)
{
    g_autofree char *root = g_build_filename(bank->root, folder, NULL);
    g_autoptr(GPtrArray) names = folder_files(root, "");
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *name = g_utf8_make_valid(names->pdata[i], -1);
        bool is_read = !is_meant_for_the_bank(name);
        for (const char *const *ending = endings; *ending && !is_read; ending++)
            is_read = names_exercise(ids, name, *ending);
        if (is_read)
            continue;
        g_autofree char *stem = g_strndup(name, strcspn(name, "."));
        const char *nearest = text_nearest(stem, (const char *const *)bank->ids->pdata);
        const SourceLanguage *language = source_language_of(name);
        g_autoptr(GString) names_read = g_string_new(forms);
        g_string_replace(names_read, ".KERNEL", (language ? language : bank->language)->extension,
                         0);
        notes_add(faults, "%s/%s: no exercise reads this file; name it %s%s%s, or remove it", root,
                  name, names_read->str, nearest ? " with the ID " : "", nearest ? nearest : "");
    }
}

GPtrArray *verify_bank_files(const Bank *bank)
{
    GPtrArray *faults = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    if (!bank_check_course(bank, &error))
        add_lines(faults, error->message);
    if (bank->ids->len == 0)
        notes_add(faults, "%s: has no exercises; add one with `gpuquiz new`", bank->root);
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < bank->ids->len; i++)
        g_hash_table_add(ids, g_utf8_make_valid(bank->ids->pdata[i], -1));
    check_folder(bank, ids, "exercises", (const char *const[]){"\\.json$", NULL}, "ID.json",
                 faults);
    check_folder(bank, ids, "kernels",
                 (const char *const[]){"\\.KERNEL$", "\\.[^./]+\\.KERNEL$", NULL},
                 "ID.KERNEL or ID.NAME.KERNEL", faults);
    check_folder(
        bank, ids, "answers",
        (const char *const[]){"\\.(?:KERNEL|json)$", "\\.(?:right|wrong)/.+\\.KERNEL$", NULL},
        "ID.json, ID.KERNEL, ID.right/NAME.KERNEL or ID.wrong/VERDICT--WHAT.KERNEL", faults);
    return faults;
}
