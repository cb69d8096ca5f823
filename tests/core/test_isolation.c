// A kernel that hangs, crashes or floods costs only its own verdict, and leaves nothing behind.
#include "base/files.h"
#include "core/fixture.h"
#include "core/processes.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// The second case runs on the device alone.
#define WITH_LARGE_CASE                                                                            \
    DOUBLING ", 'cases': [{'name': 'small'},"                                                      \
             " {'name': 'large', 'params': {'n': 64}, 'inspect': false}]"
#define WHEN_LARGE(fault) KERNEL("out[i] = 2 * in[i]; if (i == 63) { " fault " }")
#define HANGS WHEN_LARGE("while (((volatile global int *)in)[0] > 0);")

static void test_a_hang_on_the_device(void)
{
    use_own_servers("0");
    put_exercise(WITH_LARGE_CASE, DOUBLES);
    g_autoptr(Outcome) outcome = check_source(HANGS, "--timeout=0.3");
    assert_verdict(outcome, "timeout");
    g_assert_cmpstr(text_at(outcome->json, "results.0.cases.0.verdict"), ==, "pass");
    assert_nothing_is_left();
}

static void test_one_timeout_is_enough(void)
{
    put_exercise(WITH_LARGE_CASE, DOUBLES);
    put_file("mine.cl", KERNEL("while (((volatile global int *)in)[0] > 0);"));
    g_autoptr(Outcome) outcome = GPUQUIZ("check", "t/x", "--bank=bank", "--file=mine.cl", "--json",
                                         "--device=cpu", "--outputs-only", "--timeout=0.2");
    assert_verdict(outcome, "timeout");
    g_assert_nonnull(json_at(outcome->json, "results.0.cases.0.ran_on"));
    g_assert_null(json_at(outcome->json, "results.0.cases.1.ran_on"));
}

static void test_a_crash_on_the_device(void)
{
    use_own_servers("0");
    put_exercise(WITH_LARGE_CASE, DOUBLES);
    // PoCL dies of it, and the inspector then names the fault.
    assert_judged(WHEN_LARGE("out[(long)in[0] << 40] = 1;"), "out-of-bounds");
    assert_nothing_is_left();
}

static void test_guard_zones(void)
{
    put_exercise(WITH_LARGE_CASE, DOUBLES);
    g_autoptr(Outcome) outcome = check_source(WHEN_LARGE("out[i + 2] = 1;"), NULL);
    assert_verdict(outcome, "out-of-bounds");
    assert_contains(outcome->out, "out[65]");
}

static void test_printf_is_capped_and_stays_text(void)
{
    put_exercise(DOUBLING, DOUBLES);
    g_autoptr(Outcome) outcome =
        check_source(KERNEL("for (int j = 0; j < 2000; j++) printf(\"}\\\" \\x1b[2J %d\\n\", j);"
                            "out[i] = 2 * in[i];"),
                     NULL);
    assert_verdict(outcome, "pass");
    assert_contains(text_at(outcome->json, "results.0.cases.0.printed"), "output cut");
    g_assert_cmpuint(strlen(outcome->out), <, 32768);
    g_autoptr(Outcome) shown = GPUQUIZ("check", "t/x", "--bank", "bank", "--file", "mine.cl");
    assert_contains(shown->out, "[2J 0");
    assert_lacks(shown->out, "\x1b");
}

// PoCL links each kernel into a library, in its child's folder.
static bool a_kernel_is_loaded(void)
{
    g_autoptr(GPtrArray) libraries = folder_files(g_getenv("TMPDIR"), "/k.so");
    return libraries->len > 0;
}

typedef struct {
    int signal;
    const char *idle_seconds;
} Interruption;

static void test_a_signal(gconstpointer data)
{
    const Interruption *interruption = data;
    const int number = interruption->signal;
    use_own_servers(interruption->idle_seconds);
    put_exercise(WITH_LARGE_CASE, DOUBLES);
    put_file("mine.cl", HANGS);
    const char *const argv[] = {gpuquiz_path(),   "check",        "t/x", "--bank=bank",
                                "--file=mine.cl", "--device=cpu", NULL};
    GPid pid = 0;
    g_assert_true(g_spawn_async(NULL, (char **)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                &pid, NULL));
    while (!a_kernel_is_loaded() && waitpid(pid, NULL, WNOHANG) == 0)
        g_usleep(10000);
    kill(pid, number);
    int status = 0;
    waitpid(pid, &status, 0);
    g_assert_true(WIFSIGNALED(status) && WTERMSIG(status) == number);
    if (number == SIGKILL || *interruption->idle_seconds != '0')
        await_workers(0);
    assert_nothing_is_left();
}

static void test_a_full_disk_is_no_success(void)
{
    g_autoptr(Outcome) outcome = run_program(
        (const char *const[]){"sh", "-c", "\"$0\" list >/dev/full", gpuquiz_path(), NULL}, NULL);
    assert_status(outcome, 3);
    assert_contains(outcome->err, "No space left");
}

static void test_a_pipe_is_written_to(void)
{
    g_assert_cmpint(mkfifo("pipe", 0600), ==, 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    g_assert_true(file_write("pipe", "text", -1, NULL));
    char got[8] = "";
    g_assert_cmpint(read(reader, got, sizeof got - 1), ==, 4);
    g_assert_cmpstr(got, ==, "text");
    close(reader);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/hang", test_a_hang_on_the_device);
    harness_add("/one-timeout", test_one_timeout_is_enough);
    harness_add("/crash", test_a_crash_on_the_device);
    harness_add("/guard-zones", test_guard_zones);
    harness_add("/printf", test_printf_is_capped_and_stays_text);
    harness_add_data("/ctrl-c", &(Interruption){SIGINT, "0"}, test_a_signal);
    harness_add_data("/ctrl-c-with-warm-servers", &(Interruption){SIGINT, "1"}, test_a_signal);
    harness_add_data("/killed", &(Interruption){SIGKILL, "0"}, test_a_signal);
    harness_add("/full-disk", test_a_full_disk_is_no_success);
    harness_add("/pipe", test_a_pipe_is_written_to);
    return harness_run();
}
