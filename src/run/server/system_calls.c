#include "run/server/system_calls.h"

#include "run/confinement.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>

static const char always[] =
    "read write readv writev pread64 pwrite64 lseek close recvfrom sendto poll ppoll "
    "access faccessat faccessat2 stat lstat fstat newfstatat statx statfs fstatfs "
    "readlink readlinkat getdents64 getcwd "
    "brk mmap munmap mremap mprotect madvise "
    "futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity "
    "rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group "
    "clock_gettime clock_getres gettimeofday time nanosleep clock_nanosleep "
    "getpid gettid getuid geteuid getgid getegid getrandom getrusage uname sysinfo";

// What compilers and linkers add. Landlock keeps the calls that take a path in the child's folder.
static const char building[] =
    "fork vfork clone execve wait4 waitid arch_prctl pipe pipe2 dup dup2 dup3 close_range "
    "mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate fallocate "
    "flock umask times getppid "
    "seccomp landlock_create_ruleset landlock_add_rule landlock_restrict_self";

static void add_rules(scmp_filter_ctx filter, guint32 action, const char *names)
{
    g_auto(GStrv) list = g_strsplit(names ? names : "", " ", -1);
    for (char **name = list; *name; name++)
        seccomp_rule_add(filter, action, seccomp_syscall_resolve_name(*name), 0);
}

static void allow_all(scmp_filter_ctx filter, const char *names)
{
    add_rules(filter, SCMP_ACT_ALLOW, names);
}

static void allow_if(scmp_filter_ctx filter, int call, guint argument, scmp_datum_t mask,
                     scmp_datum_t value)
{
    const struct scmp_arg_cmp test = {argument, SCMP_CMP_MASKED_EQ, mask, value};
    seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, call, 1, &test);
}

static void allow_on_itself(scmp_filter_ctx filter)
{
    allow_if(filter, SCMP_SYS(tgkill), 0, G_MAXUINT32, (scmp_datum_t)getpid());
    allow_if(filter, SCMP_SYS(prlimit64), 0, G_MAXUINT32, 0);
    // Not F_SETOWN, which has signals sent to another process.
    static const int commands[] = {F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD_CLOEXEC};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        allow_if(filter, SCMP_SYS(fcntl), 1, G_MAXUINT32, (scmp_datum_t)commands[i]);
}

static void allow_opening(scmp_filter_ctx filter, bool for_writing)
{
    const scmp_datum_t refused = for_writing ? 0 : O_ACCMODE | O_CREAT | O_TRUNC;
    allow_if(filter, SCMP_SYS(open), 1, refused, 0);
    allow_if(filter, SCMP_SYS(openat), 2, refused, 0);
}

bool system_calls_restrict(const SandboxNeeds *needs, Stage stage)
{
    if (prctl(PR_GET_SECCOMP) < 0)
        return true;
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    seccomp_attr_set(filter, SCMP_FLTATR_CTL_NNP, 0); // the caller has set it
    seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1);
    allow_all(filter, always);
    allow_on_itself(filter);
    allow_opening(filter, stage == STAGE_BUILDING || needs->keeps_files);
    allow_all(filter, needs->system_calls);
    add_rules(filter, SCMP_ACT_ERRNO(0), needs->ignored_calls);
    // PoCL would wait for the disk after each of its temporary files.
    add_rules(filter, SCMP_ACT_ERRNO(0), "fsync fdatasync");
    if (stage == STAGE_BUILDING) {
        allow_all(filter, building);
        if (confinement_available() == CONFINEMENT_SEPARATE_USER)
            allow_all(filter, "chroot capset");
        allow_if(filter, SCMP_SYS(prctl), 0, G_MAXUINT32, PR_GET_SECCOMP);
        allow_if(filter, SCMP_SYS(fcntl), 1, G_MAXUINT32, F_SETLK);
        allow_if(filter, SCMP_SYS(fcntl), 1, G_MAXUINT32, F_SETLKW);
    } else if (needs->starts_threads) {
        allow_if(filter, SCMP_SYS(clone), 0, CLONE_THREAD, CLONE_THREAD);
    }
    const bool loaded = seccomp_load(filter) == 0;
    seccomp_release(filter);
    return loaded;
}
