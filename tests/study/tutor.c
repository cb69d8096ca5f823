// Plain `gpuquiz` and `watch`.
#include "course.h"
#include "screen.h"
#include "suites.h"

#include "base/files.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static void save_by_rename(const char *path, const char *text)
{
    put_file("saving", text);
    g_assert_cmpint(g_rename("saving", path), ==, 0);
}

static void press(Screen *screen, const char *keys, const char *expected)
{
    screen_type(screen, keys);
    screen_expect(screen, expected);
}

static void newcomer_finishes_the_course(void)
{
    write_course();
    g_autoptr(Screen) screen = screen_start(80, 40, "--bank bank");
    screen_expect(screen, "Press Enter to make gpuquiz-work");
    screen_expect(screen, "Work folder:");
    press(screen, "\r", "Open gpuquiz-work/first/double.cl in an editor.");
    put_file("gpuquiz-work/first/double.cl", DOUBLE_WRONG);
    screen_expect(screen, "twice(in, out) runs with 4 work-items");
    screen_expect(screen, "out[0] is 7, and should be 10");
    press(screen, "h", "Hint 1 of 2 Look at i.");
    save_by_rename("gpuquiz-work/first/double.cl", DOUBLE_RIGHT);
    screen_expect(screen, "Every work-item takes one cell. Passed.");
    press(screen, "r", "out[i] = 2 * in[i];");
    press(screen, "n", "quit. >");
    press(screen, "c\r", "Try again, or type explain to be told. >");
    press(screen, "b\r", "2/4 n:next");
    press(screen, "n", "A minus turns a number round. Enter: on to the exercise");
    press(screen, "\r", "Open gpuquiz-work/second/negate.cl");
    put_file("gpuquiz-work/second/negate.cl", NEGATE_RIGHT);
    screen_expect(screen, "Passed.");
    press(screen, "\r", "quit. >"); // and no lesson this time
    g_autofree char *text = screen_text(screen);
    g_autofree char *answer = g_strdup_printf("%d\r", difference_in(text));
    press(screen, answer, "4/4 n:next");
    press(screen, "n", "You have passed all 4.");
    g_assert_cmpint(screen_finish(screen), ==, 0);
    g_assert_true(screen_is_sane(screen));
    g_assert_cmpstr(standing_of("negate"), ==, "passed");
}

static void declining_makes_nothing(void)
{
    write_course();
    g_autoptr(Screen) screen = screen_start(80, 24, "--bank bank");
    screen_expect(screen, "Work folder:");
    screen_type(screen, "no\r");
    g_assert_cmpint(screen_finish(screen), ==, 0);
    g_assert_false(g_file_test("gpuquiz-work", G_FILE_TEST_EXISTS));
    g_assert_false(g_file_test("no", G_FILE_TEST_EXISTS));
}

static void carries_on_after_a_kill(void)
{
    enter_work_folder();
    g_autoptr(Screen) screen = screen_start(80, 24, "watch");
    screen_expect(screen, "Open first/double.cl");
    press(screen, "l", "> first/double");
    press(screen, "\033[Bj", "> second/negate");
    press(screen, "\r", "on to the exercise");
    press(screen, "q", "Open second/negate.cl");
    put_file("first/double.cl", DOUBLE_RIGHT); // it turns to whichever kernel is saved
    screen_expect(screen, "Passed.");
    kill(screen->pid, SIGKILL);
    screen_finish(screen);
    g_assert_cmpint(g_chdir(".."), ==, 0);
    g_autoptr(Screen) later = screen_start(80, 24, "");
    screen_expect(later, "Welcome back");
    screen_expect(later, "Work folder:");
    press(later, "\r", "A sum");
    screen_expect(later, "1/4");
}

static void interrupt_leaves_nothing_behind(void)
{
    enter_work_folder();
    g_mkdir("scratch", 0700);
    put_file("first/double.cl", KERNEL("twice", "for (long n = 0;; n++) out[i] = n;"));
    g_autoptr(Screen) screen =
        screen_start(80, 24, "GPUQUIZ_KEEP_WARM=0 TMPDIR=scratch watch double");
    screen_expect(screen, "Checking...");
    g_assert_false(screen_is_sane(screen));
    screen_type(screen, "\003");
    g_assert_cmpint(screen_finish(screen), ==, 128 + SIGINT);
    g_assert_true(screen_is_sane(screen));
    g_assert_cmpint(g_rmdir("scratch"), ==, 0);
}

static void full_disk_does_not_stop_it(void)
{
    enter_work_folder();
    g_autoptr(Screen) screen = screen_start(80, 24, "");
    screen_expect(screen, "Open first/double.cl");
    const struct rlimit none = {0, RLIM_INFINITY}, all = {RLIM_INFINITY, RLIM_INFINITY};
    g_assert_cmpint(prlimit(screen->pid, RLIMIT_FSIZE, &none, NULL), ==, 0);
    put_file("first/double.cl", DOUBLE_RIGHT);
    screen_expect(screen, "Passed.");
    screen_expect(screen, "Not recorded: cannot write");
    screen_expect(screen, "0/4");
    prlimit(screen->pid, RLIMIT_FSIZE, &all, NULL);
    press(screen, "c", "1/4");
    screen_resize(screen, 40, 24);
    screen_expect(screen, "Passed.");
    press(screen, "q", "1 of 4 done.");
    g_assert_cmpint(screen_finish(screen), ==, 0);
}

static void faulty_exercise_can_be_passed_by(void)
{
    enter_work_folder();
    put_file("../bank/kernels/first/sum.cl", "no kernel");
    g_autoptr(Screen) screen = screen_start(80, 24, "watch sum");
    screen_expect(screen, "first/sum cannot be done here.");
    press(screen, "n", "Signs");
}

static void published_quiz_is_recorded(void)
{
    enter_published_work_folder();
    g_autoptr(Screen) screen = screen_start(80, 24, "watch sum");
    screen_expect(screen, "quit. >");
    press(screen, "a\r", "Recorded a for first/sum.");
    screen_expect(screen, "1/4 n:next");
    g_autofree char *text = screen_text(screen);
    assert_lacks(text, "Wrong");
    assert_lacks(text, "The answer is");
}

static void expect_verdict(Screen *screen, const char *verdict)
{
    g_autofree char *text = g_strdup_printf("\"id\":\"first/double\",\"verdict\":\"%s\"", verdict);
    screen_expect(screen, text);
}

static void streams_every_kind_of_save(void)
{
    enter_work_folder();
    g_autoptr(Screen) screen = screen_start(80, 24, "watch double --json");
    expect_verdict(screen, "wrong-output");
    // The second save comes while the first is being judged.
    put_file("first/double.cl", KERNEL("twice", "for (long n = 0;; n++) out[i] = n;"));
    g_usleep(100 * G_TIME_SPAN_MILLISECOND);
    save_by_rename("first/double.cl", DOUBLE_RIGHT);
    expect_verdict(screen, "pass");
    g_rename("first/double.cl", "first/double.cl~"); // as Vim does
    put_file("first/double.cl", DOUBLE_STRAY);
    expect_verdict(screen, "out-of-bounds");
    folder_remove("first");
    put_file("first/double.cl", "");
    expect_verdict(screen, "build-error");
    put_file("linked.cl", DOUBLE_WRONG);
    g_assert_cmpint(symlink("../linked.cl", "link"), ==, 0);
    g_rename("link", "first/double.cl");
    expect_verdict(screen, "wrong-output");
    put_file("linked.cl", DOUBLE_RIGHT);
    expect_verdict(screen, "pass");
    assert_lacks(screen->raw->str, "\"missing\"");
}

static void stream_ends_with_its_reader(void)
{
    enter_work_folder();
    put_file("mine.cl", DOUBLE_STRAY);
    g_autoptr(Outcome) first = run_in_shell("", "watch double --file mine.cl --json | head -n 1");
    g_assert_cmpstr(text_at(first->json, "results.0.verdict"), ==, "out-of-bounds");
    g_assert_cmpstr(first->err, ==, "");
}

void add_tutor_tests(void)
{
    harness_add("/tutor/newcomer", newcomer_finishes_the_course);
    harness_add("/tutor/declined", declining_makes_nothing);
    harness_add("/tutor/killed", carries_on_after_a_kill);
    harness_add("/tutor/interrupt", interrupt_leaves_nothing_behind);
    harness_add("/tutor/full-disk", full_disk_does_not_stop_it);
    harness_add("/tutor/faulty-exercise", faulty_exercise_can_be_passed_by);
    harness_add("/tutor/published", published_quiz_is_recorded);
    harness_add("/watch/saves", streams_every_kind_of_save);
    harness_add("/watch/reader", stream_ends_with_its_reader);
}
