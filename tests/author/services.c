// The scripts for GitHub, GitLab, Gradescope and Slurm, deployed and run as those services would,
// with the gpuquiz under test already installed.
#include "banks.h"
#include "support/old_linux.h"

#include <glib/gstdio.h>

// In the script, $SOURCE is the checkout.
static Outcome *shell_on(GSpawnChildSetupFunc host, const char *script)
{
    g_autofree char *programs = g_path_get_dirname(gpuquiz_path());
    g_autofree char *path = g_strconcat("PATH=", programs, ":", g_getenv("PATH"), NULL);
    g_autofree char *source = g_strconcat("SOURCE=", source_path(""), NULL);
    return run_prepared((const char *const[]){"bash", "-euo", "pipefail", "-c", script, NULL},
                        (const char *const[]){path, source, NULL}, host);
}

static Outcome *shell(const char *script)
{
    return shell_on(NULL, script);
}

static void succeed(const char *script)
{
    g_autoptr(Outcome) outcome = shell(script);
    assert_status(outcome, 0);
}

#define UNGUARDED KERNEL("out[i] = 2 * in[i];")
#define GITHUB_STEPS                                                                               \
    "export GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=$PWD/../summary.md;"                           \
    "bash -ec \"$(yq -r '.jobs[].steps[].run // empty' .github/workflows/gpuquiz.yml)\""
#define GITLAB_STEPS "bash -ec \"$(yq -r '.gpuquiz.script[]' .gitlab-ci.yml)\""

static void test_students_repository(void)
{
    put_code("hw/a", BUFFERS, DOUBLES);
    put_code("later/b", BUFFERS, DOUBLES);
    put_json("hw.json", "{'format': 1, 'exercises': [{'id': 'hw/a', 'points': 5}]}");
    succeed("gpuquiz publish copy hw;"
            "$SOURCE/scripts/deploy github hub copy hw.json;"
            "$SOURCE/scripts/deploy gitlab lab copy");
    put_file("hub/hw/a.cl", UNGUARDED);
    g_autoptr(Outcome) github = shell("cd hub;" GITHUB_STEPS);
    assert_status(github, 1);
    assert_contains(github->out, "::error file=hw/a.cl,line=4");
    assert_file_contains("summary.md", "out-of-bounds");
    put_file("lab/hw/a.cl", DOUBLES);
    succeed("cd lab;" GITLAB_STEPS ";"
            "xmllint --xpath '//testcase[not(failure or error)]' "
            "\"$(yq -r .gpuquiz.artifacts.reports.junit .gitlab-ci.yml)\"");
}

static void test_banks_repository(void)
{
    put_prediction("a", QUIZ_BUFFERS, DOUBLES);
    put_part("answers", "a", ".json", "{'answer': '1 2 3'}");
    g_autoptr(Outcome) gitlab = shell("$SOURCE/scripts/deploy gitlab .;" GITLAB_STEPS);
    assert_status(gitlab, 2);
    assert_contains(gitlab->out, "the stored key is 1 2 3");
}

static void test_deploying_hands_out_no_answers(void)
{
    put_code("a", BUFFERS, DOUBLES);
    g_autoptr(Outcome) refused = shell("$SOURCE/scripts/deploy github hub .");
    assert_status(refused, 2);
    assert_contains(refused->err, "gpuquiz publish");
    g_assert_false(g_file_test("hub", G_FILE_TEST_EXISTS));
    g_autoptr(Outcome) listed = shell("$SOURCE/scripts/deploy github . >&2; mkdir unpacked;"
                                      "tar -xzf .course/gpuquiz.tar.gz -C unpacked;"
                                      "meson setup unpacked/build unpacked >&2;"
                                      "find unpacked/answers unpacked/exercises -type f");
    assert_status(listed, 0);
    g_assert_cmpstr(listed->out, ==, "");
}

static void assert_gradescope_score(const char *wanted, const char *output)
{
    g_autoptr(JsonFile) results = json_read("autograder/results/results.json", NULL);
    g_assert_cmpstr(results ? text_at(results->root, "score") : NULL, ==, wanted);
    assert_file_contains("autograder/results/results.json", output);
}

static void test_gradescope(void)
{
    put_code("hw/a", BUFFERS, DOUBLES);
    put_part("answers", "hw/a", ".json",
             "{'cases': [{'params': {'n': 2000000, 'wg': 64}, 'inspect': false}]}");
    put_code("hw/b", BUFFERS, DOUBLES);
    put_prediction("hw/c", QUIZ_BUFFERS, DOUBLES);
    put_json("hw.json", "{'format': 1, 'exercises': ['hw', {'id': 'hw/a', 'points': 5}],"
                        " 'late': {'due': '2026-10-03 23:59Z', 'percent': 50}}");
    succeed("$SOURCE/scripts/deploy gradescope hw.zip . hw.json; mkdir autograder;"
            "unzip -q hw.zip -d autograder/source; cp autograder/source/run_autograder autograder;"
            "bash autograder/source/setup.sh");
    put_file("autograder/submission/a.cl", DOUBLES);
    put_file("autograder/submission/b.cl", KERNEL("while (n) out[0] = 1;"));
    put_json("autograder/submission/answers.json", "{'hw/c': '2 4 6'}");
    put_json("autograder/submission_metadata.json",
             "{'created_at': '2026-10-03T17:00:00.1-07:00'}");
    g_autoptr(Outcome) graded =
        shell("$SOURCE/tests/author/peak_memory.py autograder/run_autograder");
    assert_status(graded, 0);
    assert_gradescope_score("3", "hw/b");
    const gint64 megabytes = g_ascii_strtoll(graded->out, NULL, 10);
    g_test_message("the autograder held at most %ld MB", megabytes);
    g_assert_cmpint(megabytes, >, 0);
    g_assert_cmpint(megabytes, <, 768);

    put_file("autograder/source/assignment.json", "damaged");
    g_autoptr(Outcome) failed = shell("autograder/run_autograder");
    assert_status(failed, 1);
    assert_gradescope_score("0", "this is not your grade");
}

static void test_gradescope_on_old_linux(void)
{
    if (!is_root_or_skip())
        return;
    put_code("hw/a", BUFFERS, DOUBLES);
    put_code("hw/b", BUFFERS, DOUBLES "// only the reference says this\n");
    // As on Gradescope, every user may enter the folders above the autograder's.
    g_autoptr(Outcome) set_up = shell_on(
        pretend_old_linux,
        "$SOURCE/scripts/deploy gradescope hw.zip .; chmod 755 . ..; mkdir autograder;"
        "unzip -q hw.zip -d autograder/source; cp autograder/source/run_autograder autograder;"
        "bash autograder/source/setup.sh");
    assert_status(set_up, 0);
    g_autofree char *reference =
        g_canonicalize_filename("autograder/source/bank/answers/hw/b.cl", NULL);
    g_autofree char *including = g_strdup_printf("#include \"%s\"\n", reference);
    put_file("autograder/submission/a.cl", DOUBLES);
    put_file("autograder/submission/b.cl", including);
    g_autoptr(Outcome) graded = shell_on(pretend_old_linux, "autograder/run_autograder");
    assert_status(graded, 0);
    assert_gradescope_score("1", "build-error");
    g_autofree char *results = get_file("autograder/results/results.json");
    assert_lacks(results, "only the reference");
    assert_lacks(results, "unconfined");
    g_autoptr(Outcome) mode = shell("chmod 700 ..; stat -c %a autograder/source");
    g_assert_cmpstr(mode->out, ==, "700\n");
}

// Runs each job to its end at once. scripts/test-slurm uses the real one.
static const char sbatch[] = "#!/usr/bin/env bash\n"
                             "count=1\n"
                             "while [[ $1 == --* ]]; do\n"
                             "    [[ $1 != --array=* ]] || count=${1##*-}\n"
                             "    [[ $1 != --output=* ]] || log=${1#*=}\n"
                             "    shift\n"
                             "done\n"
                             "for i in $(seq $count); do\n"
                             "    SLURM_ARRAY_TASK_ID=$i \"$@\" &>\"${log/\\%a/$i}\"\n"
                             "done\n"
                             "echo '7;cluster'\n";

static void test_slurm_script(void)
{
    put_code("a", BUFFERS, DOUBLES);
    put_file("my class/right/a.cl", DOUBLES);
    put_file("my class/wrong/a.cl", UNGUARDED);
    put_file("bin/sbatch", sbatch);
    g_chmod("bin/sbatch", 0755);
    const char *submit = "PATH=$PWD/bin:$PATH $SOURCE/templates/slurm/grade-class 'my class' out 2";
    succeed(submit);
    g_autofree char *seed = get_file("out/seed");
    succeed(submit);
    g_autoptr(JsonFile) results = json_read("out/results.json", NULL);
    const cJSON *root = results ? results->root : NULL;
    g_assert_cmpstr(text_at(root, "seed"), ==, g_strchomp(seed));
    g_assert_cmpstr(text_at(root, "submissions.0.results.0.verdict"), ==, "pass");
    g_assert_cmpstr(text_at(root, "submissions.1.results.0.verdict"), ==, "out-of-bounds");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/services/students-repository", test_students_repository);
    harness_add("/services/banks-repository", test_banks_repository);
    harness_add("/services/deploying-hands-out-no-answers", test_deploying_hands_out_no_answers);
    harness_add("/services/gradescope", test_gradescope);
    harness_add("/services/gradescope-on-old-linux", test_gradescope_on_old_linux);
    harness_add("/services/slurm-script", test_slurm_script);
    return harness_run();
}
