#include "run/tools.h"

#include "base/cache.h"
#include "base/install.h"

#include <stdlib.h>

static void add_driver_variables(GStrvBuilder *kept)
{
    static const char *const prefixes[] = {
        "LD_LIBRARY_PATH=", "ASAN_", "UBSAN_",
        // NVIDIA
        "CUDA_VISIBLE_DEVICES=", "CUDA_DEVICE_ORDER=",
        // AMD
        "ROCR_", "HSA_", "ROCM_PATH=", "ROC_ENABLE_PRE_VEGA=", "GPU_DEVICE_ORDINAL=",
        // Intel
        "ZE_AFFINITY_MASK=", "ZE_FLAT_DEVICE_HIERARCHY=",
        // Mesa
        "RUSTICL_", "DRI_PRIME=", "LP_CL="};
    g_auto(GStrv) all = g_get_environ();
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        for (char **entry = all; *entry; entry++)
            if (g_str_has_prefix(*entry, prefixes[i]))
                g_strv_builder_add(kept, *entry);
}

GStrv tools_environment(void)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    add_driver_variables(kept);
    // To find the linker. The system's comes first, since a child may not run the user's programs.
    g_autofree char *path = g_strjoin(":", "PATH=/usr/bin:/bin", g_getenv("PATH"), NULL);
    g_strv_builder_add(kept, path);
    // PoCL's library of built-ins fills a large heap, which huge pages make quick to fork.
    g_strv_builder_add(kept, "GLIBC_TUNABLES=glibc.malloc.hugetlb=1");
    return g_strv_builder_end(kept);
}

static int compare_texts(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(*(const char *const *)a, *(const char *const *)b);
}

static void add_helpers(GChecksum *key)
{
    g_autofree char *worker = install_helper("gpuquiz-worker"), *real = realpath(worker, NULL);
    g_autofree char *folder = g_path_get_dirname(real ? real : worker);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    // In a build folder, the helpers lie among files that do not matter.
    g_autoptr(GRegex) helper = g_regex_new("^gpuquiz-[^.]*$|\\.(so|cl|h|cuh|bc|pch)$", 0, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_regex_match(helper, name, 0, NULL))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_texts);
    for (guint i = 0; i < paths->len; i++)
        cache_key_add_file(key, paths->pdata[i]);
}

void tools_add_to_key(GChecksum *key)
{
    add_helpers(key);
    cache_key_add_file(key, "/etc/ld.so.cache"); // installing or upgrading any library rewrites it
    g_autoptr(GStrvBuilder) variables = g_strv_builder_new();
    add_driver_variables(variables);
    g_auto(GStrv) environment = g_strv_builder_end(variables);
    for (char **entry = environment; *entry; entry++)
        cache_key_add_text(key, *entry);
}

void tools_add_library_to_key(GChecksum *key, const char *library)
{
    cache_key_add_text(key, library);
    if (!library)
        return;
    const char *search = g_getenv("LD_LIBRARY_PATH");
    if (g_path_is_absolute(library))
        cache_key_add_file(key, library);
    g_auto(GStrv) folders = g_strsplit(search ? search : "", ":", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, library, NULL);
        cache_key_add_file(key, path);
    }
}
