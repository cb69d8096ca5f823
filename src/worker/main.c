// gpuquiz-worker KIND warm|cold SCRATCH [DRIVER], with gpuquiz on standard input.
#include "base/files.h"
#include "base/install.h"
#include "worker/worker.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *read_helper(const char *name)
{
    g_autofree char *path = install_helper(name);
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        exit(EXIT_FAILURE);
    return text;
}

// The loader sees one driver only, so that no other is loaded into this process.
static void select_driver(Worker *worker, const char *library)
{
    g_autofree char *icd = g_build_filename(worker->scratch, "vendors", "driver.icd", NULL);
    g_autofree char *vendors = g_strconcat(worker->scratch, "/vendors/", NULL);
    g_autofree char *line = g_strconcat(library, "\n", NULL);
    g_mkdir_with_parents(vendors, 0700);
    g_file_set_contents_full(icd, line, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    g_setenv("OCL_ICD_VENDORS", vendors, TRUE);
    const char *lib = g_strrstr(library, "/lib/");
    if (lib && g_path_is_absolute(library))
        worker->driver_prefix = g_strndup(library, (gsize)(lib - library));
}

static void configure_drivers(void)
{
    static const char *const settings[][2] = {
        {"LC_ALL", "C"},
        // Relative, so that they follow each child into its own folder.
        {"TMPDIR", "."},
        {"HOME", "."},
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

// A first build loads the driver's library of built-ins, which every child then inherits.
// GPU drivers do not survive a fork, so their children start from nothing.
static void warm_up(Worker *worker)
{
    g_autoptr(GArray) findings = findings_new();
    if (worker->kind == DRIVER_INSPECTOR)
        opencl_open(worker, 0, findings);
    if (worker->kind != DRIVER_POCL)
        return;
    worker->pocl_header = pocl_header_read(worker->driver_prefix ? worker->driver_prefix : "/usr");
    ProgramFacts facts;
    build(worker, &(Request){.language = 120}, "void warm(void) {}", &facts, findings);
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fputs("gpuquiz starts this program itself.\n", stderr);
        return EXIT_FAILURE;
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setsid(); // Ctrl-C is for gpuquiz, which then stops this server in good order
    closefrom(STDERR_FILENO + 1);
    static Worker worker;
    worker.kind = (DriverKind)(argv[1][0] - '0');
    worker.scratch = argv[3];
    worker.warp_header = read_helper("warp.h");
    worker.warp_simulated = read_helper("warp-simulated.cl");
    worker.warp_barriers = read_helper("warp-barriers.cl");
    worker.warp_ptx = read_helper("warp-ptx.cl");
    if (chdir(worker.scratch) != 0)
        return EXIT_FAILURE;
    configure_drivers();
    if (argc > 4)
        select_driver(&worker, argv[4]);
    if (worker.kind == DRIVER_INSPECTOR)
        load_inspector(&worker);
    if (strcmp(argv[2], "warm") == 0)
        warm_up(&worker);
    serve(&worker);
    folder_remove(worker.scratch);
    _exit(EXIT_SUCCESS); // drivers are slow to unload
}
