#include "run/signals.h"

#include "base/files.h"
#include "run/server.h"

#include <signal.h>

static void (*cleanup_hook)(void);

static gpointer await_signal(gpointer signals)
{
    int number = 0;
    sigwait(signals, &number);
    void (*const cleanup)(void) = g_atomic_pointer_get(&cleanup_hook);
    if (cleanup)
        cleanup();
    files_stop_writing();
    servers_stop_all();
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, signals, NULL);
    raise(number);
    return NULL;
}

void signals_handle(void)
{
    static sigset_t signals;
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&signals);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction inherited;
        sigaction(numbers[i], NULL, &inherited);
        if (numbers[i] != SIGHUP || inherited.sa_handler != SIG_IGN) // as nohup leaves it
            sigaddset(&signals, numbers[i]);
    }
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    g_thread_unref(g_thread_new("signals", await_signal, &signals));
}

void signals_set_cleanup(void (*cleanup)(void))
{
    g_atomic_pointer_set(&cleanup_hook, cleanup);
}
