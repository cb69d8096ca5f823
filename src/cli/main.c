// Finds the command, runs it, and turns what came of it into an exit status.
#include "cli/catalogue.h"
#include "config.h"
#include "report/page.h"
#include "run/signals.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <string.h>

static int run(char **argv, GError **error)
{
    if (g_strcmp0(argv[1], "--complete") == 0)
        return print_completions((const char *const *)argv + 1);
    if (g_strcmp0(argv[1], "--manual") == 0)
        return print_manual();
    const guint position = find_command_name((const char *const *)argv);
    const char *name = position ? argv[position] : NULL;
    if (!name && g_strv_contains((const char *const *)argv, "--version")) {
        puts("gpuquiz " VERSION);
        return EXIT_PASSED;
    }
    const bool asks_help = g_strv_contains((const char *const *)argv, "--help") ||
                           g_strv_contains((const char *const *)argv, "-h");
    if (name ? g_str_equal(name, "help") : asks_help)
        return print_help();
    const Command *command = name ? find_command(name, error) : &default_command;
    if (!command)
        return FAILURE_USAGE;
    if (name)
        memmove(argv + position, argv + position + 1,
                g_strv_length(argv + position) * sizeof *argv);
    Invocation call = {0};
    const int status =
        parse_options(command, argv, &call, error) ? command->run(&call, error) : FAILURE_USAGE;
    fflush(stdout); // the verdict need not wait for the workers to stop
    invocation_clear(&call);
    return status;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    setlocale(LC_CTYPE, ""); // not LC_NUMERIC: numbers are the same everywhere
    g_set_prgname("gpuquiz");
    signals_handle();
    g_autoptr(GError) error = NULL;
    // A reader that has gone still ends the program, but not before its workers are stopped.
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, NULL);
    const int status = run(argv, &error);
    pthread_sigmask(SIG_UNBLOCK, &broken_pipe, NULL);
    if (!error && (fflush(stdout) != 0 || ferror(stdout)))
        fail(&error, FAILURE_MACHINE, "cannot write the output: %s", g_strerror(errno));
    if (!error)
        return status;
    g_auto(Page) page = page_for(stderr);
    page_add_lines(&page, STYLE_PLAIN, "gpuquiz: ", error->message);
    page_flush(&page, stderr);
    return error->domain == FAILURE_DOMAIN ? error->code : (int)FAILURE_MACHINE;
}
