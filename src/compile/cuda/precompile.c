// precompile FOLDER HEADER...: a step of the build. It writes the files that headers.h describes
// into the folder, from gpuquiz's own headers and the host's.
#include "compile/clang.h"
#include "compile/cuda/headers.h"

#include <string.h>

#define IN_GROUPS(names)                                                                           \
    "namespace cooperative_groups { namespace __from = __gq::groups; using " names "; }\n"
#define OPERATIONS                                                                                 \
    "__from::plus, __from::less, __from::greater, __from::bit_and, __from::bit_or, "               \
    "__from::bit_xor"

// The core has most of CUDA's library, so most of these add nothing.
static const struct {
    const char *names, *text;
} public_headers[] = {
    {"cuda.h cuda_runtime.h cuda_runtime_api.h cuda_profiler_api.h device_launch_parameters.h "
     "device_functions.h device_atomic_functions.h device_types.h driver_types.h builtin_types.h "
     "vector_types.h vector_functions.h math_functions.h host_defines.h sm_20_atomic_functions.h "
     "sm_60_atomic_functions.h sm_30_intrinsics.h cooperative_groups.h",
     ""},
    {"cooperative_groups/reduce.h", IN_GROUPS(OPERATIONS ", __from::reduce")},
    {"cooperative_groups/scan.h",
     IN_GROUPS(OPERATIONS ", __from::inclusive_scan, __from::exclusive_scan")},
    {"cooperative_groups/memcpy_async.h",
     IN_GROUPS("__from::memcpy_async, __from::wait, __from::wait_prior")},
    {"math_constants.h", "#include <constants.cuh>\n"},
    {"cuComplex.h", "#include <complex.cuh>\n"},
    {"cublas_v2.h curand.h nvToolsExt.h nvtx3/nvToolsExt.h omp.h",
     "#include <host_libraries.cuh>\n"},
    {"cuda_fp16.h", "typedef __half half, __nv_half, nv_half;\n"
                    "typedef __half2 half2, __nv_half2, nv_half2;\n"},
    {"cuda_bf16.h", "#include <cuda_fp16.h>\n"
                    "typedef __nv_bfloat16 nv_bfloat16;\n"
                    "typedef __nv_bfloat162 nv_bfloat162;\n"},
    {"cuda/atomic cuda/std/atomic cuda/std/limits cuda/std/utility cuda/std/type_traits "
     "cuda/std/cstdint cuda/std/cstddef cuda/std/cmath",
     "namespace cuda { using namespace __gq::cuda; }\n"},
    {"cuda/std/array", "#include <array>\n#include <cuda/std/utility>\n"},
    {"cuda/std/tuple", "#include <tuple>\n#include <cuda/std/utility>\n"},
    {"cuda/std/functional", "#include <functional>\n#include <cuda/std/utility>\n"},
};

// What else may be included, where the host has it.
static const char other_headers[] =
    "bits/stdc++.h|complex.h|ctype.h|errno.h|fcntl.h|fenv.h|float.h|getopt.h|inttypes.h|iso646.h|"
    "libgen.h|limits.h|locale.h|malloc.h|memory.h|pthread.h|setjmp.h|signal.h|stdalign.h|stdarg.h|"
    "stdbool.h|stddef.h|stdint.h|stdio.h|string.h|strings.h|sys/mman.h|sys/resource.h|sys/stat.h|"
    "sys/time.h|sys/times.h|sys/"
    "types.h|time.h|unistd.h|wchar.h|wctype.h|dirent.h|sched.h|semaphore.h|"
    "sys/utsname.h|sys/wait.h";

typedef struct {
    GArray *files; // ClangFile
    GString *gathered;
} Headers;

static void add_header(Headers *headers, const char *folder, const char *name, const char *text)
{
    const ClangFile file = {g_strconcat(folder, name, NULL), g_strdup(text)};
    g_array_append_val(headers->files, file);
    g_string_append_printf(headers->gathered, "%s%c%zu%c%s%c", file.path, 0, strlen(text), 0, text,
                           0);
}

static void add_from_disk(Headers *headers, const char *folder, const char *name, const char *path)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_error("Cannot read %s", path);
    add_header(headers, folder, name, text);
}

static void add_host_header(void *headers, const char *path)
{
    if (!g_str_has_prefix(path, CUDA_FOLDER "/"))
        add_from_disk(headers, CUDA_FOLDER, path, path);
}

static void print_diagnostic(void *headers G_GNUC_UNUSED, bool is_note, unsigned line G_GNUC_UNUSED,
                             const char *message)
{
    g_printerr("%s: %s\n", is_note ? "note" : "error", message);
}

// Adds a header that includes the core and then each of `names`, and returns a job to compile it.
static ClangJob job_for(Headers *headers, const char *name, const char *names, GStrv arguments)
{
    g_autoptr(GString) text = g_string_new("#include <core.cuh>\n");
    g_auto(GStrv) list = g_strsplit(names, "|", -1);
    for (char **each = list; *each; each++)
        g_string_append_printf(text, "#if __has_include(<%s>)\n#include <%s>\n#endif\n", *each,
                               *each);
    add_header(headers, CUDA_FOLDER "/", name, text->str);
    const guint count = headers->files->len;
    ClangFile *files = g_memdup2(headers->files->data, count * sizeof *files);
    const ClangFile input = files[count - 1];
    files[count - 1] = files[0];
    files[0] = input;
    return (ClangJob){(const char *const *)arguments, files, count,
                      .on_diagnostic = print_diagnostic, .context = headers};
}

static bool precompile(Headers *headers, const char *folder, Prelude prelude)
{
    g_autofree char *path = g_build_filename(folder, cuda_prelude_files[prelude], NULL);
    const char *const more[] = {"-o", path, "-fno-pch-timestamp", "-fpch-instantiate-templates",
                                NULL};
    const ClangJob job = job_for(headers, cuda_prelude_files[prelude],
                                 prelude == PRELUDE_CORE ? "" : cuda_library_headers,
                                 cuda_arguments(CUDA_FOLDER, more));
    return clang_precompile(&job);
}

int main(int argc, char **argv)
{
    Headers headers = {g_array_new(FALSE, FALSE, sizeof(ClangFile)), g_string_new(NULL)};
    for (int i = 2; i < argc; i++)
        add_from_disk(&headers, CUDA_FOLDER "/cuda/", strrchr(argv[i], '/') + 1, argv[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(public_headers); i++) {
        g_auto(GStrv) names = g_strsplit(public_headers[i].names, " ", -1);
        for (char **name = names; *name; name++)
            add_header(&headers, CUDA_FOLDER "/cuda/", *name, public_headers[i].text);
    }
    ClangJob all =
        job_for(&headers, "all", other_headers, cuda_arguments("", (const char *[]){NULL}));
    all.reads_disk = true;
    g_autofree char *path = g_build_filename(argv[1], CUDA_HEADERS_FILE, NULL);
    return !(clang_list_headers(&all, add_host_header) &&
             precompile(&headers, argv[1], PRELUDE_CORE) &&
             precompile(&headers, argv[1], PRELUDE_LIBRARY) &&
             g_file_set_contents(path, headers.gathered->str, (gssize)headers.gathered->len, NULL));
}
