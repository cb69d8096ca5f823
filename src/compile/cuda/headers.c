#include "compile/cuda/headers.h"

#include <llvm/Config/llvm-config.h>

const char *const cuda_prelude_files[] = {"gpuquiz-cuda-core", "gpuquiz-cuda-library"};

const char cuda_library_headers[] =
    "algorithm|array|chrono|fstream|functional|iomanip|iostream|iterator|map|memory|numeric|random|"
    "set|sstream|stdexcept|string|tuple|unordered_map|vector";

GStrv cuda_arguments(const char *root, const char *const *more)
{
    // Every card gets the program that the inspector saw, so __CUDA_ARCH__ is always 800.
    static const char common[] =
        "-xcuda -fcuda-is-device -triple nvptx64-nvidia-cuda -aux-triple " LLVM_HOST_TRIPLE
        " -target-cpu sm_80 -target-feature +ptx70 -std=c++17 -fgnuc-version=4.2.1 -D_GNU_SOURCE"
        " -fcxx-exceptions -fexceptions -fno-threadsafe-statics -fcuda-allow-variadic-functions"
        " -ffp-contract=on -fno-strict-return -fno-finite-loops -source-date-epoch 0"
        " -nostdsysteminc -nobuiltininc -internal-isystem " CUDA_FOLDER "/cuda"
        " -O0 -disable-O0-optnone -disable-llvm-passes -disable-llvm-verifier -disable-free"
        " -fdebug-compilation-dir=/none -ferror-limit 8"
        // A lane may pass an unset value to a shuffle, if no lane reads it.
        " -no-enable-noundef-analysis"
        // nvcc only warns of these.
        " -Wno-register -Wno-c++11-narrowing -Wno-reserved-user-defined-literal"
        " -Wno-non-pod-varargs -Wno-return-type -Wno-dynamic-exception-spec";
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_auto(GStrv) words = g_strsplit(common, " ", -1), folders = g_strsplit(HOST_INCLUDES, ":", -1);
    g_strv_builder_addv(all, (const char **)words);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = g_strconcat(root, *folder, NULL);
        g_strv_builder_add_many(all, "-internal-isystem", path, NULL);
    }
    g_strv_builder_addv(all, (const char **)more);
    return g_strv_builder_end(all);
}
