#include "cli/student/commands.h"

#include "report/json.h"
#include "report/table.h"

static int run(Invocation *call, GError **error)
{
    g_autoptr(Machine) machine = machine_open(true);
    const Device *chosen = machine_choose(machine, call->judging.device, error);
    g_autoptr(cJSON) root = report_json_new();
    cJSON *list = cJSON_AddArrayToObject(root, "devices");
    g_auto(Table) table = table_of(3, ALIGN_LEFT);
    for (guint i = 0; i < machine->devices->len; i++) {
        const Device *device = &g_array_index(machine->devices, Device, i);
        const char *type = device->info.is_gpu ? "gpu" : "cpu";
        cJSON *entry = json_append_object(list);
        json_add_integer(entry, "index", i);
        json_add_text(entry, "name", device_label(device));
        json_add_text(entry, "type", type);
        json_add_text(entry, "platform", device->info.platform);
        json_add_text(entry, "driver", device->info.driver_version);
        json_add_integer(entry, "max_work_group", device->info.max_work_group);
        cJSON_AddBoolToObject(entry, "fp64", device_has(device, "fp64"));
        cJSON_AddBoolToObject(entry, "images", device_has(device, "images"));
        cJSON_AddBoolToObject(entry, "default", device == chosen);
        table_add(&table, STYLE_BOLD, "%u%s", i, device == chosen ? "*" : "");
        table_add(&table, STYLE_PLAIN, "%s", type);
        table_add(&table, STYLE_PLAIN, "%s, driver %s, work-groups up to %lu", device_label(device),
                  device->info.driver_version, device->info.max_work_group);
    }
    cJSON_AddBoolToObject(root, "inspector", machine->inspector != NULL);
    g_auto(Page) page = page_for(stdout);
    page_add_table(&page, "", &table);
    page_say(&page, STYLE_PLAIN, "%sThe inspector, Oclgrind, is %s.",
             chosen ? "* is used unless --device names another. " : "",
             machine->inspector ? "installed" : "missing");
    if (call->json)
        report_json_print(root);
    else
        page_flush(&page, stdout);
    return EXIT_PASSED;
}

const Command devices_command = {"devices", "", "List what there is to run on.",
                                 .shared = USES_JSON, .run = run};
