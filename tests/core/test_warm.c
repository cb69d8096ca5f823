// Servers that outlast a command: they are reused, hold nothing of it, and end by themselves.
#include "base/files.h"
#include "core/fixture.h"
#include "core/processes.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#define CHECK "\"$0\" check t/x --bank bank --file mine.cl --device cpu --json"

static Outcome *shell(const char *script)
{
    return run_program((const char *const[]){"bash", "-ec", script, gpuquiz_path(), NULL}, NULL);
}

static bool is_server(int pid)
{
    return getsid(pid) == pid;
}

// The servers that are left once their children have gone.
static GArray *idle_servers(void)
{
    for (int wait = 0;; wait++, g_usleep(10000)) {
        g_autoptr(GArray) pids = find_workers();
        guint servers = 0;
        for (guint i = 0; i < pids->len; i++)
            servers += is_server(g_array_index(pids, int, i));
        if (servers == pids->len || wait == 3000)
            return g_steal_pointer(&pids);
    }
}

static GArray *warm_up(const char *idle_seconds)
{
    use_own_servers(idle_seconds);
    put_exercise(DOUBLING, DOUBLES);
    assert_judged(DOUBLES, "pass");
    return idle_servers();
}

static void signal_all(const GArray *pids, int number)
{
    for (guint i = 0; i < pids->len; i++)
        kill(g_array_index(pids, int, i), number);
    await_workers(0);
}

static void test_reuse(void)
{
    g_autoptr(GArray) first = warm_up("60");
    g_assert_cmpuint(first->len, >=, 2);
    assert_judged(KERNEL("out[i] = 3 * in[i];"), "wrong-output");
    assert_judged(KERNEL("int only_mine = 2; out[i] = only_mine * in[i];"), "pass");
    g_autoptr(GArray) later = idle_servers();
    g_assert_true(first->len == later->len &&
                  memcmp(first->data, later->data, first->len * sizeof(int)) == 0);

    g_autoptr(Outcome) traces = shell("grep -rl -D skip -e only_mine -e submission.cl temporary");
    g_assert_cmpstr(traces->out, ==, "");
    for (guint i = 0; i < later->len; i++) {
        g_autofree char *script =
            g_strdup_printf("cd /proc/%d; readlink cwd fd/[0-2]", g_array_index(later, int, i));
        g_autoptr(Outcome) held = shell(script);
        assert_contains(held->out, "/temporary/gpuquiz-");
        assert_lacks(held->out, "pipe:");
    }
    signal_all(later, SIGTERM);
    assert_nothing_is_left();
}

static void test_ending_when_idle(void)
{
    g_array_unref(warm_up("1"));
    await_workers(0);
    assert_nothing_is_left();
}

static void test_ending_without_its_socket(void)
{
    g_array_unref(warm_up("600"));
    g_autoptr(Outcome) removed = shell("rm temporary/*/*/socket");
    assert_status(removed, 0);
    await_workers(0);
    assert_nothing_is_left();
}

static void test_ending_without_its_program(void)
{
    use_own_servers("600");
    put_exercise(DOUBLING, DOUBLES);
    put_file("mine.cl", DOUBLES);
    g_autoptr(Outcome) outcome =
        shell("mkdir copy; find \"${0%/*}\" -maxdepth 1 -type f "
              "'(' -name 'gpuquiz*' -o -name 'warp*' ')' -exec cp -t copy {} +;"
              "BASH_ARGV0=copy/gpuquiz;" CHECK);
    assert_verdict(outcome, "pass");
    g_assert_cmpuint(count_workers(), >, 0);
    folder_remove("copy");
    await_workers(0);
    assert_nothing_is_left();
}

static void test_commands_that_start_together(void)
{
    g_autoptr(GArray) killed = warm_up("60");
    signal_all(killed, SIGKILL); // which leaves their sockets
    // The shell would wait for a server that kept the pipe.
    g_autoptr(Outcome) outcome = shell("for i in 1 2 3 4; do " CHECK
                                       " 7>&1 & done | cat >outputs; grep -o '\"results\"' outputs "
                                       "| wc -l; if grep -w error outputs; then exit 1; fi;"
                                       "test \"$(" CHECK ")\"");
    assert_status(outcome, 0);
    g_assert_cmpstr(outcome->out, ==, "4\n");
    g_autoptr(GArray) servers = idle_servers();
    g_assert_cmpuint(servers->len, ==, killed->len);
    signal_all(servers, SIGTERM);
    assert_nothing_is_left();
}

static void test_other_settings_get_other_servers(void)
{
    g_autoptr(GArray) first = warm_up("60");
    g_autoptr(Outcome) outcome = shell("LD_LIBRARY_PATH=/nowhere " CHECK);
    assert_verdict(outcome, "pass");
    g_autoptr(GArray) both = idle_servers();
    g_assert_cmpuint(both->len, ==, 2 * first->len);
    signal_all(both, SIGTERM);
}

static void test_a_folder_that_is_not_private(void)
{
    g_autoptr(GArray) first = warm_up("60");
    g_autoptr(Outcome) listed = shell("stat -c %a temporary/*; ls temporary >name");
    g_assert_cmpstr(listed->out, ==, "700\n");
    signal_all(first, SIGTERM);
    g_autoptr(Outcome) outcome =
        shell("open=temporary/$(<name); mkdir -m 777 $open;" CHECK "; rmdir $open");
    assert_verdict(outcome, "pass");
    assert_nothing_is_left();
}

static void test_grading_leaves_none(void)
{
    use_own_servers("60");
    put_exercise(DOUBLING, DOUBLES);
    put_file("work/t/x.cl", DOUBLES);
    g_autoptr(Outcome) outcome = GPUQUIZ("grade", "work", "--bank=bank", "--device=cpu");
    assert_status(outcome, 0);
    assert_nothing_is_left();
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/reuse", test_reuse);
    harness_add("/idle", test_ending_when_idle);
    harness_add("/socket-gone", test_ending_without_its_socket);
    harness_add("/program-gone", test_ending_without_its_program);
    harness_add("/together", test_commands_that_start_together);
    harness_add("/other-settings", test_other_settings_get_other_servers);
    harness_add("/not-private", test_a_folder_that_is_not_private);
    harness_add("/grading", test_grading_leaves_none);
    return harness_run();
}
