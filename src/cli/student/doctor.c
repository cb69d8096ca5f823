#include "cli/student/commands.h"

#include "judge/health.h"
#include "report/command_json.h"
#include "report/table.h"

static void print_text(const GArray *checks, bool is_ready)
{
    g_auto(Page) page = page_for(stdout);
    g_auto(Table) table = table_of(3, ALIGN_LEFT);
    for (guint i = 0; i < checks->len; i++) {
        const HealthCheck *check = &g_array_index(checks, HealthCheck, i);
        if (check->ok)
            table_add(&table, STYLE_GOOD, "ok");
        else if (check->is_optional)
            table_add(&table, STYLE_WARNING, "warning");
        else
            table_add(&table, STYLE_BAD, "missing");
        table_add(&table, STYLE_PLAIN, "%s", check->name);
        table_add(&table, STYLE_PLAIN, "%s", check->detail);
    }
    page_add_table(&page, "", &table);
    for (guint i = 0; i < checks->len; i++) {
        const HealthCheck *check = &g_array_index(checks, HealthCheck, i);
        if (check->ok || !check->fix)
            continue;
        page_say(&page, STYLE_PLAIN, "For the %s:", check->name);
        page_add_lines(&page, STYLE_CODE, "  ", check->fix);
    }
    if (is_ready)
        page_say(&page, STYLE_GOOD, "This machine can judge.");
    page_flush(&page, stdout);
}

static int run(Invocation *call, GError **error G_GNUC_UNUSED)
{
    g_autoptr(GArray) checks = health_check(invocation_bank_root(call));
    bool is_ready = true;
    for (guint i = 0; i < checks->len; i++) {
        const HealthCheck *check = &g_array_index(checks, HealthCheck, i);
        is_ready &= check->ok || check->is_optional;
    }
    (call->json ? print_doctor_json : print_text)(checks, is_ready);
    return is_ready ? EXIT_PASSED : FAILURE_MACHINE;
}

const Command doctor_command = {"doctor", "",
                                "Try each tool, and say how to install what is missing.",
                                .shared = USES_BANK | USES_JSON, .run = run};
