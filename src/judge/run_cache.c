#include "judge/run_cache.h"

#include "base/cache.h"

#include <string.h>

// The two kinds of facts, the findings, the printed text, the buffers and the marks.
#define ENTRY_TYPE "(ayayaymsaayaay)"

static void add_array(GChecksum *key, GArray *array)
{
    cache_key_add(key, array->data, (gsize)array->len * g_array_get_element_size(array));
}

char *run_cache_key(const Judge *judge, const char *source, guint32 language, const char *defines,
                    const Plan *plan, const Target *target)
{
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
    gsize total = 0;
    for (guint i = 0; i < plan->starts->len; i++) {
        gsize size = 0;
        const void *data = g_bytes_get_data(plan->starts->pdata[i], &size);
        total += size;
        if (total > CACHE_ENTRY_LIMIT)
            return NULL;
        cache_key_add(key, data, size);
    }
    const Device *device = target->device;
    g_autofree char *settings = g_strdup_printf(
        "%s %s %u %u %d %d %d %lu %g", judge->machine->fingerprint,
        device ? device->driver->library : "inspector", device ? device->index : 0, language,
        target->optimised, target->schedule, target->precision, target->steps, target->seconds);
    cache_key_add_text(key, settings);
    cache_key_add_text(key, source);
    cache_key_add_text(key, defines);
    add_array(key, plan->buffers);
    add_array(key, plan->launches);
    add_array(key, plan->args);
    return g_strdup(g_checksum_get_string(key));
}

static GVariant *blob(const void *data, gsize size)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, data, size, 1);
}

static GVariant *blobs(const GPtrArray *list)
{
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE("aay"));
    for (guint i = 0; i < list->len; i++)
        g_variant_builder_add_value(
            &builder, g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, list->pdata[i], TRUE));
    return g_variant_builder_end(&builder);
}

void run_cache_put(const char *key, const Run *run)
{
    const Verdict verdict = findings_verdict(run->findings);
    if (verdict_is_unjudged(verdict) || verdict == VERDICT_CRASH)
        return;
    g_autoptr(GVariant) entry = g_variant_ref_sink(
        g_variant_new("(@ay@ay@ayms@aay@aay)", blob(&run->program, sizeof run->program),
                      blob(&run->facts, sizeof run->facts),
                      blob(run->findings->data, run->findings->len * sizeof(Finding)), run->printed,
                      blobs(run->buffers), blobs(run->marks)));
    cache_put(key, g_variant_get_data(entry), g_variant_get_size(entry));
}

// Copies, because cells must be aligned.
static void read_blobs(GVariant *all, GPtrArray *list)
{
    for (gsize i = 0; i < g_variant_n_children(all); i++) {
        g_autoptr(GVariant) one = g_variant_get_child_value(all, i);
        g_ptr_array_add(list, g_bytes_new(g_variant_get_data(one), g_variant_get_size(one)));
    }
}

Run *run_cache_get(const char *key)
{
    g_autoptr(GBytes) bytes = cache_get(key);
    if (!bytes)
        return NULL;
    g_autoptr(GVariant) entry = g_variant_new_from_bytes(G_VARIANT_TYPE(ENTRY_TYPE), bytes, FALSE);
    g_autoptr(GVariant) program = NULL, facts = NULL, findings = NULL, buffers = NULL, marks = NULL;
    Run *run = run_new();
    g_variant_get(entry, "(@ay@ay@ayms@aay@aay)", &program, &facts, &findings, &run->printed,
                  &buffers, &marks);
    memcpy(&run->program, g_variant_get_data(program), sizeof run->program);
    memcpy(&run->facts, g_variant_get_data(facts), sizeof run->facts);
    g_array_append_vals(run->findings, g_variant_get_data(findings),
                        (guint)(g_variant_get_size(findings) / sizeof(Finding)));
    read_blobs(buffers, run->buffers);
    read_blobs(marks, run->marks);
    return run;
}
