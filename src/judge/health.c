#include "judge/health.h"

#include "judge/program.h"

#include <errno.h>
#include <glob.h>
#include <unistd.h>

static void clear_check(gpointer data)
{
    g_free(((HealthCheck *)data)->detail);
}

Run *run_probe(const Judge *judge, const Device *device)
{
    g_autoptr(Program) probe =
        device && device_is_card(device)
            ? program_new(judge, "__global__ void probe() { __syncthreads(); }", LANGUAGE_CUDA,
                          false)
            : program_new(judge, "kernel void probe(void) { barrier(CLK_LOCAL_MEM_FENCE); }", 120,
                          false);
    g_autoptr(Plan) stage = plan_new();
    g_autoptr(GArray) no_buffers = g_array_new(FALSE, FALSE, sizeof(BufferSpec));
    const PlanLaunch launch = {"probe", 1, .global = {2, 1, 1}, .local = {2, 1, 1}};
    g_array_append_val(stage->launches, launch);
    const Case test = {.inspect = true, .defines = "", .buffers = no_buffers, .main = stage};
    return program_run(probe, &test, stage, stage->starts, (Target){.device = device});
}

static void check_platform(GArray *checks, const Judge *judge, const Device *device,
                           HealthCheck check)
{
    g_autoptr(Run) run = run_probe(judge, device);
    const char *label = tool_label(device);
    check.ok = run->findings->len == 0;
    check.detail = check.ok ? g_strdup_printf("%s builds and runs a kernel", label)
                            : g_strdup_printf("%s: %s", label,
                                              g_array_index(run->findings, Finding, 0).message);
    g_array_append_val(checks, check);
}

static void add(GArray *checks, HealthCheck check)
{
    g_array_append_val(checks, check);
}

static void check_driver(GArray *checks, const Driver *driver)
{
    if (driver && driver->failure)
        add(checks,
            (HealthCheck){"driver", .is_optional = true,
                          .detail = g_strdup_printf("%s: %s", driver->library, driver->failure)});
}

// The commonest reason for a driver to find no GPU.
static void check_device_files(GArray *checks)
{
    glob_t paths = {0};
    glob("/dev/{nvidiactl,nvidia-uvm,kfd,dri/renderD*}", GLOB_BRACE, NULL, &paths);
    for (size_t i = 0; i < paths.gl_pathc; i++)
        if (access(paths.gl_pathv[i], R_OK | W_OK) != 0 && errno == EACCES)
            add(checks,
                (HealthCheck){
                    "driver", .is_optional = true,
                    .detail = g_strdup_printf(
                        "you may not open %s; join the group that owns it, and log in again",
                        paths.gl_pathv[i]),
                    .fix = "sudo usermod -aG render,video $USER"});
    globfree(&paths);
}

GArray *health_check(const char *bank_root)
{
    GArray *checks = g_array_new(FALSE, TRUE, sizeof(HealthCheck));
    g_array_set_clear_func(checks, clear_check);
    g_autoptr(Machine) machine = machine_open(true);
    const Judge judge = {.options = {.timeout = DEFAULT_TIMEOUT}, .machine = machine};
    // PoCL judges when a GPU fails.
    const Device *needed =
        machine_pocl(machine) ? machine_pocl(machine) : machine_choose(machine, NULL, NULL);
    for (guint i = 0; i < machine->devices->len; i++) {
        const Device *device = &g_array_index(machine->devices, Device, i);
        check_platform(checks, &judge, device,
                       (HealthCheck){"device", .is_optional = device != needed,
                                     .fix = device_is_pocl(device) ? INSTALL_POCL : NULL});
    }
    for (guint i = 0; i < machine->cards->len; i++)
        check_platform(checks, &judge, &g_array_index(machine->cards, Device, i),
                       (HealthCheck){"cuda", .is_optional = true});
    for (guint i = 0; i < machine->drivers->len; i++)
        check_driver(checks, machine->drivers->pdata[i]);
    check_driver(checks, machine->cuda);
    check_device_files(checks);
    if (!machine_pocl(machine))
        add(checks, (HealthCheck){"device", .is_optional = machine->devices->len > 0,
                                  .detail = g_strdup("PoCL, which runs kernels on the CPU"),
                                  .fix = INSTALL_POCL});
    check_platform(checks, &judge, NULL, (HealthCheck){"inspector"});
    const char *unconfined = confinement_missing();
    const char *means = confinement_available() == CONFINEMENT_LANDLOCK
                            ? "Landlock and seccomp"
                            : "a separate user and seccomp";
    add(checks, (HealthCheck){"confinement", !unconfined, true,
                              g_strdup(unconfined ? unconfined : means), NULL});
    g_autoptr(GError) error = NULL;
    g_autoptr(Bank) bank = bank_open(bank_root, &error);
    add(checks, (HealthCheck){"bank", bank != NULL,
                              .detail = bank ? g_strdup_printf("%u exercises in %s", bank->ids->len,
                                                               bank->root)
                                             : g_strdup(error->message)});
    return checks;
}
