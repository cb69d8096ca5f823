#include "cli/student/commands.h"

#include "report/command_json.h"
#include "report/table.h"

static int run(Invocation *call, GError **error)
{
    g_autoptr(Machine) machine = machine_open(true);
    const Device *chosen = machine_choose(machine, call->judging.device, error);
    g_auto(Table) table = table_of(3, ALIGN_LEFT);
    for (guint i = 0; i < machine->devices->len; i++) {
        const Device *device = &g_array_index(machine->devices, Device, i);
        const char *type = device->info.is_gpu ? "gpu" : "cpu";
        table_add(&table, STYLE_BOLD, "%u%s", i, device == chosen ? "*" : "");
        table_add(&table, STYLE_PLAIN, "%s", type);
        table_add(&table, STYLE_PLAIN, "%s, driver %s, work-groups up to %lu", device_label(device),
                  device->info.driver_version, device->info.max_work_group);
    }
    const Device *card = machine_card(machine, call->judging.device, chosen);
    for (guint i = 0; i < machine->cards->len; i++) {
        const Device *device = &g_array_index(machine->cards, Device, i);
        table_add(&table, STYLE_BOLD, "%s", device == card ? " *" : "");
        table_add(&table, STYLE_PLAIN, "cuda");
        table_add(&table, STYLE_PLAIN, "%s, %s, compute capability %u.%u", device_label(device),
                  device->info.driver_version, device->info.capability / 10,
                  device->info.capability % 10);
    }
    g_auto(Page) page = page_for(stdout);
    page_add_table(&page, "", &table);
    if (chosen)
        page_say(&page, STYLE_PLAIN, "* is used unless --device names another.");
    if (!card)
        page_say(&page, STYLE_PLAIN, "CUDA kernels run under the inspector, which needs no card.");
    if (call->json)
        print_devices_json(machine, chosen, card);
    else
        page_flush(&page, stdout);
    return EXIT_PASSED;
}

const Command devices_command = {"devices", "", "List what there is to run on.",
                                 .shared = USES_JSON, .run = run};
