#include "cli/student/sitting.h"

#include "base/files.h"
#include "base/paths.h"
#include "cli/student/ask.h"
#include "report/exercise.h"
#include "report/mock_exam.h"

#include <poll.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 250, TICKS_BETWEEN_SAVES = 8 };

typedef struct {
    Invocation *call;
    Console *console;
    MockExam *exam;
    guint index; // the number of items on the last page, which asks whether to finish
    bool has_quit;
    // Of the item on the screen. All are NULL on the last page, and where it cannot be shown.
    Exercise *exercise;
    Question *question;
    char *kernel;
} Sitting;

static char *prompt_for(const MockExam *exam)
{
    g_autofree char *left = clock_text(exam_seconds_left(exam));
    return g_strdup_printf("%s left > ", left);
}

// Keeps the clock moving and saved until the student starts to type, or the time is up.
static bool await_typing(const MockExam *exam, GError **error)
{
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    const bool shows_clock = has_terminal() && can_erase();
    g_autofree char *shown = NULL;
    for (guint tick = 1; exam_seconds_left(exam) > 0; tick++) {
        g_autofree char *prompt = prompt_for(exam);
        if (has_terminal())
            console_want_keys();
        if (shows_clock && g_strcmp0(prompt, shown) != 0)
            printf("\r%s\033[K", prompt);
        else if (has_terminal() && !shown)
            puts(prompt);
        fflush(stdout);
        g_free(shown);
        shown = g_steal_pointer(&prompt);
        if (poll(&input, 1, TICK_MILLISECONDS) > 0)
            break;
        if (tick % TICKS_BETWEEN_SAVES == 0 && !mock_exam_save(exam, error))
            return false;
    }
    fputs(shows_clock ? "\r\033[K" : "", stdout);
    return true;
}

static bool open_item(Sitting *sitting, GError **error)
{
    const MockExam *exam = sitting->exam;
    const Exercise *exercise = sitting->exercise =
        exercise_load(sitting->call->bank, exam_item(exam, sitting->index)->id, error);
    if (exercise && exercise->kind != KIND_CODE) {
        sitting->question = pose_variant(sitting->call, exercise, exam->variant, false, error);
    } else if (exercise) {
        g_autofree char *path = exam_kernel_path(exam, sitting->index, exercise);
        if (path_is_taken(path) || file_write(path, source_text(exercise->source), -1, error))
            sitting->kernel = g_steal_pointer(&path);
    }
    return sitting->question || sitting->kernel;
}

static void add_item(Page *page, Sitting *sitting)
{
    const char *given = exam_item(sitting->exam, sitting->index)->given;
    g_autoptr(GError) error = NULL;
    if (!open_item(sitting, &error)) {
        page_say(page, STYLE_WARNING, "This question cannot be asked here: %s", error->message);
        return;
    }
    page_add_exercise(page, sitting->exercise, sitting->question);
    page_add_gap(page);
    if (sitting->kernel)
        page_say(page, STYLE_PLAIN, "Write your kernel in %s, save it, and type done.%s",
                 sitting->kernel, given ? " You have handed in a version already." : "");
    else if (given)
        page_say(page, STYLE_PLAIN, "Your answer is %s. Type another to change it.", given);
    else
        page_say(page, STYLE_PLAIN, "Type %s.", wanted_form(sitting->question));
}

static void add_last_page(Page *page, const MockExam *exam)
{
    g_autoptr(GString) open = g_string_new(NULL);
    for (guint i = 0; (i = exam_next_open(exam, i)) < exam->items->len; i++)
        g_string_append_printf(open, "%s%u", open->len ? ", " : "", i + 1);
    if (open->len)
        page_say(page, STYLE_WARNING, "Questions without an answer: %s.", open->str);
    else
        page_say(page, STYLE_PLAIN, "Every question has an answer.");
    page_say(page, STYLE_PLAIN,
             "Type finish to have the exam marked, or go N to look at question N again. Type quit "
             "to stop the clock and leave.");
}

static void draw(Sitting *sitting)
{
    const guint count = sitting->exam->items->len;
    g_auto(Page) page = has_terminal() ? screen_page() : page_for(stdout);
    if (sitting->index == count) {
        add_last_page(&page, sitting->exam);
    } else {
        add_item(&page, sitting);
        page_squeeze(&page, 2);
        page_say(&page, STYLE_FAINT, "Question %u of %u. Or: next, back, go N, finish, quit.%s",
                 sitting->index + 1, count,
                 page_fits(&page, 2) ? "" : " (scroll up for the start)");
    }
    page_flush(&page, stdout);
}

// False when the line is no command.
static bool obey(Sitting *sitting, const char *line)
{
    g_autofree char *word = g_ascii_strdown(line, -1);
    const guint count = sitting->exam->items->len;
    const bool could_be_answer =
        sitting->question && question_understands(sitting->question, line, NULL);
    guint64 number = 0;
    if (g_str_equal(word, "next") || g_str_equal(word, "skip"))
        sitting->index = MIN(sitting->index + 1, count);
    else if (g_str_equal(word, "back"))
        sitting->index -= sitting->index > 0;
    else if (g_str_has_prefix(word, "go ") &&
             g_ascii_string_to_unsigned(g_strchug(word + 3), 10, 1, count, &number, NULL))
        sitting->index = (guint)number - 1;
    else if (g_str_equal(word, "quit") || g_str_equal(word, "exit") ||
             (g_str_equal(word, "q") && !could_be_answer))
        sitting->has_quit = true;
    else if (!g_str_equal(word, "finish"))
        return false;
    else if (sitting->index < count && exam_next_open(sitting->exam, 0) < count)
        sitting->index = count; // which says what is unanswered, and asks again
    else
        sitting->exam->is_over = true;
    return true;
}

// NULL, with the reason, when the line gives none.
static char *read_answer(const Sitting *sitting, const char *line, GError **error)
{
    if (!g_ascii_strcasecmp(line, "hint") || !g_ascii_strcasecmp(line, "explain"))
        fail(error, FAILURE_USAGE, "an exam has no hints, and explains only at the end");
    else if (g_str_has_prefix(line, "go "))
        fail(error, FAILURE_USAGE, "go takes a number from 1 to %u", sitting->exam->items->len);
    else if (sitting->question)
        return question_understands(sitting->question, line, error) ? g_strdup(line) : NULL;
    else if (sitting->kernel && !g_ascii_strcasecmp(line, "done"))
        return source_read(sitting->kernel, error);
    else
        fail(error, FAILURE_USAGE, "type %snext, back, go N, finish or quit",
             sitting->kernel ? "done, " : "");
    return NULL;
}

// False when the student is to be asked again.
static bool take_line(Sitting *sitting, const char *line)
{
    if (!*line || obey(sitting, line))
        return *line != '\0';
    g_autoptr(GError) error = NULL;
    char *answer = read_answer(sitting, line, &error);
    if (!answer) {
        g_auto(Page) page = page_for(stdout);
        page_say(&page, STYLE_WARNING, "Not counted: %s.", error->message);
        page_flush(&page, stdout);
        return false;
    }
    ExamItem *item = exam_item(sitting->exam, sitting->index);
    g_free(item->given);
    item->given = answer;
    sitting->index = exam_next_open(sitting->exam, sitting->index);
    return true;
}

// A kernel that is being written when the time runs out is handed in as it was last saved.
static void end_by_clock(const Sitting *sitting)
{
    g_autofree char *saved = sitting->kernel ? source_read(sitting->kernel, NULL) : NULL;
    if (saved && !g_str_equal(saved, source_text(sitting->exercise->source))) {
        ExamItem *item = exam_item(sitting->exam, sitting->index);
        g_free(item->given);
        item->given = g_steal_pointer(&saved);
    }
    sitting->exam->is_over = true;
}

static bool converse(Sitting *sitting, GError **error)
{
    const MockExam *exam = sitting->exam;
    while (await_typing(exam, error)) {
        g_autofree char *prompt = prompt_for(exam);
        g_autofree char *line =
            exam_seconds_left(exam) > 0 ? console_read_line(sitting->console, prompt) : NULL;
        if (exam_seconds_left(exam) <= 0)
            end_by_clock(sitting);
        else if (!line)
            sitting->has_quit = true;
        else if (!take_line(sitting, line))
            continue;
        return true;
    }
    return false;
}

bool sit_exam(Invocation *call, Console *console, MockExam *exam, GError **error)
{
    Sitting sitting = {call, console, exam, exam_next_open(exam, 0)};
    bool is_saved = true;
    while (is_saved && !exam->is_over && !sitting.has_quit) {
        draw(&sitting);
        exam_run_clock(exam, true); // the time that the machine takes is not the student's
        is_saved = converse(&sitting, error);
        exam_run_clock(exam, false);
        is_saved = is_saved && mock_exam_save(exam, error);
        g_clear_pointer(&sitting.question, question_free);
        g_clear_pointer(&sitting.exercise, exercise_free);
        g_clear_pointer(&sitting.kernel, g_free);
    }
    return is_saved;
}
