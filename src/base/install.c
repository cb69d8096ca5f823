#include "base/install.h"

#include "config.h"

#include <glib.h>

static char *program_folder(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    return g_path_get_dirname(program ? program : ".");
}

static char *beside_program(const char *relative)
{
    g_autofree char *folder = program_folder();
    return g_canonicalize_filename(relative, folder);
}

static gboolean helpers_are_beside_program(void)
{
    g_autofree char *worker = beside_program("gpuquiz-worker");
    return g_file_test(worker, G_FILE_TEST_EXISTS);
}

char *install_helper(const char *name)
{
    g_autofree char *relative =
        g_build_filename(helpers_are_beside_program() ? "." : HELPERS_FROM_BIN, name, NULL);
    return beside_program(relative);
}

char *install_bank(void)
{
    return beside_program(helpers_are_beside_program() ? SOURCE_FROM_BUILD : BANK_FROM_BIN);
}
