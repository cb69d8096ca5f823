#include "run/confinement.h"

#include <grp.h>
#include <linux/capability.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// Debian gives these ids to no account, and a container that maps 65,536 ids has them.
enum { FIRST_SPARE_ID = 61184, SPARE_IDS = 3800 };

static bool keep_capabilities(guint32 mask)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    const struct __user_cap_data_struct sets[2] = {{.effective = mask, .permitted = mask}};
    return syscall(SYS_capset, &header, sets) == 0;
}

static uid_t spare_id(void)
{
    return FIRST_SPARE_ID + (uid_t)getpid() % SPARE_IDS;
}

static bool change_user(uid_t id)
{
    return prctl(PR_SET_KEEPCAPS, 1) == 0 && setgroups(0, NULL) == 0 &&
           setresgid(id, id, id) == 0 && setresuid(id, id, id) == 0 &&
           keep_capabilities(CAP_TO_MASK(CAP_SYS_CHROOT));
}

bool separate_user_become(void)
{
    return chown(".", spare_id(), spare_id()) == 0 && change_user(spare_id());
}

bool separate_user_lock_in(bool hides_files)
{
    return (!hides_files || chroot(".") == 0) && keep_capabilities(0);
}

// A container may withhold any of root's rights, so this tries them.
static bool can_separate_user(void)
{
    const pid_t pid = geteuid() == 0 ? fork() : -1;
    if (pid == 0) {
        // To give the child a folder, to stop the child, and to remove its files.
        const guint32 needed = CAP_TO_MASK(CAP_CHOWN) | CAP_TO_MASK(CAP_KILL) |
                               CAP_TO_MASK(CAP_DAC_OVERRIDE) | CAP_TO_MASK(CAP_SETUID) |
                               CAP_TO_MASK(CAP_SETGID) | CAP_TO_MASK(CAP_SYS_CHROOT);
        _exit(!(keep_capabilities(needed) && change_user(spare_id()) && chroot("/") == 0));
    }
    int status = -1;
    return pid > 0 && waitpid(pid, &status, 0) == pid && status == 0;
}

static gpointer find_confinement(gpointer result)
{
    Confinement *found = result;
    const guint ask_version = 1;
    if (prctl(PR_GET_SECCOMP) < 0)
        *found = CONFINEMENT_NONE;
    // Before version 2, Landlock forbids the renames that PoCL's compiler needs.
    else if (syscall(SYS_landlock_create_ruleset, NULL, 0, ask_version) >= 2)
        *found = CONFINEMENT_LANDLOCK;
    else
        *found = can_separate_user() ? CONFINEMENT_SEPARATE_USER : CONFINEMENT_NONE;
    return found;
}

Confinement confinement_available(void)
{
    static GOnce once = G_ONCE_INIT;
    static Confinement found;
    return *(const Confinement *)g_once(&once, find_confinement, &found);
}

const char *confinement_missing(void)
{
    if (confinement_available() != CONFINEMENT_NONE)
        return NULL;
    if (prctl(PR_GET_SECCOMP) < 0)
        return "this Linux lacks seccomp";
    return "this Linux lacks Landlock (it needs Linux 5.19 or later, with landlock among its "
           "security modules and allowed by any container), and only root can run them as a "
           "separate user instead";
}

bool confinement_exposes(const char *folder)
{
    if (confinement_available() != CONFINEMENT_SEPARATE_USER)
        return false;
    g_autofree char *path = realpath(folder, NULL);
    struct stat status;
    while (path && stat(path, &status) == 0 && (status.st_mode & S_IXOTH)) {
        if (g_str_equal(path, "/"))
            return true;
        g_autofree char *below = path;
        path = g_path_get_dirname(below);
    }
    return false;
}
