#include "banks.h"

void put_part(const char *folder, const char *id, const char *suffix, const char *text)
{
    g_autofree char *path = g_strconcat(folder, "/", id, suffix, NULL);
    if (text)
        (g_str_has_suffix(suffix, ".json") ? put_json : put_file)(path, text);
}

static void put_definition(const char *id, const char *kind, const char *global, const char *fields)
{
    g_autofree char *definition = g_strdup_printf(
        "{'format': 1, 'kind': %s, 'title': 'T', %s'params': {'n': 3, 'wg': 4},\n"
        "'launches': [{'kernel': 'k', 'global': %s, 'args': ['in', 'out', {'int': 'n'}]}],\n%s}",
        kind, g_str_has_prefix(fields, "'prompt'") ? "" : "'prompt': 'P', ", global, fields);
    put_part("exercises", id, ".json", definition);
}

void put_code(const char *id, const char *fields, const char *reference)
{
    put_definition(id, "'code'", "['round_up(n, wg)'], 'local': ['wg']", fields);
    put_part("kernels", id, ".cl", KERNEL(""));
    put_part("answers", id, ".cl", reference);
}

void put_prediction(const char *id, const char *fields, const char *kernel)
{
    put_definition(id, "'predict', 'ask': 'out'", "['n']", fields);
    put_part("kernels", id, ".cl", kernel);
}

void put_statements(const char *id, const char *fields)
{
    g_autofree char *definition = g_strdup_printf(
        "{'format': 1, 'kind': 'statements', 'title': 'T', 'prompt': 'P', %s 'claims': ["
        "{'text': 'A kernel returns `void`.', 'probe': 'void'},"
        "{'text': 'It may return `int`.', 'probe': 'int', 'error': 'void'}]}",
        fields);
    put_part("exercises", id, ".json", definition);
    put_part("kernels", id, ".void.cl", "kernel void probe(void) {}");
    put_part("kernels", id, ".int.cl", "kernel int probe(void) { return 1; }");
}

const cJSON *entry_with_id(const cJSON *list, const char *id)
{
    const cJSON *entry = list ? list->child : NULL;
    while (entry && g_strcmp0(json_get_text(entry, "id"), id) != 0)
        entry = entry->next;
    return entry;
}
