#include "cli/student/commands.h"

#include "judge/health.h"
#include "report/json.h"
#include "report/page.h"

static int run(Invocation *call, GError **error G_GNUC_UNUSED)
{
    g_autoptr(GArray) checks = health_check(invocation_bank_root(call));
    g_autoptr(cJSON) root = report_json_new();
    cJSON *list = cJSON_AddArrayToObject(root, "checks");
    g_auto(Page) page = page_for(stdout);
    bool ready = true;
    for (guint i = 0; i < checks->len; i++) {
        const HealthCheck *check = &g_array_index(checks, HealthCheck, i);
        cJSON *entry = json_append_object(list);
        json_add_text(entry, "name", check->name);
        cJSON_AddBoolToObject(entry, "ok", check->ok);
        json_add_text(entry, "detail", check->detail);
        json_add_text(entry, "fix", check->ok ? NULL : check->fix);
        ready &= check->ok || check->is_optional;
        page_add(&page,
                 check->ok            ? STYLE_GOOD
                 : check->is_optional ? STYLE_WARNING
                                      : STYLE_BAD,
                 "%-8s",
                 check->ok            ? "ok"
                 : check->is_optional ? "warning"
                                      : "missing");
        page_add(&page, STYLE_PLAIN, "%-13s %s\n", check->name, check->detail);
        if (!check->ok && check->fix)
            page_add(&page, STYLE_CODE, "%22s%s\n", "", check->fix);
    }
    cJSON_AddBoolToObject(root, "ok", ready);
    if (call->json)
        report_json_print(root);
    else
        page_flush(&page, stdout);
    return ready ? EXIT_PASSED : FAILURE_MACHINE;
}

const Command doctor_command = {"doctor", "",
                                "Try each tool, and say how to install what is missing.",
                                .shared = USES_BANK | USES_JSON, .run = run};
