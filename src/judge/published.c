// The reference's results as a published bank stores them, so that `check` works without it.
#include "judge/key.h"

#include <string.h>

static void add_base64(cJSON *parent, const char *name, GBytes *bytes)
{
    g_autofree char *text = g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    json_add_text(parent, name, text);
}

static void add_run(cJSON *entry, const Case *test, const Run *run)
{
    if (run->marks->len > 0) {
        json_add_integer(entry, "steps", run->facts.steps);
        cJSON *counts = cJSON_AddObjectToObject(entry, "counts");
        for (CountKind kind = 0; kind < COUNT_KINDS; kind++)
            json_add_integer(counts, count_names[kind], run->facts.counts[kind]);
    }
    json_add_text(entry, "odd_parameter",
                  *run->facts.odd_parameter ? run->facts.odd_parameter : NULL);
    cJSON *buffers = cJSON_AddObjectToObject(entry, "buffers");
    for (guint i = 0; i < test->buffers->len; i++) {
        if (case_buffer(test, i)->role != ROLE_OUTPUT)
            continue;
        cJSON *buffer = cJSON_AddObjectToObject(buffers, case_buffer(test, i)->shape.name);
        add_base64(buffer, "data", run->buffers->pdata[i]);
        if (run->marks->len > 0)
            add_base64(buffer, "written", run->marks->pdata[i]);
    }
}

cJSON *answer_key_publish(AnswerKey *key, GError **error)
{
    g_autoptr(cJSON) root = cJSON_CreateObject();
    json_add_integer(root, "format", 1);
    json_add_integer(root, "seed", key->seed);
    cJSON *cases = cJSON_AddArrayToObject(root, "cases");
    g_autoptr(GArray) findings = findings_new();
    const Device *device = judge_device_for(key->judge, key->exercise, findings);
    for (guint i = 0; i < key->cases->len && !((const Case *)key->cases->pdata[i])->hidden; i++) {
        const Case *test = key->cases->pdata[i];
        const KeyCase *part = device ? answer_key_case(key, i, device, findings, error) : NULL;
        if (!part && findings->len > 0)
            fail(error, FAILURE_MACHINE, "%s: %s", key->exercise->id,
                 g_array_index(findings, Finding, 0).message);
        if (!part)
            return NULL;
        // Students get no second opinion, so a large case is stored as the plain build gave it.
        const Run *plain = test->inspect ? NULL : answer_key_second_opinion(key, i, device);
        cJSON *entry = json_append_object(cases);
        json_add_text(entry, "name", test->name);
        if (part->reference)
            add_run(entry, test, plain ? plain : part->reference);
    }
    return g_steal_pointer(&root);
}

static bool add_decoded(GPtrArray *list, const char *text, size_t wanted_size)
{
    gsize size = 0;
    guchar *data = text ? g_base64_decode(text, &size) : g_malloc0(size = wanted_size);
    g_ptr_array_add(list, g_bytes_new_take(data, size));
    return size == wanted_size;
}

static guint64 read_count(const cJSON *object, const char *name)
{
    const char *text = json_get_text(object, name);
    return text ? g_ascii_strtoull(text, NULL, 10) : 0;
}

Run *published_run(const AnswerKey *key, guint index, const GPtrArray *starts, GError **error)
{
    const Case *test = key->cases->pdata[index];
    const cJSON *entry = cJSON_GetArrayItem(json_get(key->published->root, "cases"), (int)index);
    g_autoptr(Run) run = run_new();
    run->facts.steps = read_count(entry, "steps");
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++)
        run->facts.counts[kind] = read_count(json_get(entry, "counts"), count_names[kind]);
    if (json_get_text(entry, "odd_parameter"))
        g_strlcpy(run->facts.odd_parameter, json_get_text(entry, "odd_parameter"),
                  sizeof run->facts.odd_parameter);
    bool whole = g_strcmp0(json_get_text(entry, "name"), test->name) == 0;
    for (guint i = 0; whole && i < test->buffers->len; i++) {
        const BufferSpec *buffer = case_buffer(test, i);
        const cJSON *stored = json_get(json_get(entry, "buffers"), buffer->shape.name);
        if (buffer->role == ROLE_OUTPUT)
            whole = json_get_text(stored, "data") &&
                    add_decoded(run->buffers, json_get_text(stored, "data"),
                                plan_buffer_size(&buffer->shape));
        else
            g_ptr_array_add(run->buffers, g_bytes_ref(starts->pdata[i]));
        if (json_get(entry, "steps"))
            whole &= add_decoded(run->marks, json_get_text(stored, "written"),
                                 plan_buffer_cells(&buffer->shape));
    }
    if (whole)
        return g_steal_pointer(&run);
    fail(error, FAILURE_USAGE, "%s: does not fit the case \"%s\"; get a fresh copy of the bank",
         key->published->path, test->name);
    return NULL;
}
