// Runs the C preprocessor once, with macros that are the same on every machine. The inspector and
// the device both compile its output, so a submission cannot show each a different program.
#include "base/files.h"
#include "run/machine.h"
#include "worker/diagnostics.h"
#include "worker/portable.h"
#include "worker/worker.h"

#include <string.h>

enum { EXPANDED_LIMIT = 4 * 1024 * 1024 };

static const char neutral_macros[] = "#define CL_VERSION_1_0 100\n"
                                     "#define CL_VERSION_1_1 110\n"
                                     "#define CL_VERSION_1_2 120\n"
                                     "#define CL_VERSION_2_0 200\n"
                                     "#define CL_VERSION_3_0 300\n"
                                     "#define __OPENCL_VERSION__ __OPENCL_C_VERSION__\n"
                                     "#define __ENDIAN_LITTLE__ 1\n"
                                     "#define __IMAGE_SUPPORT__ 1\n"
                                     "#define cl_khr_fp64 1\n"
                                     "#define cl_khr_byte_addressable_store 1\n"
                                     "#define cl_khr_global_int32_base_atomics 1\n"
                                     "#define cl_khr_global_int32_extended_atomics 1\n"
                                     "#define cl_khr_local_int32_base_atomics 1\n"
                                     "#define cl_khr_local_int32_extended_atomics 1\n"
                                     "#define cl_khr_int64_base_atomics 1\n"
                                     "#define cl_khr_int64_extended_atomics 1\n"
                                     "#define CHAR_BIT 8\n"
                                     "#define INT_MAX 2147483647\n"
                                     "#define UINT_MAX 0xffffffff\n";

static bool write_scratch(const char *name, const char *text)
{
    return g_file_set_contents_full(name, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

// Returns the preprocessor's complaint, or NULL when it has written "expanded".
static char *run_preprocessor(const Worker *worker, guint32 language, const char *source,
                              GError **error)
{
    g_autofree char *input = g_strdup_printf("#define __OPENCL_C_VERSION__ %u\n%s%s\n", language,
                                             neutral_macros, source);
    if (!write_scratch(SOURCE_NAME, input) || !write_scratch("warp.h", worker->warp_header)) {
        fail(error, FAILURE_MACHINE, "cannot write to the folder for temporary files");
        return NULL;
    }
    const char *const argv[] = {PREPROCESSOR,
                                "-xc",
                                "-std=c99",
                                "-undef",
                                "-nostdinc",
                                "-I.",
                                "-w",
                                "-fmax-errors=5",
                                "-ftrack-macro-expansion=0",
                                "-fno-diagnostics-show-caret",
                                SOURCE_NAME,
                                "expanded",
                                NULL};
    g_autofree char *log = NULL;
    int status = 0;
    const bool ran = g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL,
                                  NULL, NULL, &log, &status, error);
    // It blames a line of the source for these too.
    if (ran && status != 0 &&
        g_regex_match_simple("fatal error: .*: (No space left on device|Disk quota exceeded)$", log,
                             G_REGEX_MULTILINE, 0))
        fail(error, FAILURE_MACHINE, "the folder for temporary files is full");
    return ran && status != 0 ? g_steal_pointer(&log) : NULL;
}

char *preprocess(void *state, const Request *request, const char *source, GArray *findings)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *log = run_preprocessor(state, request->language, source, &error);
    if (error) {
        finding_advise(
            findings_add(findings, VERDICT_ERROR, 0, "Preprocessing failed: %s.", error->message),
            "If the C preprocessor is missing: " INSTALL_CPP);
        return NULL;
    }
    if (log && diagnostics_read(log, source, findings))
        return NULL;
    const bool exhausted = log && (strstr(log, "memory") || strstr(log, "File size limit"));
    if (log && !exhausted) {
        const bool in_source = strstr(log, "error: ") && !strstr(log, "No space");
        findings_add(findings, in_source ? VERDICT_BUILD_ERROR : VERDICT_ERROR, 0,
                     "Preprocessing failed: %.*s", (int)strcspn(log, "\n"), log);
        return NULL;
    }
    g_autoptr(GBytes) bytes = log ? NULL : file_read("expanded", EXPANDED_LIMIT, NULL);
    if (!bytes) {
        findings_add(findings, VERDICT_BUILD_ERROR, 0,
                     "With its macros expanded, the source is larger than the limit of 4 MiB.");
        return NULL;
    }
    g_autofree char *expanded =
        g_utf8_make_valid(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    return portable_source(expanded, findings);
}
