// The reference's results as a published bank stores them, so that `check` works without it.
// results/ID.json describes each case, and says where in results/ID.bin its runs are. A run there
// is each output buffer's bytes, each followed by its marks if the inspector ran the case.
#include "judge/key.h"

#include "judge/support.h"

// Its NUL tells version control that the file is binary, and has no line ends to convert.
static const char signature[] = "gpuquiz";

// Against accidents only, so the fastest will do.
#define CHECKSUM G_CHECKSUM_MD5

// Of the values before any setup, whose arithmetic may differ from one device to the next.
static char *inputs_checksum(const Case *test, const GPtrArray *starts)
{
    g_autoptr(GPtrArray) before_setup = test->setup ? case_starts(test) : NULL;
    g_autoptr(GChecksum) checksum = g_checksum_new(CHECKSUM);
    for (guint i = 0; i < starts->len; i++) {
        GBytes *start = (before_setup ? before_setup : starts)->pdata[i];
        if (!case_buffer(test, i)->shape.poisoned)
            g_checksum_update(checksum, g_bytes_get_data(start, NULL),
                              (gssize)g_bytes_get_size(start));
    }
    return g_strdup(g_checksum_get_string(checksum));
}

static void append_bytes(GString *values, GBytes *bytes)
{
    g_string_append_len(values, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

static void add_run(cJSON *entry, const char *name, const Case *test, const Run *run,
                    GString *values)
{
    const gsize offset = values->len;
    for (guint i = 0; i < test->buffers->len; i++) {
        if (!buffer_needs_reference(case_buffer(test, i)))
            continue;
        append_bytes(values, run->buffers->pdata[i]);
        if (run->marks->len > 0)
            append_bytes(values, run->marks->pdata[i]);
    }
    g_autofree char *checksum = g_compute_checksum_for_string(CHECKSUM, values->str + offset,
                                                              (gssize)(values->len - offset));
    cJSON *stored = cJSON_AddObjectToObject(entry, name);
    json_add_integer(stored, "offset", offset);
    json_add_text(stored, "checksum", checksum);
}

static void add_facts(cJSON *entry, const Run *run)
{
    if (run->marks->len > 0) {
        json_add_integer(entry, "steps", run->facts.steps);
        cJSON *counts = cJSON_AddObjectToObject(entry, "counts");
        for (CountKind kind = 0; kind < COUNT_KINDS; kind++)
            json_add_integer(counts, count_names[kind], run->facts.counts[kind]);
    }
    json_add_text(entry, "odd_parameter",
                  *run->facts.odd_parameter ? run->facts.odd_parameter : NULL);
}

static bool outputs_differ(const Case *test, const Run *a, const Run *b)
{
    for (guint i = 0; i < test->buffers->len; i++)
        if (buffer_needs_reference(case_buffer(test, i)) &&
            !g_bytes_equal(a->buffers->pdata[i], b->buffers->pdata[i]))
            return true;
    return false;
}

cJSON *answer_key_publish(AnswerKey *key, GBytes **values, GError **error)
{
    g_autoptr(cJSON) root = cJSON_CreateObject();
    json_add_integer(root, "format", 1);
    json_add_integer(root, "seed", key->seed);
    cJSON *cases = cJSON_AddArrayToObject(root, "cases");
    g_autoptr(GString) runs = g_string_new_len(signature, sizeof signature);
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
        cJSON *entry = json_append_object(cases);
        g_autofree char *inputs = inputs_checksum(test, part->starts);
        json_add_text(entry, "name", test->name);
        json_add_text(entry, "inputs", inputs);
        if (!part->reference)
            continue;
        add_facts(entry, part->reference);
        cJSON_AddBoolToObject(entry, "inexact",
                              is_inspected(key->judge, test) && answer_key_may_be_inexact(key, i));
        add_run(entry, "outputs", test, part->reference, runs);
        const Run *second = answer_key_second_opinion(key, i, device);
        if (second && outputs_differ(test, second, part->reference))
            add_run(entry, "second_opinion", test, second, runs);
    }
    *values = g_string_free_to_bytes(g_steal_pointer(&runs));
    return g_steal_pointer(&root);
}

static guint64 read_count(const cJSON *object, const char *name)
{
    const char *text = json_get_text(object, name);
    return text ? g_ascii_strtoull(text, NULL, 10) : 0;
}

static void read_facts(const cJSON *entry, RunFacts *facts)
{
    facts->steps = read_count(entry, "steps");
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++)
        facts->counts[kind] = json_get(json_get(entry, "counts"), count_names[kind])
                                  ? read_count(json_get(entry, "counts"), count_names[kind])
                                  : UNKNOWN_COUNT;
    if (json_get_text(entry, "odd_parameter"))
        g_strlcpy(facts->odd_parameter, json_get_text(entry, "odd_parameter"),
                  sizeof facts->odd_parameter);
}

// Copies, because cells must be aligned.
static bool take_bytes(GPtrArray *list, GBytes *values, gsize *offset, gsize size)
{
    const void *data = g_bytes_get_region(values, 1, *offset, size);
    if (data)
        g_ptr_array_add(list, g_bytes_new(data, size));
    *offset += size;
    return data != NULL;
}

// NULL unless what is stored is whole, and of this case's sizes.
static Run *read_run(const cJSON *entry, const char *name, const Case *test,
                     const GPtrArray *starts, GBytes *values)
{
    const cJSON *stored = json_get(entry, name);
    const bool has_marks = json_get(entry, "steps") != NULL;
    const gsize first = read_count(stored, "offset");
    gsize offset = first;
    g_autoptr(Run) run = run_new();
    read_facts(entry, &run->facts);
    for (guint i = 0; i < test->buffers->len; i++) {
        const BufferSpec *buffer = case_buffer(test, i);
        const gsize cells = plan_buffer_cells(&buffer->shape);
        if (!buffer_needs_reference(buffer)) {
            g_ptr_array_add(run->buffers, g_bytes_ref(starts->pdata[i]));
            if (has_marks)
                g_ptr_array_add(run->marks, g_bytes_new_take(g_malloc0(cells), cells));
        } else if (!stored ||
                   !take_bytes(run->buffers, values, &offset, plan_buffer_size(&buffer->shape)) ||
                   (has_marks && !take_bytes(run->marks, values, &offset, cells))) {
            return NULL;
        }
    }
    g_autofree char *checksum = g_compute_checksum_for_data(
        CHECKSUM, g_bytes_get_region(values, 1, offset > first ? first : 0, offset - first),
        offset - first);
    return !stored || g_strcmp0(checksum, json_get_text(stored, "checksum")) == 0
               ? g_steal_pointer(&run)
               : NULL;
}

bool published_part(const AnswerKey *key, guint index, GPtrArray *starts, KeyCase *part,
                    GError **error)
{
    const Case *test = key->cases->pdata[index];
    const cJSON *entry = cJSON_GetArrayItem(json_get(key->published->root, "cases"), (int)index);
    g_autofree char *path = bank_path(key->exercise->bank, "results", key->exercise->id, ".bin");
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) values = file ? g_mapped_file_get_bytes(file) : g_bytes_new(NULL, 0);
    g_autofree char *inputs = inputs_checksum(test, starts);
    const bool has_second = json_get(entry, "second_opinion") != NULL;
    g_autoptr(Run) first = read_run(entry, "outputs", test, starts, values);
    g_autoptr(Run) second =
        has_second ? read_run(entry, "second_opinion", test, starts, values) : NULL;
    if (!first || (has_second && !second) || g_strcmp0(inputs, json_get_text(entry, "inputs")) != 0)
        return fail(error, FAILURE_USAGE,
                    "%s: the published results are damaged, or the case \"%s\" has been changed; "
                    "get a fresh copy of the bank",
                    path, test->name);
    *part = (KeyCase){.starts = g_ptr_array_ref(starts),
                      .reference = g_steal_pointer(&first),
                      .seconds = {g_steal_pointer(&second)},
                      .knows_precision = json_get(entry, "inexact") != NULL,
                      .is_inexact = cJSON_IsTrue(json_get(entry, "inexact"))};
    return true;
}
