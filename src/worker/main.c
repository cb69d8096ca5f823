// gpuquiz-worker: the server program for OpenCL drivers.
#include "base/install.h"
#include "worker/needs.h"
#include "worker/pocl_linker.h"
#include "worker/worker.h"

#include <dlfcn.h>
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
        // With no cache, NVIDIA's driver takes a second longer to open a context.
        {"CUDA_CACHE_PATH", "/proc/self/cwd/cache"},
        {"CUDA_DEVICE_MAX_CONNECTIONS", "1"},
        // PoCL's threaded driver hangs after a fork.
        {"POCL_DEVICES", "basic"},
        // One compilation serves every work-group size.
        {"POCL_WORK_GROUP_SPECIALIZATION", "0"},
        {"OCLGRIND_NUM_THREADS", "1"},
        {"OCLGRIND_LOG", "/dev/null"},
        {"OCLGRIND_MAX_WGSIZE", "4096"},
        {"OCLGRIND_LOCAL_MEM_SIZE", "1048576"},
        {"OCLGRIND_GLOBAL_MEM_SIZE", "2000000000"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        g_setenv(settings[i][0], settings[i][1], TRUE);
}

static void load_inspector(Worker *worker)
{
    g_autofree char *path = install_helper("gpuquiz-inspector.so");
    void *plugin = dlopen(path, RTLD_NOW);
    worker->inspector = plugin ? dlsym(plugin, "gpuquiz_inspector") : NULL;
    if (worker->inspector)
        g_setenv("OCLGRIND_PLUGINS", path, TRUE);
    else
        worker->load_failure = g_strdup(dlerror());
}

// A first build loads PoCL's built-ins and its code generator, which every child then inherits.
// GPU drivers do not survive a fork, so their children start from nothing.
static void warm_up(Worker *worker)
{
    g_autoptr(GArray) findings = findings_new();
    if (worker->kind == DRIVER_INSPECTOR)
        opencl_open(worker, 0, findings);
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

static SandboxNeeds sandbox_needs(const Worker *worker)
{
    if (worker->kind == DRIVER_PREPROCESSOR)
        return (SandboxNeeds){.memory_mebibytes = 256};
    SandboxNeeds needs =
        worker->kind == DRIVER_OTHER ? gpu_needs(worker->library) : pocl_needs(worker->library);
    if (worker->kind == DRIVER_INSPECTOR)
        needs = (SandboxNeeds){needs.programs, needs.readable, .starts_threads = true,
                               .memory_mebibytes = 1536, .buffer_copies = 100};
    return needs;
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
    worker.warp_header = read_helper("warp.h");
    worker.warp_simulated = read_helper("warp-simulated.cl");
    worker.warp_barriers = read_helper("warp-barriers.cl");
    worker.warp_ptx = read_helper("warp-ptx.cl");
    configure_drivers();
    if (settings->library)
        select_driver(settings->library);
    if (worker.kind == DRIVER_INSPECTOR)
        load_inspector(&worker);
    if (settings->warm)
        warm_up(&worker);
    *needs = sandbox_needs(&worker);
    return &worker;
}

int main(int argc, char **argv)
{
    static const Backend opencl = {.start = start,
                                   .describe = opencl_describe,
                                   .translate = preprocess,
                                   .open = open_ahead,
                                   .build = build,
                                   .load = execution_load,
                                   .launch = execution_launch,
                                   .collect = execution_collect,
                                   .release = execution_release};
    return backend_main(argc, argv, &opencl);
}
