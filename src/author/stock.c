// Recognises exercises that were taken from the stock bank, also under another id.
#include "author/publish.h"

#include "base/files.h"

// Without comments and white space, which a copy is the first to change.
static char *bare_code(const char *source)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("//[^\n]*|/\\*.*?\\*/|\\s+", source, G_REGEX_DOTALL, 0);
    return g_strjoinv("", parts);
}

static void add_kernels(const Bank *stock, const char *folder, GHashTable *known)
{
    g_autofree char *root = g_build_filename(stock->root, folder, NULL);
    g_autoptr(GPtrArray) names = source_files(root);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(root, names->pdata[i], NULL);
        g_autofree char *source = source_read(path, NULL);
        if (source)
            g_hash_table_add(known, bare_code(source));
    }
}

static bool is_known(GHashTable *known, const Forms *forms)
{
    FOR_EACH_LANGUAGE (language) {
        const Source *source = forms->in[language->index];
        g_autofree char *bare = source ? bare_code(source->text) : NULL;
        if (bare && g_hash_table_contains(known, bare))
            return true;
    }
    return false;
}

static bool holds_stock_kernel(const Exercise *exercise, GHashTable *known)
{
    bool holds =
        is_known(known, exercise->kind == KIND_CODE ? &exercise->references : &exercise->kernels);
    for (guint i = 0; i < exercise->claims->len; i++)
        holds |= is_known(known, &g_array_index(exercise->claims, Claim, i).probes);
    return holds;
}

GPtrArray *ids_solved_in_stock(const Bank *bank, const GPtrArray *ids)
{
    GPtrArray *solved = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autoptr(Bank) stock = bank_open(NULL, NULL);
    if (!stock)
        return solved;
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < ids->len; i++) {
        if (g_ptr_array_find_with_equal_func(stock->ids, ids->pdata[i], g_str_equal, NULL)) {
            g_ptr_array_add(solved, ids->pdata[i]);
            continue;
        }
        if (g_hash_table_size(known) == 0) {
            add_kernels(stock, "answers", known);
            add_kernels(stock, "kernels", known);
        }
        g_autoptr(Exercise) exercise = exercise_load(bank, ids->pdata[i], NULL);
        if (exercise && holds_stock_kernel(exercise, known))
            g_ptr_array_add(solved, ids->pdata[i]);
    }
    return solved;
}
