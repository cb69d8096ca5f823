// Writing files: what somebody else wrote is never lost, and a killed write leaves nothing for
// long.
#include "grade/course.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "base/replace.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#define GRADE_CLASS(...) GRADE("--class", "c", "--exercises", "quiz/sum", __VA_ARGS__)

static void put_class(void)
{
    put_bank();
    put_json("c/ann/answers.json", "{'quiz/sum': 'b'}");
    put_json("c/bob/answers.json", "{'quiz/sum': 'c'}");
}

static void edited_reports_are_kept(void)
{
    put_class();
    outcome_free(GRADE_CLASS("--out", "first"));
    shell("mv first g; for f in gradebook.csv feedback/ann.txt feedback/bob.txt; do "
          "echo 'by hand' >>g/$f; done");
    g_autoptr(Outcome) same = GRADE_CLASS("--out", "g");
    assert_contains(same->err, "left alone");
    assert_file_has("g/gradebook.csv", "by hand");
    shell("test ! -e g/kept");

    g_autoptr(Outcome) changed = GPUQUIZ("override", "g", "bob", "sum", "1", "--reason", "Right.");
    assert_contains(changed->err, "g/kept/1/gradebook.csv");
    assert_file_has("g/gradebook.csv", "\nbob,,,1,1,1,");
    assert_file_has("g/kept/1/gradebook.csv", "by hand");
    assert_file_has("g/kept/1/feedback/bob.txt", "by hand");
    assert_file_has("g/feedback/ann.txt", "by hand");
    outcome_free(GPUQUIZ("override", "g", "bob", "sum", "--remove"));
    outcome_free(GRADE("--out", "g", "--remove", "ann"));
    assert_file_has("g/feedback/ann.txt", "by hand");
    shell("test \"$(find g/kept -type f | wc -l)\" = 2");
}

static void named_files_are_kept(void)
{
    put_class();
    put_file("mine.csv", "my own marks");
    shell("chmod 600 mine.csv; ln -s mine.csv link.csv");
    g_autoptr(Outcome) refused = GRADE_CLASS("--csv", "link.csv");
    assert_status(refused, 2);
    assert_contains(refused->err, "gpuquiz did not write");
    assert_file_has("mine.csv", "my own marks");
    shell("echo 'name,id,late,score,max_score,my own marks' >mine.csv");
    g_autoptr(Outcome) first = GRADE_CLASS("--csv", "link.csv");
    assert_status(first, 0);
    assert_contains(first->err, "mine.csv.kept-1");
    assert_file_has("mine.csv.kept-1", "my own marks");
    // Another grading's report is ours too.
    outcome_free(GRADE("c/bob", "--exercises", "quiz/sum", "--csv", "mine.csv"));
    assert_file_has("mine.csv", "notes\nbob,");
    shell("test ! -e mine.csv.kept-2; test -L link.csv; test $(stat -c %a mine.csv) = 600");
}

static void die_while_writing(const char *path)
{
    const pid_t child = fork();
    if (child == 0) {
        const Replacement *file = replacement_open(path, NULL);
        fputs("half", file->stream);
        fflush(file->stream);
        raise(SIGKILL);
    }
    int status = 0;
    waitpid(child, &status, 0);
    g_assert_true(WIFSIGNALED(status));
}

static void killed_writes_are_cleared(void)
{
    put_bank();
    die_while_writing("p/exercises/quiz/sum.json");
    g_autoptr(Outcome) published = GPUQUIZ("publish", "p", "quiz/sum", "--bank", "bank");
    assert_status(published, 0);
    outcome_free(GPUQUIZ("init", "w", "--bank", "p"));
    outcome_free(GPUQUIZ("answer", "quiz/sum", "a", "--work", "w"));
    die_while_writing("w/answers.json");
    assert_file_has("w/answers.json", "\"a\"");
    outcome_free(GPUQUIZ("answer", "quiz/sum", "b", "--work", "w"));
    assert_file_has("w/answers.json", "\"b\"");
    shell("if grep -rx half p w; then false; fi");
}

// The second publication stops halfway, as a folder is in one file's way.
static void half_a_publication_is_replaced(void)
{
    put_bank();
    outcome_free(GPUQUIZ("publish", "p", "quiz/sum", "--bank", "bank"));
    shell("sed -i s/What/Which/ bank/exercises/quiz/sum.json;"
          "rm p/kernels/quiz/sum.cl; mkdir p/kernels/quiz/sum.cl");
    g_autoptr(Outcome) cut = GPUQUIZ("publish", "p", "quiz/sum", "--bank", "bank");
    assert_status(cut, 3);
    assert_file_has("p/exercises/quiz/sum.json", "Which");
    shell("sed -i s/Which/Why/ bank/exercises/quiz/sum.json; rmdir p/kernels/quiz/sum.cl");
    g_autoptr(Outcome) whole = GPUQUIZ("publish", "p", "quiz/sum", "--bank", "bank");
    assert_status(whole, 0);
    assert_file_has("p/exercises/quiz/sum.json", "Why");
}

static void write_one(guint index, gpointer context G_GNUC_UNUSED)
{
    g_autofree char *path = g_strdup_printf("d/%u", index);
    g_assert_true(file_replace(path, path, -1, false, NULL));
}

static void writers_take_turns(void)
{
    parallel_for(500, 8, write_one, NULL);
    shell("test $(ls -A d | wc -l) = 500; test $(grep -r '' d | grep -cE '^(.*):\\1$') = 500");
}

static void paths_inside_folders(void)
{
    shell("mkdir -p a/b ab; ln -s a link; ln -s ../ab a/out");
    g_autofree char *below = path_below("link/b/not/yet", "a/");
    g_assert_cmpstr(below, ==, "b/not/yet");
    g_assert_true(path_is_inside("a", "link"));
    g_assert_true(path_is_inside("a", "/"));
    g_assert_false(path_is_inside("ab", "a"));
    g_assert_false(path_is_inside("a/out/file", "a"));
    g_assert_false(path_is_inside("a/b/../..", "a"));
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/outputs/edited-reports-are-kept", edited_reports_are_kept);
    harness_add("/outputs/named-files-are-kept", named_files_are_kept);
    harness_add("/outputs/killed-writes-are-cleared", killed_writes_are_cleared);
    harness_add("/outputs/half-a-publication-is-replaced", half_a_publication_is_replaced);
    harness_add("/outputs/writers-take-turns", writers_take_turns);
    harness_add("/outputs/paths-inside-folders", paths_inside_folders);
    return harness_run();
}
