// `exam`: starts a mock exam or carries on with it, and marks it at the end.
#include "cli/student/sitting.h"

#include "base/text.h"
#include "report/mock_exam.h"
#include "study/search.h"

enum { NOT_GIVEN = G_MININT, USUAL_QUIZZES = 10, MOST_MINUTES = 24 * 60 };

static gint quizzes = NOT_GIVEN, kernels = NOT_GIVEN;
static gdouble minutes = NOT_GIVEN;
static gboolean starts_anew, only_reviews;

// With no topic named it is the student's course. Exercises in another language come last of all.
static GPtrArray *candidates(const Invocation *call, const Course *course, GError **error)
{
    g_autoptr(GPtrArray) ids = search_exercises(call->bank, (const char *const *)call->args, error);
    if (!ids)
        return NULL;
    g_autoptr(GPtrArray) all = course_entries(course, ids);
    g_autoptr(GPtrArray) fitting = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        const CourseEntry *entry = all->pdata[i];
        if (call->arg_count ? !entry->only_in : !entry->is_extra)
            g_ptr_array_add(fitting, all->pdata[i]);
    }
    return g_ptr_array_ref(fitting->len ? fitting : all);
}

static MockExam *start_exam(Invocation *call, GError **error)
{
    g_autoptr(Course) course = open_course(call, error);
    g_autoptr(GPtrArray) entries = course ? candidates(call, course, error) : NULL;
    if (!entries)
        return NULL;
    const ExamSize size = {quizzes == NOT_GIVEN ? USUAL_QUIZZES : (guint)quizzes,
                           (guint)MAX(kernels, 0), MAX(minutes, 0)};
    g_autoptr(MockExam) exam = mock_exam_draw(course, entries, size);
    if (exam->items->len == 0)
        fail(error, FAILURE_USAGE, "that leaves no question to ask%s",
             size.kernels ? "" : "; --code N adds kernels to write");
    return exam->items->len > 0 && mock_exam_save(exam, error) ? g_steal_pointer(&exam) : NULL;
}

static MockExam *choose_exam(Invocation *call, GError **error)
{
    g_autoptr(MockExam) latest = starts_anew ? NULL : mock_exam_read_latest(call->work, error);
    const bool describes_one =
        call->arg_count > 0 || quizzes != NOT_GIVEN || kernels != NOT_GIVEN || minutes >= 0;
    if (*error)
        return NULL;
    if (only_reviews && !(latest && latest->is_over))
        fail(error, FAILURE_USAGE, "%s",
             latest ? "the exam is not finished; `gpuquiz exam` carries on with it"
                    : "you have not taken an exam in this folder");
    else if (!only_reviews && (!latest || latest->is_marked || (latest->is_over && describes_one)))
        return start_exam(call, error);
    else if (describes_one && !only_reviews)
        fail(error, FAILURE_USAGE,
             "an exam is under way. Plain `gpuquiz exam` carries on with it; add --new to start "
             "another");
    else
        return g_steal_pointer(&latest);
    return NULL;
}

// False when the student does not want to begin yet.
static bool announce(const MockExam *exam)
{
    g_auto(Page) page = page_for(stdout);
    g_autofree char *left = clock_text(exam_seconds_left(exam));
    page_say(&page, STYLE_BOLD, "%s %u question%s, and %s minutes%s.",
             exam->used > 0 ? "Your exam carries on. It has" : "This mock exam has",
             exam->items->len, text_plural(exam->items->len), left, exam->used > 0 ? " left" : "");
    page_say(&page, STYLE_PLAIN,
             "There are no hints, and answers are marked only at the end. You may change them "
             "until then. The clock stops if you leave, and your progress in the course stays as "
             "it is.");
    page_add_gap(&page);
    if (has_terminal()) {
        console_want_keys();
        page_add_keys(&page, (const char *const[]){"Enter start the clock", "q not now", NULL});
    }
    page_flush(&page, stdout);
    return !has_terminal() || console_wait_key() != KEY_QUIT;
}

static int review(const Invocation *call, MockExam *exam, GError **error)
{
    g_auto(Page) page = page_for(stdout);
    if (!exam->is_marked)
        page_say(&page, STYLE_BOLD, "%sMarking...",
                 exam_seconds_left(exam) > 0 ? "" : "The time is up. ");
    page_flush(&page, stdout);
    g_autoptr(GArray) marks = exam_mark(exam, call->bank, call->judge);
    g_auto(Page) whole = has_terminal() ? screen_page() : page_for(stdout);
    page_add_exam_marks(&whole, exam, marks);
    page_add_exam_review(&whole, marks);
    page_add_gap(&whole);
    exam->is_marked = true;
    if (!mock_exam_save(exam, error))
        return FAILURE_MACHINE;
    if (has_terminal()) {
        console_want_keys();
        console_page_through(&whole, "Enter: close");
    } else {
        page_flush(&whole, stdout);
    }
    page_add_exam_total(&page, exam, marks);
    page_say(&page, STYLE_FAINT, "`gpuquiz exam --review` shows this review again.");
    page_flush(&page, stdout);
    int status = EXIT_PASSED;
    for (guint i = 0; i < marks->len; i++) {
        const ExamMark *mark = &g_array_index(marks, ExamMark, i);
        if (!exam_mark_is_right(mark))
            status = MAX(status, mark->obstacle ? (int)FAILURE_MACHINE : EXIT_NOT_PASSED);
    }
    return status;
}

static bool check_request(Invocation *call, GError **error)
{
    if (call->json)
        return fail(error, FAILURE_USAGE, "exam has no JSON");
    if ((quizzes < 0 && quizzes != NOT_GIVEN) || (kernels < 0 && kernels != NOT_GIVEN))
        return fail(error, FAILURE_USAGE, "--count and --code take a number, 0 or more");
    if (minutes != NOT_GIVEN && !(minutes > 0 && minutes <= MOST_MINUTES))
        return fail(error, FAILURE_USAGE, "--minutes takes a number above 0, up to %d",
                    MOST_MINUTES);
    if (starts_anew && only_reviews)
        return fail(error, FAILURE_USAGE, "--new and --review do not go together");
    if (!need_work_folder(call, error))
        return false;
    if (call->bank->is_published)
        return fail(error, FAILURE_USAGE,
                    "this bank is published for a course, and has no answers to mark an exam with");
    return invocation_judge(call, error) != NULL;
}

static int run(Invocation *call, GError **error)
{
    if (!check_request(call, error))
        return FAILURE_USAGE;
    g_auto(WorkLock) lock = exams_lock(call->work, error);
    g_autoptr(MockExam) exam = lock == NO_WORK_LOCK ? NULL : choose_exam(call, error);
    if (!exam)
        return FAILURE_USAGE;
    call->bank->language = exam->language;
    g_autoptr(Console) console = console_open();
    if (!exam->is_over && announce(exam) && !sit_exam(call, console, exam, error))
        return FAILURE_MACHINE;
    if (exam->is_over)
        return review(call, exam, error);
    g_auto(Page) page = page_for(stdout);
    g_autofree char *left = clock_text(exam_seconds_left(exam));
    page_say(&page, STYLE_PLAIN, "The clock stands at %s. `gpuquiz exam` carries on.", left);
    page_flush(&page, stdout);
    return EXIT_PASSED;
}

static const GOptionEntry options[] = {
    {"count", 0, 0, G_OPTION_ARG_INT, &quizzes, "Ask this many quizzes (10)", "N"},
    {"code", 0, 0, G_OPTION_ARG_INT, &kernels, "Also ask for this many kernels (0)", "N"},
    {"minutes", 0, 0, G_OPTION_ARG_DOUBLE, &minutes,
     "Allow this long (3 for a quiz, 15 for a kernel)", "N"},
    {"new", 0, 0, G_OPTION_ARG_NONE, &starts_anew, "Start anew, although an exam is under way",
     NULL},
    {"review", 0, 0, G_OPTION_ARG_NONE, &only_reviews, "Show the last exam's review again", NULL},
    G_OPTION_ENTRY_NULL};

const Command exam_command = {
    "exam",  "[TOPIC...]", "Take a timed mock exam, which is marked at the end.",
    0,       ANY_NUMBER,   USES_BANK | USES_WORK | USES_JUDGE,
    options, run};
