// `exam`, in a terminal and from a pipe.
#include "course.h"
#include "screen.h"
#include "suites.h"

#include <signal.h>

static void type_after(Screen *screen, const char *expected, const char *keys)
{
    screen_expect(screen, expected);
    screen_type(screen, keys);
}

static int difference_on(const Screen *screen)
{
    g_autofree char *text = screen_text(screen);
    return difference_in(text);
}

static void survives_a_kill(void)
{
    enter_work_folder();
    g_autoptr(Outcome) own = GPUQUIZ("show", "minus");
    g_autoptr(Screen) first = screen_start(80, 24, "exam");
    type_after(first, "2 questions, and 6:00 minutes", "\r");
    type_after(first, "Question 1 of 2", "hint\r");
    type_after(first, "an exam has no hints", "a\r");
    screen_expect(first, "Question 2 of 2");
    const int difference = difference_on(first);
    g_assert_cmpint(difference, !=, difference_in(own->out));
    assert_runs(2, "exam"); // it is open in the first terminal
    kill(first->pid, SIGKILL);
    screen_finish(first);
    assert_runs(2, "exam", "first");
    assert_runs(2, "exam", "--review");

    g_autoptr(Screen) second = screen_start(80, 24, "exam");
    type_after(second, "Your exam carries on", "\r");
    screen_expect(second, "Question 2 of 2");
    g_assert_cmpint(difference_on(second), ==, difference);
    g_autofree char *answer = g_strdup_printf("%d\r", difference);
    screen_type(second, answer);
    type_after(second, "Every question has an answer.", "finish\r");
    type_after(second, "1 first/sum wrong 0/1 2 second/minus right 1/1", "q");
    g_assert_cmpint(screen_finish(second), ==, 1);
    g_assert_true(screen_is_sane(second));
    g_autoptr(Outcome) review = GPUQUIZ("exam", "--review");
    assert_contains(review->out, "Forty and two.");
    assert_file(".gpuquiz/progress.json", NULL);
    assert_file("answers.json", NULL);
}

static void marks_the_kernel_that_was_handed_in(void)
{
    enter_work_folder();
    assert_runs(0, "exam", "first", "--code", "1");
    put_file(".gpuquiz/exams/1/question-2.cl", DOUBLE_RIGHT);
    g_autoptr(Outcome) paused = run_in_shell("printf 'a\\ndone\\ngo 1\\nb\\n' |", "exam");
    assert_contains(paused->out, "The clock stands");
    put_file(".gpuquiz/exams/1/question-2.cl", DOUBLE_WRONG);
    g_autoptr(Outcome) ended = run_in_shell("echo finish |", "exam");
    assert_status(ended, 0);
    assert_contains(ended->out, "2 of 2 right, for 3 of 3 points.");
    assert_file("first/double.cl", DOUBLE_STARTER);
    g_assert_cmpstr(standing_of("double"), ==, "new");
}

static void ends_when_the_time_is_up(void)
{
    enter_work_folder();
    g_autoptr(Screen) screen = screen_start(80, 60, "exam first --minutes 0.005");
    type_after(screen, "start the clock", "\r");
    screen_expect(screen, "The time is up.");
    screen_expect(screen, "first/sum no answer 0/1");
}

void add_exam_tests(void)
{
    harness_add("/exam/kill", survives_a_kill);
    harness_add("/exam/kernel", marks_the_kernel_that_was_handed_in);
    harness_add("/exam/time", ends_when_the_time_is_up);
}
