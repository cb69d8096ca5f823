#include "cli/student/commands.h"

#include "report/json.h"
#include "report/page.h"

static void add_json(cJSON *list, const Exercise *exercise)
{
    cJSON *entry = json_append_object(list);
    json_add_text(entry, "id", exercise->id);
    json_add_text(entry, "kind", kind_names[exercise->kind]);
    json_add_text(entry, "title", exercise->title);
    cJSON_AddNumberToObject(entry, "points", exercise->points);
}

static int run(Invocation *call, GError **error)
{
    const Bank *bank = invocation_bank(call, error);
    g_autoptr(GPtrArray) ids =
        bank ? bank_select(bank, (const char *const *)call->args, error) : NULL;
    if (!ids)
        return FAILURE_USAGE;
    g_autoptr(cJSON) root = report_json_new();
    cJSON *list = cJSON_AddArrayToObject(root, "exercises");
    g_auto(Page) page = page_for(stdout);
    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Exercise) exercise = exercise_load_summary(bank, ids->pdata[i], error);
        if (!exercise)
            return FAILURE_USAGE;
        if (call->json)
            add_json(list, exercise);
        else
            page_add(&page, STYLE_PLAIN, "%-32s %-10s %s\n", exercise->id,
                     kind_names[exercise->kind], exercise->title);
    }
    if (call->json)
        report_json_print(root);
    page_flush(&page, stdout);
    return EXIT_PASSED;
}

const Command list_command = {"list",
                              "[TOPIC...]",
                              "List the exercises, in the order of the course.",
                              .most_args = ANY_NUMBER,
                              .shared = USES_BANK | USES_JSON,
                              .run = run};
