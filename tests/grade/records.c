// Scores and what is kept of them: points, seeds, regrading, appeals, shards and failures.
#include "grade/course.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define GRADE_CLASS(...) GRADE("--class", "c", "--exercises", "arith/twice", __VA_ARGS__)

static void put_pair(void)
{
    put_bank();
    put_file("c/ann/arith/twice.cl", UNGUARDED);
    put_file("c/bob/arith/twice.cl", "not a kernel");
}

static const char *score_of(const Outcome *outcome, const char *name)
{
    return text_at(submission_named(outcome, name), "score");
}

static void points_and_partial_credit(void)
{
    put_pair();
    put_file("c/ann/arith/twice.cl", kernel("if (i < n) out[i] = n > 1000 ? 0 : 2 * in[i];"));
    // These two pass only cases that the starter passes too.
    put_file("c/dan/arith/twice.cl", UNGUARDED);
    shell("mkdir c/cat c/eve; cp bank/kernels/arith/twice.cl c/cat;"
          "sed '$a // a comment' c/cat/twice.cl >c/eve/twice.cl");
    // A case that only the inspector ran, because another hung, has not been judged in full.
    put_file("c/fay/twice.cl", kernel("while (n == 16) {} if (i < n) out[i] = 0;"));
    put_json("hw.json", "{'format': 1, 'partial': true, 'exercises': ['quiz', 'arith', {'id': "
                        "'arith/twice', 'points': 10}]}");
    g_autoptr(Outcome) first = GRADE("--class", "c", "--assignment", "hw.json", "--json");
    assert_status(first, 0);
    g_assert_cmpstr(verdict_of(first, "ann", "arith/twice"), ==, "wrong-output");
    g_assert_cmpstr(score_of(first, "ann"), ==, "7.5");
    g_assert_cmpstr(text_at(first->json, "submissions.0.max_score"), ==, "16");
    g_assert_cmpstr(score_of(first, "bob"), ==, "0");
    g_assert_cmpstr(verdict_of(first, "cat", "arith/twice"), ==, "out-of-bounds");
    g_assert_cmpstr(score_of(first, "cat"), ==, "0");
    g_assert_cmpstr(score_of(first, "dan"), ==, "0");
    g_assert_cmpstr(score_of(first, "eve"), ==, "0");
    g_assert_cmpstr(verdict_of(first, "fay", "arith/twice"), ==, "timeout");
    g_assert_cmpstr(score_of(first, "fay"), ==, "0");

    g_autoptr(Outcome) cheaper = GRADE_CLASS("--partial", "--json");
    g_assert_cmpstr(score_of(cheaper, "ann"), ==, "1.5");
    g_assert_cmpstr(text_at(cheaper->json, "judged"), ==, "0");
    g_autoptr(Outcome) strict = GRADE_CLASS("--json");
    g_assert_cmpstr(score_of(strict, "ann"), ==, "0");

    put_json("hw.json", "{'format': 1, 'exercises': ['arith/twise', {'id': 'quiz', 'point': 1}]}");
    g_autoptr(Outcome) faulty = GRADE("--class", "c", "--assignment", "hw.json");
    assert_status(faulty, 2);
    assert_contains(faulty->err, "did you mean arith/twice");
    assert_contains(faulty->err, "exercises[1].point");
}

static void regrading_follows_every_change(void)
{
    put_pair();
    g_autoptr(Outcome) first = GRADE_CLASS("--json");
    const char *seed = text_at(first->json, "seed");
    put_file("c/bob/arith/twice.cl", "still not a kernel");
    g_autoptr(Outcome) resubmitted = GRADE_CLASS("--json");
    g_assert_cmpstr(text_at(resubmitted->json, "seed"), ==, seed);
    g_assert_cmpstr(text_at(resubmitted->json, "judged"), ==, "1");
    g_assert_cmpstr(text_at(resubmitted->json, "class_sha256"), !=,
                    text_at(first->json, "class_sha256"));
    g_autoptr(Outcome) reseeded = GRADE_CLASS("--new-seed", "--json");
    g_assert_cmpstr(text_at(reseeded->json, "seed"), !=, seed);
    g_assert_cmpstr(text_at(reseeded->json, "judged"), ==, "2");
    shell("rm bank/answers/arith/twice.json");
    g_autoptr(Outcome) easier = GRADE_CLASS("--json");
    g_assert_cmpstr(verdict_of(easier, "ann", "arith/twice"), ==, "pass");

    g_autoptr(Outcome) once = GRADE("c/bob", "--json"), twice = GRADE("c/bob", "--json");
    assert_status(once, 1);
    g_assert_cmpstr(text_at(once->json, "seed"), !=, text_at(twice->json, "seed"));
}

static void overrides_survive(void)
{
    put_pair();
    g_autoptr(Outcome) graded = GRADE_CLASS("--out", "g");
    g_autoptr(Outcome) no_reason = GPUQUIZ("override", "g", "bob", "twice", "1");
    assert_status(no_reason, 2);
    g_autoptr(Outcome) too_much = GPUQUIZ("override", "g", "bob", "twice", "3", "--reason", "x");
    assert_contains(too_much->err, "from 0 to 2");
    g_autoptr(Outcome) set = GPUQUIZ("override", "g", "BOB", "twice", "1.5", "--reason", "Ill.");
    assert_status(set, 0);
    g_autofree char *csv = get_file("g/gradebook.csv");
    assert_contains(csv, "bob,,,1.5,2,1.5,Override of arith/twice: Ill.\n");

    put_file("c/bob/arith/twice.cl", "still not a kernel");
    g_autoptr(Outcome) again = GRADE_CLASS("--out", "g", "--new-seed", "--json");
    g_assert_cmpstr(score_of(again, "bob"), ==, "1.5");
    g_assert_cmpstr(text_at(result_of(again, "bob", "arith/twice"), "override.reason"), ==, "Ill.");
    g_autofree char *feedback = get_file("g/feedback/bob.txt");
    assert_contains(feedback, "has changed since");
    g_autoptr(Outcome) removed = GPUQUIZ("override", "g", "bob", "twice", "--remove", "--json");
    g_assert_cmpstr(score_of(removed, "bob"), ==, "0");
}

static void only_replay_shows_a_hidden_case(void)
{
    put_bank();
    put_file("c/ann/twice.cl",
             kernel("if (n == " HIDDEN_SIZE " && i == 0) printf(\"saw %d\\n\", in[0]);"
                    "if (i < n) out[i] = in[i] > 9000 ? 7 : 2 * in[i];"));
    g_autoptr(Outcome) graded =
        GRADE("c/ann", "--exercises", "arith/twice", "--out", "g", "--github", "--junit",
              "g/junit.xml", "--gradescope", "g/scope.json");
    assert_status(graded, 1);
    assert_contains(graded->out, "ragged secret");
    put_file("g/terminal.txt", graded->out);
    shell("if grep -rwE '424242|848484' g; then false; fi; rm -r c");

    g_autoptr(Outcome) replayed = GPUQUIZ("replay", "g", "ann", "twice");
    assert_status(replayed, 1);
    assert_contains(replayed->out, "saw 424242");
    assert_contains(replayed->out, "The reference's out\n  848484");
    g_autoptr(Outcome) unknown = GPUQUIZ("replay", "g", "ann", "twice", "nope");
    assert_contains(unknown->err, "\"ragged secret\", \"large\"");
    put_file("bank/answers/arith/twice.cl", NEGATE);
    g_autoptr(Outcome) changed = GPUQUIZ("replay", "g", "ann", "twice");
    assert_status(changed, 2);
    assert_contains(changed->err, "has changed");
}

static void unjudged_work_is_no_zero(void)
{
    put_pair();
    shell("mkdir c/cat");
    shell("sed -i 's/\"points\"/\"requires\": [\"cl_none_such\"], &/' "
          "bank/exercises/arith/twice.json");
    for (int round = 0; round < 2; round++) {
        g_autoptr(Outcome) outcome = GRADE_CLASS("--out", "g", "--json");
        assert_status(outcome, 3);
        g_assert_cmpstr(text_at(outcome->json, "judged"), ==, "2");
        g_assert_cmpstr(text_at(outcome->json, "regrade.1.name"), ==, "bob");
    }
    g_autofree char *csv = get_file("g/gradebook.csv");
    assert_contains(csv, "ann,,,,2,,Regrade arith/twice: unsupported.\n");
    assert_contains(csv, "cat,,,0,2,0,\n");
    g_autoptr(Outcome) set = GPUQUIZ("override", "g", "ann", "twice", "2", "--reason", "Read.");
    g_autoptr(Outcome) report = GPUQUIZ("report", "g");
    assert_status(report, 3);
    assert_contains(report->out, "fixed:\n  bob  arith/twice  unsupported");
}

static void faulty_bank_stops_the_grading(void)
{
    put_pair();
    put_file("bank/answers/arith/twice.cl", UNGUARDED);
    g_autoptr(Outcome) outcome = GRADE_CLASS("--out", "g");
    assert_status(outcome, 2);
    assert_contains(outcome->err, "the bank's own kernel fails");
    g_assert_false(g_file_test("g/gradebook.csv", G_FILE_TEST_EXISTS));
}

static void assert_no_merge(const char *first, const char *second, const char *why)
{
    g_autoptr(Outcome) outcome = GPUQUIZ("merge", first, second, "--json");
    assert_status(outcome, 2);
    assert_contains(outcome->err, why);
    g_assert_cmpstr(outcome->out, ==, "");
}

static void merge_refuses_what_does_not_fit(void)
{
    put_pair();
    put_file("c/ann/arith/twice.cl", "no kernel either");
    g_autoptr(Outcome) seedless = GRADE_CLASS("--shard", "1/2");
    assert_contains(seedless->err, "--shard needs --seed");
    g_autoptr(Outcome) beyond = GRADE_CLASS("--shard", "3/2", "--seed", "5");
    assert_status(beyond, 2);
    outcome_free(GRADE_CLASS("--shard", "1/3", "--seed", "18446744073709551615", "--out", "1"));
    outcome_free(GRADE_CLASS("--shard", "2/3", "--seed", "18446744073709551615", "--out", "2"));
    outcome_free(GRADE_CLASS("--shard", "3/3", "--seed", "18446744073709551615", "--out", "3"));
    outcome_free(GRADE_CLASS("--shard", "3/3", "--seed", "18446744073709551614", "--out", "seed"));
    outcome_free(GRADE_CLASS("--shard", "3/3", "--seed", "18446744073709551615", "--out", "partial",
                             "--partial"));
    put_file("c/ann/arith/twice.cl", "changed");
    outcome_free(GRADE_CLASS("--shard", "3/3", "--seed", "18446744073709551615", "--out", "files"));
    assert_no_merge("1", "3", "missing shard: 2/3");
    assert_no_merge("1", "1/results.json", "both shard 1/3");
    assert_no_merge("1", "seed", "differ in the seed");
    assert_no_merge("1", "partial", "differ in the assignment");
    assert_no_merge("1", "files", "differ in the class's files");
    assert_no_merge("1", "c", "no finished shard");
    g_autoptr(Outcome) merged = GPUQUIZ("merge", "3", "2", "1", "--out", "all", "--json");
    assert_status(merged, 0);
    g_assert_cmpstr(text_at(merged->json, "seed"), ==, "18446744073709551615");
    g_assert_cmpstr(verdict_of(merged, "bob", "arith/twice"), ==, "build-error");
    assert_no_merge("1", "all", "was not written by");
}

static void full_disk_loses_nothing(void)
{
    put_pair();
    g_autoptr(Outcome) first = GRADE_CLASS("--out", "g");
    shell("cp -r g before");
    put_file("c/cat/arith/twice.cl", "one more");
    static const char *const script = "trap '' XFSZ; ulimit -f 4; exec \"$0\" \"$@\"";
    g_autoptr(Outcome) record =
        run_program((const char *const[]){"sh", "-c", script, gpuquiz_path(), "grade", "--bank",
                                          "bank", "--class", "c", "--out", "g", NULL},
                    NULL);
    assert_status(record, 3);
    assert_contains(record->err, "What it holds is safe");
    g_autoptr(Outcome) report = run_program(
        (const char *const[]){"sh", "-c", script, gpuquiz_path(), "report", "g", NULL}, NULL);
    assert_status(report, 3);
    assert_contains(report->err, "cannot write g/results.json");
    shell("diff -r -x record.db before g");
    g_autoptr(Outcome) resumed = GRADE_CLASS("--out", "g", "--json");
    assert_status(resumed, 0);
    g_assert_cmpstr(text_at(resumed->json, "judged"), ==, "1");
}

static void full_scratch_folder_is_no_zero(void)
{
    put_bank();
    put_file("work/arith/twice.cl", TWICE);
    static const char *const script =
        "mkdir -p small; mount -t tmpfs -o size=\"$1\"k none small || exit 77;"
        "TMPDIR=$PWD/small exec \"$0\" grade work --bank bank --exercises arith/twice --out g";
    for (const char *const *size = (const char *const[]){"16", "32", "48", "64", NULL}; *size;
         size++) {
        g_autoptr(Outcome) outcome =
            run_program((const char *const[]){"unshare", "-rm", "sh", "-c", script, gpuquiz_path(),
                                              *size, NULL},
                        NULL);
        if (outcome->status == 77 || g_str_has_prefix(outcome->err, "unshare:")) {
            g_test_skip("a small file system of its own cannot be mounted here");
            return;
        }
        assert_status(outcome, 3);
    }
}

static void other_files_are_safe(void)
{
    put_pair();
    put_file("mine/gradebook.csv", "precious");
    g_autoptr(Outcome) taken = GRADE_CLASS("--out", "mine");
    assert_status(taken, 2);
    assert_contains(taken->err, "mine/gradebook.csv is not from a grading");
    put_file("odd/record.db", "Not a database, but long enough to be taken for the start of one.");
    g_autoptr(Outcome) damaged = GRADE_CLASS("--out", "odd");
    assert_status(damaged, 2);
    assert_contains(damaged->err, "odd/record.db");
}

// Runs a program as if on a Linux without Landlock or seccomp, where not even root can confine it.
static int run_without_landlock(char **argv)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_prctl, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, PR_GET_SECCOMP, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EINVAL),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){G_N_ELEMENTS(rules), rules});
    return execv(argv[0], argv);
}

#define WITHOUT_LANDLOCK "--without-landlock"

static void refuses_to_run_unconfined(void)
{
    put_pair();
    const char *argv[] = {"/proc/self/exe", WITHOUT_LANDLOCK, gpuquiz_path(), "grade", "--bank",
                          "bank",           "c/ann",          NULL,           NULL};
    g_autoptr(Outcome) refused = run_program(argv, NULL);
    assert_status(refused, 3);
    assert_contains(refused->err, "cannot be confined");
    g_assert_cmpstr(refused->out, ==, "");
    argv[G_N_ELEMENTS(argv) - 2] = "--unconfined";
    g_autoptr(Outcome) told = run_program(argv, NULL);
    assert_status(told, 1);
    assert_contains(told->out, "out-of-bounds");
    assert_contains(told->out, "Unconfined");
}

int main(int argc, char **argv)
{
    if (g_strcmp0(argv[1], WITHOUT_LANDLOCK) == 0)
        return run_without_landlock(argv + 2);
    harness_init(&argc, &argv);
    harness_add("/records/points-and-partial-credit", points_and_partial_credit);
    harness_add("/records/regrading-follows-every-change", regrading_follows_every_change);
    harness_add("/records/overrides-survive", overrides_survive);
    harness_add("/records/only-replay-shows-a-hidden-case", only_replay_shows_a_hidden_case);
    harness_add("/records/unjudged-work-is-no-zero", unjudged_work_is_no_zero);
    harness_add("/records/faulty-bank-stops-the-grading", faulty_bank_stops_the_grading);
    harness_add("/records/merge-refuses-what-does-not-fit", merge_refuses_what_does_not_fit);
    harness_add("/records/full-disk-loses-nothing", full_disk_loses_nothing);
    harness_add("/records/full-scratch-folder-is-no-zero", full_scratch_folder_is_no_zero);
    harness_add("/records/other-files-are-safe", other_files_are_safe);
    harness_add("/records/refuses-to-run-unconfined", refuses_to_run_unconfined);
    return harness_run();
}
