#include "grade/owner.h"

#include <string.h>

void owner_free(Owner *owner)
{
    if (!owner)
        return;
    g_free(owner->name);
    g_free(owner->id);
    g_free(owner->alias);
    g_free(owner->file);
    g_free(owner);
}

char *owner_handle(const Owner *owner)
{
    return g_strconcat(owner->name, owner->id ? "_" : NULL, owner->id, NULL);
}

GHashTable *counts_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

guint counts_add(GHashTable *counts, const char *key)
{
    const guint count = counts_of(counts, key) + 1;
    g_hash_table_insert(counts, g_strdup(key), GUINT_TO_POINTER(count));
    return count;
}

guint counts_of(GHashTable *counts, const char *key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
}

char *shared_prefix(const GPtrArray *names, const char *separators, const Roster *roster)
{
    g_autoptr(GHashTable) uses = counts_new(), hits = counts_new();
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        for (const char *at = strpbrk(name, separators); at && at[1];
             at = strpbrk(at + 1, separators)) {
            g_autofree char *prefix = g_strndup(name, (gsize)(at + 1 - name));
            counts_add(uses, prefix);
            if (roster_has(roster, at + 1))
                counts_add(hits, prefix);
        }
    }
    const char *best = "", *prefix = NULL;
    guint64 best_merit = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, uses);
    while (g_hash_table_iter_next(&each, (gpointer *)&prefix, NULL)) {
        const guint64 count = counts_of(uses, prefix);
        const guint64 merit = (guint64)counts_of(hits, prefix) << 40 | count << 16 | strlen(prefix);
        if (count * 2 > names->len && merit > best_merit) {
            best = prefix;
            best_merit = merit;
        }
    }
    return g_strdup(best);
}
