#include "support/old_linux.h"

#include <errno.h>
#include <seccomp.h>
#include <unistd.h>

// From Linux 5.1 on, new calls have the same numbers on every architecture.
enum { FIRST_CALL_OF_LINUX_5 = 424, BEYOND_THE_LAST_CALL = 512 };

void pretend_old_linux(gpointer unused G_GNUC_UNUSED)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(rseq), 0);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(io_pgetevents), 0);
    for (int call = FIRST_CALL_OF_LINUX_5; call < BEYOND_THE_LAST_CALL; call++)
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), call, 0);
    if (seccomp_load(filter) != 0)
        g_error("cannot load the seccomp filter");
    seccomp_release(filter);
}

bool is_root_or_skip(void)
{
    if (geteuid() != 0)
        g_test_skip("only root can run workers as a separate user");
    return geteuid() == 0;
}
