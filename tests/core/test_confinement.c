// What a worker's child can still do once it is confined. Every attempt is aimed at a file or a
// process that this test made.
#include "base/files.h"
#include "core/fixture.h"
#include "run/confinement.h"
#include "run/server/confine.h"
#include "support/old_linux.h"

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
static char test_folder[PATH_MAX];

static bool writes_in_its_folder(void)
{
    return open("own", O_WRONLY | O_CREAT, 0600) >= 0;
}

static bool reads_a_neighbour(void)
{
    return open("../secret", O_RDONLY) >= 0 || open(test_folder, O_RDONLY) >= 0 ||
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

// Only children ask which confinement there is, since a process remembers the answer.
static bool try_in_child(const Attempt *attempt, Stage stage, Confinement confinement)
{
    put_file("secret", "the answer");
    g_assert_nonnull(getcwd(test_folder, sizeof test_folder));
    folder_remove("child");
    g_mkdir_with_parents("child", 0700);
    const pid_t child = fork();
    if (child == 0) {
        const SandboxNeeds needs = {.memory_mebibytes = 1536};
        if (confinement == CONFINEMENT_SEPARATE_USER)
            pretend_old_linux(NULL);
        g_assert(chdir("child") == 0 && confinement_available() == confinement);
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

static void try_each_stage(const Attempt *attempt, Confinement confinement)
{
    bystander = fork();
    if (bystander == 0)
        _exit(pause());
    g_assert_cmpint(try_in_child(attempt, BUILDING, confinement), ==, attempt->while_building);
    g_assert_false(try_in_child(attempt, RUNNING, confinement));
    g_assert_true(try_in_child(attempt, UNCONFINED, confinement));
    kill(bystander, SIGKILL);
    waitpid(bystander, NULL, 0);
}

static void test_attempt(gconstpointer attempt)
{
    try_each_stage(attempt, CONFINEMENT_LANDLOCK);
}

static void test_attempt_on_old_linux(gconstpointer attempt)
{
    if (is_root_or_skip())
        try_each_stage(attempt, CONFINEMENT_SEPARATE_USER);
}

static bool reads_an_open_file(void)
{
    return open("../secret", O_RDONLY) >= 0;
}

static void test_a_running_kernel_sees_no_other_file(void)
{
    g_assert_cmpint(chmod(".", 0755), ==, 0);
    const Attempt attempt = {.succeeds = reads_an_open_file, .while_building = true};
    test_attempt_on_old_linux(&attempt);
}

static void test_grading_needs_a_closed_bank_on_old_linux(void)
{
    if (!is_root_or_skip())
        return;
    put_exercise(DOUBLING, DOUBLES);
    put_file("work/t/x.cl", DOUBLES);
    g_autofree char *root = g_canonicalize_filename("..", NULL);
    const char *const grade[] = {gpuquiz_path(), "grade",  "work", "--bank=bank",
                                 "--device=cpu", "--json", NULL};
    g_assert_true(chmod(root, 0711) == 0 && chmod(".", 0711) == 0);
    g_autoptr(Outcome) refused = run_prepared(grade, NULL, pretend_old_linux);
    if (g_str_has_prefix(root, "/tmp/gpuquiz-test-")) // another TMPDIR may itself be closed
    {
        assert_status(refused, 3);
        assert_contains(refused->err, "chmod 700");
    }
    g_assert_cmpint(chmod("bank/answers", 0700), ==, 0);
    g_autoptr(Outcome) graded = run_prepared(grade, NULL, pretend_old_linux);
    assert_status(graded, 0);
    g_assert_true(cJSON_IsFalse(json_at(graded->json, "unconfined")));
    chmod(root, 0700);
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

static void test_nesting_cannot_crash_the_compiler(void)
{
    put_exercise(DOUBLING, DOUBLES);
    g_autofree char *negations = g_strnfill(500000, '~');
    g_autofree char *source = g_strdup_printf(KERNEL("out[i] = %s in[i];"), negations);
    g_autoptr(Outcome) outcome = check_source(source, NULL);
    assert_verdict(outcome, "build-error");
    assert_contains(outcome->out, "nested too deeply");
}

G_GNUC_UNUSED static void test_an_initialiser_cannot_exhaust_the_machine(void)
{
    put_exercise(DOUBLING, DOUBLES);
    g_autoptr(Outcome) outcome =
        check_source("constant char table[1 << 29] = {[(1 << 29) - 1] = 1};\n" DOUBLES, NULL);
    assert_verdict(outcome, "build-error");
    assert_contains(outcome->out, "out of memory");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(attempts); i++) {
        g_autofree char *old = g_strconcat("/old-linux", attempts[i].path, NULL);
        harness_add_data(attempts[i].path, &attempts[i], test_attempt);
        harness_add_data(old, &attempts[i], test_attempt_on_old_linux);
    }
    harness_add("/old-linux/open-file", test_a_running_kernel_sees_no_other_file);
    harness_add("/old-linux/open-bank", test_grading_needs_a_closed_bank_on_old_linux);
    harness_add("/include", test_the_reference_cannot_be_included);
    harness_add("/host-functions", test_host_functions_cannot_be_called);
    harness_add("/nesting", test_nesting_cannot_crash_the_compiler);
#ifndef __SANITIZE_ADDRESS__
    harness_add("/initialiser", test_an_initialiser_cannot_exhaust_the_machine);
#endif
    harness_add("/macros", test_macros_cannot_exhaust_the_machine);
    return harness_run();
}
