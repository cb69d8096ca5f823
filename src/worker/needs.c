#include "worker/needs.h"

char *driver_prefix(const char *library)
{
    const char *lib = g_path_is_absolute(library) ? g_strrstr(library, "/lib/") : NULL;
    return lib ? g_strndup(library, (gsize)(lib - library)) : g_strdup("/usr");
}

static void add_pattern(GStrvBuilder *patterns, const char *folder, const char *below)
{
    // A regular expression's escapes cover a glob's.
    g_autofree char *escaped = g_regex_escape_string(folder, -1);
    g_autofree char *pattern = g_strconcat(escaped, below, NULL);
    g_strv_builder_add(patterns, pattern);
}

static GStrvBuilder *driver_programs(const char *library)
{
    GStrvBuilder *patterns = g_strv_builder_new();
    g_autofree char *prefix = driver_prefix(library);
    // Not all of share/: the stock bank and its answers are installed there.
    add_pattern(patterns, prefix,
                "/{bin,lib,lib64,libexec,share/pocl,x86_64-conda-*,aarch64-conda-*}");
    return patterns;
}

SandboxNeeds pocl_needs(const char *library)
{
    static const char *const readable[] = {"../vendors", NULL};
    g_autoptr(GStrvBuilder) programs = driver_programs(library);
    return (SandboxNeeds){.programs = (const char *const *)g_strv_builder_end(programs),
                          .readable = readable,
                          .memory_mebibytes = 1536,
                          .buffer_copies = 4,
                          // It keeps the private memory of a whole work-group on the stack.
                          .stack_mebibytes = 120};
}

// A GPU's driver is loaded inside the sandbox. Any folder may hold it, so only libraries are
// opened.
static const char *const *gpu_programs(const char *library)
{
    g_autoptr(GStrvBuilder) patterns = driver_programs(library);
    g_strv_builder_add(patterns, "{/usr/local/{lib,lib64,nvidia,cuda},/opt/{rocm*,amdgpu*,intel}}");
    const char *search = g_getenv("LD_LIBRARY_PATH");
    g_autofree char *home = g_path_get_dirname(library);
    g_autofree char *joined = g_strjoin(":", home, search, NULL);
    g_auto(GStrv) folders = g_strsplit(joined, ":", -1);
    for (char **folder = folders; *folder; folder++)
        if (g_path_is_absolute(*folder))
            add_pattern(patterns, *folder, "/*.so{,.[0-9]*}");
    return (const char *const *)g_strv_builder_end(patterns);
}

SandboxNeeds gpu_needs(const char *library)
{
    static const char *const readable[] = {
        "../vendors", "/sys", "/proc/{driver,devices,modules,sys,self,stat}",
        // Mesa's and libdrm's settings, and the headers of Mesa's compilers.
        "{/etc/drirc,/usr/share/{drirc.d,libdrm,clc},/usr/include/{clc,clang}}", NULL};
    static const char *const devices[] = {"/dev/{nvidia*,dri,kfd,dxg}", "/proc/self/task", NULL};
    return (SandboxNeeds){
        .programs = gpu_programs(library),
        .readable = readable,
        .devices = devices,
        .system_calls =
            "ioctl eventfd2 pipe2 dup memfd_create ftruncate fallocate sendfile prctl getcpu "
            "mbind get_mempolicy set_mempolicy mlock munlock msync mincore membarrier getpriority "
            "sched_get_priority_max sched_get_priority_min sched_getparam sched_getscheduler "
            "epoll_create1 epoll_ctl epoll_wait epoll_pwait select pselect6 "
            // AMD's and Mesa's compile as late as a launch, with files in the child's folder.
            "mkdir mkdirat rmdir unlink unlinkat rename renameat flock",
        // AMD's starts no thread unless it may set that thread's processors, and Mesa's lowers its
        // threads' priority. The real calls could be aimed at any process of the user's.
        .ignored_calls = "sched_setaffinity sched_setscheduler sched_setparam setpriority",
        .keeps_files = true,
        .starts_threads = true,
        .reserves_addresses = true,
        .memory_mebibytes = 4096,
        .buffer_copies = 4};
}

void configure_nvidia_driver(void)
{
    // With no cache, the driver takes a second longer to open a context.
    g_setenv("CUDA_CACHE_PATH", "/proc/self/cwd/cache", TRUE);
    g_setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", TRUE);
}
