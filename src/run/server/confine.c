#include "run/server/confine.h"

#include "run/confinement.h"
#include "run/server/system_calls.h"

#include <fcntl.h>
#include <glob.h>
#include <linux/landlock.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MEBIBYTE ((rlim_t)1 << 20)

// Rights newer than some systems' headers.
enum { ACCESS_REFER = 1 << 13, ACCESS_TRUNCATE = 1 << 14 };

enum {
    ACCESS_READ = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    ACCESS_RUN = ACCESS_READ | LANDLOCK_ACCESS_FS_EXECUTE,
    ACCESS_USE = ACCESS_READ | LANDLOCK_ACCESS_FS_WRITE_FILE | ACCESS_TRUNCATE,
    ACCESS_OWN = ACCESS_USE | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_DIR |
                 LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR | ACCESS_REFER,
};

typedef struct {
    int fd;
    guint64 handled;
} Ruleset;

static void require(bool done, const char *what)
{
    if (done)
        return;
    perror(what);
    _exit(1);
}

static Ruleset ruleset_new(void)
{
    const long version =
        syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    const struct landlock_ruleset_attr rights = {
        .handled_access_fs = (version >= 3 ? ACCESS_TRUNCATE * 2U : ACCESS_REFER * 2U) - 1};
    const long fd = syscall(SYS_landlock_create_ruleset, &rights, sizeof rights, 0);
    require(fd >= 0, "landlock_create_ruleset");
    return (Ruleset){(int)fd, rights.handled_access_fs};
}

static void allow(Ruleset ruleset, const char *pattern, guint64 access)
{
    glob_t paths = {0};
    glob(pattern, GLOB_BRACE, NULL, &paths);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        struct landlock_path_beneath_attr rule = {access & ruleset.handled,
                                                  open(paths.gl_pathv[i], O_PATH | O_CLOEXEC)};
        struct stat status;
        if (fstat(rule.parent_fd, &status) != 0)
            continue;
        if (!S_ISDIR(status.st_mode))
            rule.allowed_access &= ~(guint64)LANDLOCK_ACCESS_FS_READ_DIR;
        syscall(SYS_landlock_add_rule, ruleset.fd, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
        close(rule.parent_fd);
    }
    globfree(&paths);
}

static void enforce(Ruleset ruleset)
{
    require(syscall(SYS_landlock_restrict_self, ruleset.fd, 0) == 0, "landlock_restrict_self");
    close(ruleset.fd);
}

static void allow_each(Ruleset ruleset, const char *const *patterns, guint64 access)
{
    for (; patterns && *patterns; patterns++)
        allow(ruleset, *patterns, access);
}

static void restrict_files(const SandboxNeeds *needs)
{
    const Ruleset ruleset = ruleset_new();
    // Not all of /usr: the stock bank and its answers are installed in share/.
    allow(ruleset, "{,/usr}/{bin,lib,lib64,libexec}", ACCESS_RUN);
    allow(ruleset, "{/etc/ld.so.*,/proc/cpuinfo,/proc/meminfo,/dev/urandom}", ACCESS_READ);
    allow(ruleset, "/sys/devices/system/{cpu,node}", ACCESS_READ);
    allow(ruleset, "/dev/null", ACCESS_USE);
    allow(ruleset, ".", ACCESS_OWN);
    allow_each(ruleset, needs->programs, ACCESS_RUN);
    allow_each(ruleset, needs->readable, ACCESS_READ);
    allow_each(ruleset, needs->devices, ACCESS_USE);
    enforce(ruleset);
}

static void set_limit(int resource, rlim_t now, rlim_t ever)
{
    struct rlimit limit;
    getrlimit((__rlimit_resource_t)resource, &limit);
    limit = (struct rlimit){MIN(now, limit.rlim_max), MIN(ever, limit.rlim_max)};
    setrlimit((__rlimit_resource_t)resource, &limit);
}

void confine_memory(const SandboxNeeds *needs G_GNUC_UNUSED, size_t buffer_bytes G_GNUC_UNUSED)
{
#ifndef __SANITIZE_ADDRESS__ // its shadow memory needs terabytes of address space
    const rlim_t wanted = needs->memory_mebibytes * MEBIBYTE + needs->buffer_copies * buffer_bytes;
    set_limit(needs->reserves_addresses ? RLIMIT_DATA : RLIMIT_AS, MIN(wanted, 8192 * MEBIBYTE),
              8192 * MEBIBYTE);
#endif
}

void confine_for_building(const SandboxNeeds *needs)
{
    confine_memory(needs, 0);
    set_limit(RLIMIT_CORE, 0, 0);
    set_limit(RLIMIT_FSIZE, 64 * MEBIBYTE, 64 * MEBIBYTE);
    set_limit(RLIMIT_NOFILE, 256, 256);
    if (needs->stack_mebibytes)
        set_limit(RLIMIT_STACK, needs->stack_mebibytes * MEBIBYTE,
                  needs->stack_mebibytes * MEBIBYTE);
    require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "prctl");
    const Confinement confinement = confinement_available();
    if (confinement == CONFINEMENT_LANDLOCK)
        restrict_files(needs);
    else if (confinement == CONFINEMENT_SEPARATE_USER)
        require(separate_user_become(), "changing the user");
    prctl(PR_SET_PDEATHSIG, SIGKILL); // only now, since a change of user clears it
    require(system_calls_restrict(needs, STAGE_BUILDING), "seccomp");
}

void confine_for_running(const SandboxNeeds *needs)
{
    const Confinement confinement = confinement_available();
    if (confinement == CONFINEMENT_LANDLOCK && !needs->keeps_files) {
        const Ruleset ruleset = ruleset_new();
        allow(ruleset, ".", ACCESS_READ);
        enforce(ruleset);
    } else if (confinement == CONFINEMENT_SEPARATE_USER) {
        require(separate_user_lock_in(!needs->keeps_files), "chroot");
    }
    require(system_calls_restrict(needs, STAGE_RUNNING), "seccomp");
}
