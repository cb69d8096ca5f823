// `quiz`, in a terminal and from a pipe.
#include "course.h"
#include "screen.h"
#include "suites.h"

#include <signal.h>

// Answers second/minus rightly with a `sign` of 1, and by its misconception with -1.
static int answer_difference(Screen *screen, int sign)
{
    screen_expect(screen, "quit. >");
    g_autofree char *text = screen_text(screen);
    const int difference = difference_in(text);
    g_autofree char *line = g_strdup_printf("%d\r", sign * difference);
    screen_type(screen, line);
    return difference;
}

static void missed_question_comes_back(void)
{
    enter_work_folder();
    g_autoptr(Outcome) shown = GPUQUIZ("show", "minus");
    g_autoptr(Screen) screen = screen_start(80, 24, "quiz");
    screen_expect(screen, "Question 1 of 2 A sum");
    screen_expect(screen, "quit. >");
    screen_type(screen, "what\r");
    screen_expect(screen, "Not counted: cannot read \"what\"");
    screen_expect(screen, ">");
    screen_type(screen, "hint\r");
    screen_expect(screen, "Add them. >");
    screen_type(screen, "x2\033[D\1774\r"); // the arrow and Backspace make it 42
    screen_expect(screen, "Right.");
    screen_expect(screen, "the kernel left out = 42 Forty and two. Enter:next");
    screen_type(screen, "\r");
    const int own = answer_difference(screen, -1);
    g_assert_cmpint(own, ==, difference_in(shown->out));
    screen_expect(screen, "the operands are swapped");
    screen_expect(screen, "Enter:next");
    screen_type(screen, "\r");
    screen_expect(screen, "Once more, with new numbers:");
    g_assert_cmpint(answer_difference(screen, 1), !=, own);
    screen_expect(screen, "1 of 2 right at the first try.");
    g_assert_cmpint(screen_finish(screen), ==, 0);
    g_assert_true(screen_is_sane(screen));

    // Only an answer to the student's own numbers is fit to hand in.
    g_autoptr(JsonFile) answers = json_read("answers.json", NULL);
    g_autofree char *typed = g_strdup_printf("%d", -own);
    g_assert_cmpstr(json_get_text(answers->root, "second/minus"), ==, typed);
    g_autoptr(Outcome) next = GPUQUIZ("quiz");
    assert_contains(next->out, "Question 1 of 2, which you missed before\nA difference");
}

static void takes_answers_from_a_pipe(void)
{
    enter_work_folder();
    g_autoptr(Outcome) missed = run_in_shell("printf 'a\\r\\nexplain' |", "quiz first");
    assert_status(missed, 1);
    assert_contains(missed->out, "Wrong. The answer is not a (41).");
    assert_contains(missed->out, "Once more:");
    g_autoptr(Outcome) mended = run_in_shell("echo B |", "quiz --count 1");
    assert_status(mended, 0);
    g_autoptr(Outcome) progress = GPUQUIZ("progress", "--json");
    g_assert_cmpstr(text_at(progress->json, "review"), ==, "0");
    g_assert_cmpstr(text_at(progress->json, "passed"), ==, "1");
}

static void interrupt_keeps_answers(void)
{
    enter_work_folder();
    g_autoptr(Screen) screen = screen_start(80, 24, "quiz");
    screen_expect(screen, "quit. >");
    screen_type(screen, "b\r");
    screen_expect(screen, "Enter:next");
    screen_type(screen, "\r");
    screen_expect(screen, "quit. >");
    screen_type(screen, "12");
    screen_expect(screen, "12");
    screen_type(screen, "\003");
    g_assert_cmpint(screen_finish(screen), ==, 128 + SIGINT);
    g_assert_true(screen_is_sane(screen));
    g_assert_cmpstr(standing_of("sum"), ==, "passed");
}

static void published_round_only_records(void)
{
    enter_published_work_folder();
    g_autoptr(Outcome) round = run_in_shell("printf 'explain\\na\\nb\\n' |", "quiz");
    assert_status(round, 0);
    assert_contains(round->out, "keeps its answers back");
    assert_contains(round->out, "2 answers recorded.");
    assert_lacks(round->out, "Wrong");
    assert_lacks(round->out, "The answer is");
    g_autoptr(Outcome) again = GPUQUIZ("quiz");
    assert_contains(again->out, "All of these have your answer.");
}

void add_round_tests(void)
{
    harness_add("/quiz/missed", missed_question_comes_back);
    harness_add("/quiz/pipe", takes_answers_from_a_pipe);
    harness_add("/quiz/interrupt", interrupt_keeps_answers);
    harness_add("/quiz/published", published_round_only_records);
}
