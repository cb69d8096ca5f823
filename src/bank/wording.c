#include "bank/wording.h"

#include "base/json.h"

static void add_strings(GString *text, const cJSON *node)
{
    if (cJSON_IsString(node))
        g_string_append_printf(text, "%s\n", node->valuestring);
    for (const cJSON *child = node ? node->child : NULL; child; child = child->next)
        add_strings(text, child);
}

Wording wording_read(const Bank *bank, const char *id)
{
    const Wording wording = {g_string_new(id), g_string_new(NULL)};
    g_autofree char *path = bank_path(bank, "exercises", id, ".json");
    g_autofree char *answers_path = bank_path(bank, "answers", id, ".json");
    g_autoptr(JsonFile) definition = json_read(path, NULL);
    g_autoptr(JsonFile) answers = json_read(answers_path, NULL);
    const cJSON *root = definition ? definition->root : NULL;
    g_string_append_c(wording.name, '\n');
    add_strings(wording.name, json_get(root, "title"));
    add_strings(wording.name, json_get(root, "keywords"));
    add_strings(wording.body, json_get(root, "prompt"));
    add_strings(wording.body, json_get(root, "claims"));
    add_strings(wording.body, json_get(root, "hints"));
    add_strings(wording.body, answers ? json_get(answers->root, "explanation") : NULL);
    return wording;
}

void wording_clear(Wording *wording)
{
    g_string_free(wording->name, TRUE);
    g_string_free(wording->body, TRUE);
}
