#include "run/machine.h"

#include "base/cache.h"
#include "base/files.h"
#include "run/tools.h"

#include <string.h>

// How long a driver that offered no device is left alone. Mesa installs several such.
enum { RETRY_SECONDS = 300 };

static Driver *driver_new(DriverKind kind, const char *library)
{
    Driver *driver = g_new0(Driver, 1);
    driver->kind = kind;
    driver->library = g_strdup(library);
    driver->expects_device =
        !library || !(strstr(library, "libMesa") || strstr(library, "libRusticl"));
    // A GPU's driver does not survive a fork, so its server has nothing to keep warm.
    driver->server =
        server_new(kind, library, kind >= DRIVER_OTHER ? SERVER_PRIVATE : SERVER_SHARED);
    return driver;
}

static void driver_free(gpointer data)
{
    Driver *driver = data;
    server_free(driver->server);
    g_free(driver->library);
    g_free(driver->failure);
    g_free(driver);
}

Session *driver_session(const Driver *driver)
{
    return session_new(driver->server, driver->kind);
}

Session *device_session(const Device *device)
{
    return device->spares ? spares_take(device->spares) : driver_session(device->driver);
}

static const char *setting(const char *variable, const char *usual)
{
    const char *value = g_getenv(variable);
    return value && *value ? value : usual;
}

static void add_driver(Machine *machine, const char *library)
{
    g_autofree char *name = g_path_get_basename(library);
    if (strstr(name, "oclgrind")) // a simulator, which says nothing about any device
        return;
    for (guint i = 0; i < machine->drivers->len; i++)
        if (g_str_has_suffix(((const Driver *)machine->drivers->pdata[i])->library, name))
            return;
    g_ptr_array_add(machine->drivers,
                    driver_new(strstr(name, "pocl") ? DRIVER_POCL : DRIVER_OTHER, library));
}

static void add_icd_file(Machine *machine, const char *path)
{
    g_autofree char *library = NULL;
    if (g_file_get_contents(path, &library, NULL, NULL) && *g_strstrip(library))
        add_driver(machine, library);
}

// OCL_ICD_VENDORS names a folder, an .icd file or a library, as it does for the loader.
static void find_drivers(Machine *machine)
{
    const char *vendors = setting("OCL_ICD_VENDORS", "/etc/OpenCL/vendors");
    g_autoptr(GPtrArray) names = folder_files(vendors, ".icd");
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(vendors, names->pdata[i], NULL);
        add_icd_file(machine, path);
    }
    if (g_str_has_suffix(vendors, ".icd"))
        add_icd_file(machine, vendors);
    else if (strstr(vendors, ".so"))
        add_driver(machine, vendors);
    // Containers often have NVIDIA's driver without its .icd file.
    if (g_file_test("/dev/nvidiactl", G_FILE_TEST_EXISTS))
        add_driver(machine, "libnvidia-opencl.so.1");
}

static Driver *find_cuda_driver(void)
{
    const char *named = setting("GPUQUIZ_CUDA_DRIVER", NULL);
    const bool has_card = g_file_test("/dev/nvidiactl", G_FILE_TEST_EXISTS);
    // Under WSL, a GPU of any make is /dev/dxg.
    if (!named && !has_card && !g_file_test("/dev/dxg", G_FILE_TEST_EXISTS))
        return NULL;
    Driver *driver = driver_new(DRIVER_CUDA, named ? named : "libcuda.so.1");
    driver->expects_device = named || has_card;
    return driver;
}

static void add_devices_to_key(GChecksum *key, const GArray *devices)
{
    for (guint i = 0; i < devices->len; i++)
        cache_key_add(key, &g_array_index(devices, Device, i).info, sizeof(DeviceInfo));
}

static char *tools_fingerprint(const Machine *machine)
{
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
    cache_key_add_file(key, "/proc/self/exe");
    tools_add_to_key(key);
    for (guint i = 0; i < machine->drivers->len; i++)
        tools_add_library_to_key(key, ((const Driver *)machine->drivers->pdata[i])->library);
    tools_add_library_to_key(key, machine->cuda ? machine->cuda->library : NULL);
    add_devices_to_key(key, machine->devices);
    add_devices_to_key(key, machine->cards);
    return g_strdup(g_checksum_get_string(key));
}

static char *fingerprint(const char *tools)
{
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *boot = NULL;
    g_file_get_contents("/proc/sys/kernel/random/boot_id", &boot, NULL, NULL);
    cache_key_add_text(key, boot);
    cache_key_add_text(key, tools);
    cache_key_add_file(key, "/dev/dri");
    return g_strdup(g_checksum_get_string(key));
}

static void ask_for_devices(Driver *driver, GArray *infos)
{
    Server *cold = server_new(driver->kind, driver->library, SERVER_COLD);
    Session *session = session_new(cold, driver->kind);
    g_autoptr(GArray) findings = findings_new();
    session_describe(session, infos, findings);
    if (findings->len > 0)
        driver->failure = g_strdup(g_array_index(findings, Finding, 0).message);
    session_free(session);
    server_free(cold);
}

static char *listing_key(const Driver *driver, const char *machine_state, gint64 period)
{
    g_autofree char *identity =
        g_strdup_printf("devices %s %s %ld", machine_state, driver->library, period);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
}

static void list_devices(GArray *devices, Driver *driver, const char *machine_state, bool afresh)
{
    const gint64 period = g_get_real_time() / G_USEC_PER_SEC / RETRY_SECONDS;
    g_autofree char *key = listing_key(driver, machine_state, 0),
                    *failure_key = listing_key(driver, machine_state, period);
    g_autoptr(GBytes) known = afresh ? NULL : cache_get(key);
    // Without PoCL there may be nothing to judge on, so it is always tried again.
    g_autoptr(GBytes) failure =
        afresh || driver->kind == DRIVER_POCL ? NULL : cache_get(failure_key);
    g_autoptr(GArray) infos = g_array_new(FALSE, TRUE, sizeof(DeviceInfo));
    if (known) {
        g_array_append_vals(infos, g_bytes_get_data(known, NULL),
                            (guint)(g_bytes_get_size(known) / sizeof(DeviceInfo)));
    } else if (failure) {
        driver->failure = g_strndup(g_bytes_get_data(failure, NULL), g_bytes_get_size(failure));
    } else {
        ask_for_devices(driver, infos);
        if (infos->len > 0)
            cache_put(key, infos->data, infos->len * sizeof(DeviceInfo));
        else if (driver->failure)
            cache_put(failure_key, driver->failure, strlen(driver->failure));
    }
    for (guint i = 0; i < infos->len; i++) {
        const Device device = {
            g_array_index(infos, DeviceInfo, i), driver, i,
            driver->kind == DRIVER_POCL ? NULL : spares_new(driver->server, driver->kind, i)};
        g_array_append_val(devices, device);
    }
}

static int preference(const Device *device)
{
    return device->info.is_gpu ? 0 : device->driver->kind == DRIVER_POCL ? 1 : 2;
}

static int compare_devices(gconstpointer a, gconstpointer b)
{
    return preference(a) - preference(b);
}

Machine *machine_open(bool afresh)
{
    Machine *machine = g_new0(Machine, 1);
    machine->inspector = driver_new(DRIVER_INSPECTOR, NULL);
    machine->drivers = g_ptr_array_new_with_free_func(driver_free);
    machine->devices = g_array_new(FALSE, TRUE, sizeof(Device));
    machine->cards = g_array_new(FALSE, TRUE, sizeof(Device));
    find_drivers(machine);
    machine->cuda = find_cuda_driver();
    g_autofree char *tools = tools_fingerprint(machine), *before_devices = fingerprint(tools);
    for (guint i = 0; i < machine->drivers->len; i++)
        list_devices(machine->devices, machine->drivers->pdata[i], before_devices, afresh);
    if (machine->cuda)
        list_devices(machine->cards, machine->cuda, before_devices, afresh);
    g_array_sort(machine->devices, compare_devices);
    machine->tools_fingerprint = tools_fingerprint(machine);
    machine->fingerprint = fingerprint(machine->tools_fingerprint);
    return machine;
}

static void free_devices(GArray *devices)
{
    for (guint i = 0; i < devices->len; i++)
        spares_free(g_array_index(devices, Device, i).spares);
    g_array_unref(devices);
}

void machine_free(Machine *machine)
{
    free_devices(machine->devices);
    free_devices(machine->cards);
    g_clear_pointer(&machine->cuda, driver_free);
    g_clear_pointer(&machine->inspector, driver_free);
    g_ptr_array_unref(machine->drivers);
    g_free(machine->tools_fingerprint);
    g_free(machine->fingerprint);
    g_free(machine);
}

static bool is_wanted(const Device *device, guint index, const char *wanted)
{
    guint64 number = 0;
    if (g_ascii_strcasecmp(wanted, "gpu") == 0)
        return device->info.is_gpu;
    if (g_ascii_strcasecmp(wanted, "cpu") == 0)
        return !device->info.is_gpu;
    if (g_ascii_string_to_unsigned(wanted, 10, 0, 63, &number, NULL))
        return number == index;
    return strcasestr(device->info.name, wanted) || strcasestr(device->info.platform, wanted);
}

// Cards have no index of their own.
static const Device *wanted_card(const Machine *machine, const char *wanted)
{
    for (guint i = 0; i < machine->cards->len; i++)
        if (!wanted || is_wanted(&g_array_index(machine->cards, Device, i), G_MAXUINT, wanted))
            return &g_array_index(machine->cards, Device, i);
    return NULL;
}

const Device *machine_card(const Machine *machine, const char *wanted, const Device *device)
{
    const Device *same = NULL;
    for (guint i = 0; device && i < machine->cards->len; i++) {
        const Device *card = &g_array_index(machine->cards, Device, i);
        if (g_str_equal(card->info.name, device->info.name) && (!same || i == device->index))
            same = card;
    }
    return same ? same : wanted_card(machine, wanted);
}

const Device *machine_choose(const Machine *machine, const char *wanted, GError **error)
{
    for (guint i = 0; i < machine->devices->len; i++) {
        const Device *device = &g_array_index(machine->devices, Device, i);
        if (!wanted || is_wanted(device, i, wanted))
            return device;
    }
    // A card without OpenCL, as under WSL, leaves OpenCL C to PoCL.
    if (wanted_card(machine, wanted) && machine_pocl(machine))
        return machine_pocl(machine);
    g_autoptr(GString) failures = g_string_new(NULL);
    for (guint i = 0; i < machine->drivers->len; i++) {
        const Driver *driver = machine->drivers->pdata[i];
        if (driver->failure)
            g_string_append_printf(failures, "\n%s: %s", driver->library, driver->failure);
    }
    if (machine->devices->len > 0)
        fail(error, FAILURE_MACHINE, "no device matches \"%s\"; `gpuquiz devices` lists them%s",
             wanted, failures->str);
    else
        fail(error, FAILURE_MACHINE, "no OpenCL device. To install PoCL: " INSTALL_POCL "%s",
             failures->str);
    return NULL;
}

const Device *machine_pocl(const Machine *machine)
{
    for (guint i = 0; i < machine->devices->len; i++)
        if (g_array_index(machine->devices, Device, i).driver->kind == DRIVER_POCL)
            return &g_array_index(machine->devices, Device, i);
    return NULL;
}

bool device_has(const Device *device, const char *feature)
{
    if (g_str_equal(feature, "images"))
        return device->info.has_images;
    if (g_str_equal(feature, "int64_atomics"))
        feature = "int64_base_atomics";
    g_autofree char *extension =
        g_strconcat(g_str_has_prefix(feature, "cl_") ? "" : "cl_khr_", feature, NULL);
    g_auto(GStrv) extensions = g_strsplit(device->info.extensions, " ", -1);
    return g_strv_contains((const char *const *)extensions, extension);
}
