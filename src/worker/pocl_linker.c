#include "worker/pocl_linker.h"

#include <dlfcn.h>
#include <glib.h>
#include <spawn.h>
#include <stdbool.h>

static const char *const loaded_options[] = {"-lc", "-lm", NULL};
static bool is_shortening;

void pocl_linker_shorten(void)
{
    dlopen("libmvec.so.1", RTLD_LAZY | RTLD_GLOBAL); // part of -lm, where it exists
    is_shortening = dlopen("libm.so.6", RTLD_LAZY | RTLD_GLOBAL) != NULL;
}

// PoCL has no setting for its linker's options, so this stands in front of the C library's call.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int posix_spawn(pid_t *pid, const char *path, const posix_spawn_file_actions_t *actions,
                const posix_spawnattr_t *attributes, char *const argv[], char *const environment[])
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (; *argv; argv++)
        if (!is_shortening || !g_strv_contains(loaded_options, *argv))
            g_ptr_array_add(kept, *argv);
    g_ptr_array_add(kept, NULL);
    __typeof__(posix_spawn) *real =
        __extension__(__typeof__(posix_spawn) *) dlsym(RTLD_NEXT, "posix_spawn");
    return real(pid, path, actions, attributes, (char *const *)kept->pdata, environment);
}
