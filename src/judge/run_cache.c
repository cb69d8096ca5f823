#include "judge/run_cache.h"

#include "base/cache.h"

#include <string.h>

// The two kinds of facts, the findings, the printed text, the buffers and the marks.
#define ENTRY_TYPE "(ayayaymsaayaay)"

static void add_array(GChecksum *key, GArray *array)
{
    cache_key_add(key, array->data, (gsize)array->len * g_array_get_element_size(array));
}

// A type holds padding and a pointer, which differ from one process to the next.
static void add_shapes(GChecksum *key, const Plan *plan)
{
    g_autoptr(GArray) buffers = g_array_copy(plan->buffers), args = g_array_copy(plan->args);
    const Plan copy = {.buffers = buffers, .args = args};
    for (guint i = 0; plan_type(&copy, i); i++) {
        Type *type = plan_type(&copy, i);
        cache_key_add(key, (const guint8[]){type->kind, type->bytes, type->lanes, type->abi}, 4);
        if (type->layout)
            cache_key_add(key, type->layout, sizeof *type->layout);
        memset(type, 0, sizeof *type);
    }
    add_array(key, buffers);
    add_array(key, plan->launches);
    add_array(key, args);
}

char *run_cache_key(const Judge *judge, const char *source, guint32 language, const char *defines,
                    const Plan *plan, const Target *target)
{
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < plan->starts->len; i++)
        cache_key_add_bulk(key, plan->starts->pdata[i]);
    const Device *device = target->device;
    const guint64 settings[] = {language,
                                device ? device->index : 0,
                                target->optimised,
                                target->may_emulate_warps,
                                target->schedule,
                                target->precision,
                                target->errs_everywhere,
                                target->steps,
                                judge->options.outputs_only};
    cache_key_add(key, settings, sizeof settings);
    cache_key_add_text(key, judge->machine->fingerprint);
    if (device) {
        cache_key_add_text(key, device->driver->library);
        cache_key_add_text(key, device->info.name);
        cache_key_add_text(key, device->info.driver_version);
    }
    cache_key_add_text(key, source);
    cache_key_add_text(key, defines);
    add_shapes(key, plan);
    return g_strdup(g_checksum_get_string(key));
}

static GVariant *blob(const void *data, gsize size)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, data, size, 1);
}

static GVariant *blobs(const GPtrArray *list, const GPtrArray *starts)
{
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE("aay"));
    for (guint i = 0; i < list->len; i++)
        g_variant_builder_add_value(
            &builder,
            starts && list->pdata[i] == starts->pdata[i]
                ? blob(NULL, 0)
                : g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, list->pdata[i], TRUE));
    return g_variant_builder_end(&builder);
}

void run_cache_put(const char *key, const Run *run, const Plan *plan)
{
    // Only the inspector counts steps, and only its findings are sure to come again.
    if (run->findings->len > 0 &&
        (run->facts.steps == 0 || verdict_is_unjudged(findings_verdict(run->findings))))
        return;
    g_autoptr(GVariant) entry = g_variant_ref_sink(
        g_variant_new("(@ay@ay@ayms@aay@aay)", blob(&run->program, sizeof run->program),
                      blob(&run->facts, sizeof run->facts),
                      blob(run->findings->data, run->findings->len * sizeof(Finding)), run->printed,
                      blobs(run->buffers, plan->starts), blobs(run->marks, NULL)));
    cache_put(key, g_variant_get_data(entry), g_variant_get_size(entry));
}

// Copies, because cells must be aligned.
static void read_blobs(GVariant *all, const GPtrArray *starts, GPtrArray *list)
{
    for (gsize i = 0; i < g_variant_n_children(all); i++) {
        g_autoptr(GVariant) one = g_variant_get_child_value(all, i);
        const gsize size = g_variant_get_size(one);
        g_ptr_array_add(list, size == 0 && starts ? g_bytes_ref(starts->pdata[i])
                                                  : g_bytes_new(g_variant_get_data(one), size));
    }
}

Run *run_cache_get(const char *key, const Plan *plan)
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
    read_blobs(buffers, plan->starts, run->buffers);
    read_blobs(marks, NULL, run->marks);
    return run;
}
