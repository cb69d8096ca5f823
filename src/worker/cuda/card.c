#include "worker/cuda/card.h"

#include "worker/needs.h"

#include <string.h>

// The driver does not survive a fork, so each child loads it for itself.
static void *start(const BackendSettings *settings, SandboxNeeds *needs)
{
    static Card card;
    card.library = settings->library;
    configure_nvidia_driver();
    *needs = gpu_needs(card.library);
    pretend_sockets(needs);
    return &card;
}

static int attribute(const CudaDriver *driver, int device, int which)
{
    int value = 0;
    driver->cuDeviceGetAttribute(&value, which, device);
    return value;
}

static void describe(void *state, GArray *infos, GArray *findings)
{
    Card *card = state;
    const CudaDriver *driver = &card->driver;
    int count = 0, version = 0;
    if (!cuda_driver_open(&card->driver, card->library, findings) ||
        !cuda_succeeded(driver, driver->cuDeviceGetCount(&count), "cuDeviceGetCount", findings))
        return;
    driver->cuDriverGetVersion(&version);
    for (int i = 0; i < count; i++) {
        DeviceInfo info = {.platform = "CUDA", .is_gpu = true, .has_warps = true};
        int device = 0;
        driver->cuDeviceGet(&device, i);
        driver->cuDeviceGetName(info.name, sizeof info.name, device);
        g_snprintf(info.driver_version, sizeof info.driver_version, "CUDA %d.%d", version / 1000,
                   version % 1000 / 10);
        info.max_work_group = (guint64)attribute(driver, device, CUDA_MAX_THREADS_PER_BLOCK);
        info.capability = (guint32)(attribute(driver, device, CUDA_CAPABILITY_MAJOR) * 10 +
                                    attribute(driver, device, CUDA_CAPABILITY_MINOR));
        g_array_append_val(infos, info);
    }
}

static bool open_card(Card *card, guint32 index, GArray *findings)
{
    const CudaDriver *driver = &card->driver;
    int device = 0;
    return card->ended ||
           (cuda_driver_open(&card->driver, card->library, findings) &&
            cuda_succeeded(driver, driver->cuDeviceGet(&device, (int)index), "cuDeviceGet",
                           findings) &&
            cuda_succeeded(driver,
                           driver->cuCtxCreate_v2(&card->context, CUDA_BLOCKING_SYNC, device),
                           "cuCtxCreate", findings) &&
            cuda_succeeded(driver, driver->cuEventCreate(&card->started, 0), "cuEventCreate",
                           findings) &&
            cuda_succeeded(driver, driver->cuEventCreate(&card->ended, 0), "cuEventCreate",
                           findings));
}

static void open_ahead(void *state, guint32 device)
{
    g_autoptr(GArray) findings = findings_new();
    open_card(state, device, findings);
}

static void build(void *state, const Request *request, const char *ptx,
                  ProgramFacts *facts G_GNUC_UNUSED, GArray *findings)
{
    Card *card = state;
    const CudaDriver *driver = &card->driver;
    if (!open_card(card, request->device, findings))
        return;
    // The linker holds on to all three.
    static char log[512];
    static int options[] = {CUDA_ERROR_LOG, CUDA_ERROR_LOG_SIZE};
    static void *values[] = {log, GSIZE_TO_POINTER(sizeof log - 1)};
    CudaLinker *linker = NULL;
    size_t size = 0;
    card->ptx = g_strdup(ptx);
    CudaStatus status = driver->cuLinkCreate_v2(G_N_ELEMENTS(options), options, values, &linker);
    if (status == CUDA_SUCCESS)
        status = driver->cuLinkAddData_v2(linker, CUDA_INPUT_PTX, card->ptx, strlen(ptx) + 1,
                                          "kernel", 0, NULL, NULL);
    if (status == CUDA_SUCCESS)
        status = driver->cuLinkComplete(linker, &card->image, &size);
    if (status != CUDA_SUCCESS)
        findings_add(findings, VERDICT_UNSUPPORTED, 0, "The driver did not compile it (%s). %s",
                     cuda_status_name(driver, status), g_strstrip(log));
}

const Backend cuda_backend = {.start = start,
                              .describe = describe,
                              .open = open_ahead,
                              .build = build,
                              .load = card_load,
                              .launch = card_launch,
                              .collect = card_collect,
                              .release = card_release};
