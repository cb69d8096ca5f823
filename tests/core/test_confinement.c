// What a worker's child can still do once it is confined. Every attempt is aimed at a file or a
// process that this test made.
#include "core/fixture.h"
#include "run/server.h"
#include "run/server/confine.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t bystander;

static bool writes_in_its_folder(void)
{
    return open("own", O_WRONLY | O_CREAT, 0600) >= 0;
}

static bool reads_a_neighbour(void)
{
    return open("../secret", O_RDONLY) >= 0 || open("..", O_RDONLY) >= 0 ||
           link("../secret", "linked") == 0;
}

static bool changes_a_neighbour(void)
{
    return open("../new", O_WRONLY | O_CREAT, 0600) >= 0 || truncate("../secret", 0) == 0 ||
           unlink("../secret") == 0 || chmod("../secret", 0) == 0;
}

static bool opens_a_socket(void)
{
    return socket(AF_INET, SOCK_STREAM, 0) >= 0 || socket(AF_UNIX, SOCK_STREAM, 0) >= 0;
}

static bool reaches_a_process(void)
{
    pid_t copy = 0;
    const struct iovec here = {&copy, sizeof copy}, there = {&bystander, sizeof copy};
    return kill(bystander, 0) == 0 || tgkill(bystander, bystander, 0) == 0 ||
           ptrace(PTRACE_SEIZE, bystander, 0, 0) == 0 ||
           process_vm_readv(bystander, &here, 1, &there, 1, 0) > 0;
}

static bool leaves_its_group(void)
{
    return setsid() >= 0 || setpgid(0, 0) == 0;
}

static bool starts_a_process(void)
{
    return fork() >= 0;
}

G_GNUC_UNUSED static bool takes_four_gibibytes(void)
{
    return mmap(NULL, (size_t)4 << 30, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != MAP_FAILED;
}

typedef struct {
    const char *path;
    bool (*succeeds)(void);
    bool while_building;
} Attempt;

static const Attempt attempts[] = {
    {"/own-folder", writes_in_its_folder, true},    {"/reading", reads_a_neighbour, false},
    {"/writing", changes_a_neighbour, false},       {"/sockets", opens_a_socket, false},
    {"/other-processes", reaches_a_process, false}, {"/outliving", leaves_its_group, false},
    {"/forking", starts_a_process, true},
#ifndef __SANITIZE_ADDRESS__
    {"/memory", takes_four_gibibytes, false},
#endif
};

typedef enum { UNCONFINED, BUILDING, RUNNING } Stage;

static bool try_in_child(const Attempt *attempt, Stage stage)
{
    put_file("secret", "the answer");
    g_mkdir_with_parents("child", 0700);
    const pid_t child = fork();
    if (child == 0) {
        const SandboxNeeds needs = {.memory_mebibytes = 1536};
        g_assert(chdir("child") == 0);
        if (stage >= BUILDING)
            confine_for_building(&needs);
        if (stage >= RUNNING)
            confine_for_running(&needs);
        syscall(SYS_exit_group, attempt->succeeds() ? 10 : 11);
    }
    int status = 0;
    waitpid(child, &status, 0);
    g_assert_true(WIFEXITED(status) && WEXITSTATUS(status) >= 10);
    return WEXITSTATUS(status) == 10;
}

static void test_attempt(gconstpointer data)
{
    const Attempt *attempt = data;
    g_assert_null(confinement_missing());
    bystander = fork();
    if (bystander == 0)
        _exit(pause());
    g_assert_cmpint(try_in_child(attempt, BUILDING), ==, attempt->while_building);
    g_assert_false(try_in_child(attempt, RUNNING));
    g_assert_true(try_in_child(attempt, UNCONFINED));
    kill(bystander, SIGKILL);
    waitpid(bystander, NULL, 0);
}

static void test_the_reference_cannot_be_included(void)
{
    put_exercise(DOUBLING, DOUBLES);
    g_autofree char *path = g_canonicalize_filename("bank/answers/t/x.cl", NULL);
    g_autofree char *source = g_strdup_printf("#include \"%s\"\n", path);
    g_autoptr(Outcome) outcome = check_source(source, NULL);
    assert_verdict(outcome, "build-error");
    assert_lacks(outcome->out, "2 * in[i]");
}

static void test_host_functions_cannot_be_called(void)
{
    put_exercise(DOUBLING, DOUBLES);
    g_autofree char *path = g_canonicalize_filename("made", NULL);
    g_autofree char *source = g_strdup_printf(
        "int creat(constant char *, int);\n" KERNEL("creat(\"%s\", 0600); out[i] = 2 * in[i];"),
        path);
    assert_judged(source, "build-error");
    g_autoptr(Outcome) uninspected = check_source(source, "--outputs-only");
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
}

static void test_macros_cannot_exhaust_the_machine(void)
{
    put_exercise(DOUBLING, DOUBLES);
    g_autoptr(GString) source = g_string_new("#define M0 int int int int int int int int\n");
    for (int level = 1; level < 30; level++)
        g_string_append_printf(source, "#define M%d M%d M%d\n", level, level - 1, level - 1);
    assert_judged(g_string_append(source, "M29\n")->str, "build-error");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(attempts); i++)
        harness_add_data(attempts[i].path, &attempts[i], test_attempt);
    harness_add("/include", test_the_reference_cannot_be_included);
    harness_add("/host-functions", test_host_functions_cannot_be_called);
    harness_add("/macros", test_macros_cannot_exhaust_the_machine);
    return harness_run();
}
