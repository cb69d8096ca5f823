#include "run/server/stack.h"

#include "run/protocol.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

// A fault this near to the stack's limit is taken for an overflow.
enum { MARGIN = 1 << 20, HANDLER_STACK_SIZE = 1 << 16 };

static guintptr stack_end;

// Returning repeats the fault, now with no handler.
static void report_overflow(int number G_GNUC_UNUSED, siginfo_t *fault, void *context G_GNUC_UNUSED)
{
    static const char message[] = OUT_OF_STACK "\n";
    if ((guintptr)fault->si_addr - (stack_end - MARGIN) < 2 * (guintptr)MARGIN &&
        write(STDERR_FILENO, message, sizeof message - 1) < 0)
        _exit(1);
}

void stack_watch(void)
{
    static char handler_stack[HANDLER_STACK_SIZE];
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    stack_end = (guintptr)__builtin_frame_address(0) - limit.rlim_cur;
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    const struct sigaction action = {.sa_sigaction = report_overflow,
                                     .sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND)};
    sigaction(SIGSEGV, &action, NULL);
}

void stack_unwatch(void)
{
    signal(SIGSEGV, SIG_DFL);
}
