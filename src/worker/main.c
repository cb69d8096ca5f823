// gpuquiz-worker: the server program for OpenCL's drivers and for CUDA's.
#include "base/install.h"
#include "worker/cuda/card.h"
#include "worker/needs.h"
#include "worker/pocl_linker.h"
#include "worker/worker.h"

#include <stdlib.h>

static char *read_helper(const char *name)
{
    g_autofree char *path = install_helper(name);
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        exit(EXIT_FAILURE);
    return text;
}

// The loader sees one driver only, so that no other is loaded into this process.
static void select_driver(const char *library)
{
    g_autofree char *line = g_strconcat(library, "\n", NULL);
    g_mkdir_with_parents("../vendors", 0755);
    g_file_set_contents_full("../vendors/driver.icd", line, -1, G_FILE_SET_CONTENTS_NONE, 0644,
                             NULL);
    g_setenv("OCL_ICD_VENDORS", "../vendors/", TRUE);
}

static void configure_drivers(void)
{
    static const char *const settings[][2] = {
        // Relative, so that it follows each child into its own folder.
        {"POCL_CACHE_DIR", "cache"},
        {"POCL_KERNEL_CACHE", "0"},
        // PoCL's threaded driver hangs after a fork.
        {"POCL_DEVICES", "basic"},
        // One compilation serves every work-group size.
        {"POCL_WORK_GROUP_SPECIALIZATION", "0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        g_setenv(settings[i][0], settings[i][1], TRUE);
}

// A first build loads PoCL's built-ins and its code generator, which every child then inherits.
// GPU drivers do not survive a fork, so their children start from nothing.
static void warm_up(Worker *worker)
{
    g_autoptr(GArray) findings = findings_new();
    if (worker->kind != DRIVER_POCL)
        return;
    g_autofree char *prefix = driver_prefix(worker->library);
    worker->pocl_header = pocl_header_read(prefix);
    pocl_linker_shorten();
    ProgramFacts facts;
    const char *const source = "kernel void warm(global int *out) {"
                               " local int last[2];"
                               " for (int i = 0; i < out[0]; i++) {"
                               "  last[get_local_id(0)] = i; barrier(CLK_LOCAL_MEM_FENCE); "
                               "out[get_global_id(0)] = last[0];"
                               " } }";
    build(worker, &(Request){.language = 120}, source, &facts, findings);
}

static void open_ahead(void *state, guint32 device)
{
    g_autoptr(GArray) findings = findings_new();
    opencl_open(state, device, findings);
}

static void *start(const BackendSettings *settings, SandboxNeeds *needs)
{
    static Worker worker;
    worker.kind = settings->kind;
    worker.library = settings->library;
    worker.warp_barriers = read_helper("warp-barriers.cl");
    worker.warp_ptx = read_helper("warp-ptx.cl");
    configure_drivers();
    configure_nvidia_driver();
    select_driver(settings->library);
    if (settings->warm)
        warm_up(&worker);
    *needs = worker.kind == DRIVER_POCL ? pocl_needs(worker.library) : gpu_needs(worker.library);
    return &worker;
}

int main(int argc, char **argv)
{
    static const Backend opencl = {.start = start,
                                   .describe = opencl_describe,
                                   .open = open_ahead,
                                   .build = build,
                                   .load = execution_load,
                                   .launch = execution_launch,
                                   .collect = execution_collect,
                                   .release = execution_release};
    return backend_main(argc, argv,
                        backend_kind(argc, argv) == DRIVER_CUDA ? &cuda_backend : &opencl);
}
