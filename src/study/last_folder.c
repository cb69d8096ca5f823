#include "study/last_folder.h"

#include <glib/gstdio.h>
#include <unistd.h>

static char *last_folder_link(void)
{
    return g_build_filename(g_get_user_state_dir(), "gpuquiz", "last-work", NULL);
}

char *work_last_folder(void)
{
    g_autofree char *link = last_folder_link();
    return g_file_read_link(link, NULL);
}

// A convenience, so a failure goes unsaid.
void work_remember_folder(const Work *work)
{
    g_autofree char *link = last_folder_link(), *folder = g_path_get_dirname(link);
    g_autofree char *root = g_canonicalize_filename(work->root, NULL);
    g_mkdir_with_parents(folder, 0700);
    g_unlink(link);
    const int ignored G_GNUC_UNUSED = symlink(root, link);
}
