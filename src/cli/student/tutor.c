#include "cli/student/tutor.h"

#include "report/markdown.h"
#include "report/standing.h"
#include "study/last_folder.h"

enum { LONGEST_BAR = 30 };

GError **tutor_trouble(Tutor *tutor)
{
    return tutor->trouble ? NULL : &tutor->trouble;
}

void tutor_refresh(Tutor *tutor)
{
    course_refresh(tutor->course, tutor_trouble(tutor));
}

static char *current_lesson(const Tutor *tutor)
{
    g_autofree char *topic = id_topic(tutor->entry->id);
    return bank_lesson(tutor->call->bank, topic);
}

void tutor_add_status(Tutor *tutor, Page *page)
{
    if (tutor->trouble)
        page_say(page, STYLE_BAD, "Not recorded: %s", tutor->trouble->message);
    g_clear_error(&tutor->trouble);
    const CourseTotals all = course_totals(tutor->course);
    g_autoptr(Styled) bar = tally_bar(page, &all, MIN(page->width / 3, LONGEST_BAR));
    if (!page_fits(page, 3))
        styled_add(bar, STYLE_FAINT, "  (scroll up for the start)");
    page_add_styled(page, "", bar);
}

void tutor_add_footer(Tutor *tutor, Page *page, const char *const *own)
{
    g_autofree char *lesson = current_lesson(tutor);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)own);
    g_strv_builder_add_many(builder, "n next", "l list", NULL);
    if (lesson)
        g_strv_builder_add(builder, "t lesson");
    g_strv_builder_add(builder, "q quit");
    g_auto(GStrv) keys = g_strv_builder_end(builder);
    tutor_add_status(tutor, page);
    page_add_keys(page, (const char *const *)keys);
}

static void show_lesson(Tutor *tutor)
{
    g_autofree char *lesson = current_lesson(tutor), *topic = id_topic(tutor->entry->id);
    if (!lesson)
        return;
    g_auto(Page) page = screen_page();
    page_add_markdown(&page, "", lesson);
    page_add_gap(&page);
    console_page_through(&page, "Enter: on to the exercise");
    work_record_lesson(tutor->call->work, topic, tutor_trouble(tutor));
}

void tutor_go_to(Tutor *tutor, const CourseEntry *entry)
{
    tutor->file = entry == tutor->entry ? tutor->file : NULL;
    tutor->entry = entry;
    tutor->is_leaving = true;
}

// A topic's lesson comes up by itself the first time that the student moves on within the topic.
static void move_on(Tutor *tutor, const CourseEntry *entry)
{
    tutor_go_to(tutor, entry);
    g_autofree char *topic = entry ? id_topic(entry->id) : NULL;
    if (topic && !progress_has_lesson(tutor->course->progress, topic))
        show_lesson(tutor);
}

bool tutor_navigate(Tutor *tutor, int key)
{
    if (key == 'n' || key == 'l')
        tutor_refresh(tutor); // another terminal may have got further
    const CourseEntry *picked = key == 'l' ? pick_entry(tutor) : NULL;
    if (picked)
        move_on(tutor, picked);
    else if (key == 'n')
        move_on(tutor, course_after(tutor->course, tutor->entry));
    else if (key == 't')
        show_lesson(tutor);
    else if (key == KEY_QUIT)
        tutor_go_to(tutor, NULL);
    return key == 'n' || key == 'l' || key == 't' || key == KEY_QUIT;
}

// An exercise that is faulty, or that this machine cannot run, must not bar the way to the others.
static void show_obstacle(Tutor *tutor, const GError *error)
{
    while (!tutor->is_leaving) {
        g_auto(Page) page = screen_page();
        page_say(&page, STYLE_BOLD, "%s cannot be done here.", tutor->entry->id);
        page_add_wrapped(&page, STYLE_WARNING, "  ", error->message);
        page_add_gap(&page);
        tutor_add_footer(tutor, &page, (const char *const[]){NULL});
        page_flush(&page, stdout);
        while (!tutor_navigate(tutor, console_wait_key()))
            continue;
    }
}

static void visit(Tutor *tutor)
{
    tutor->is_leaving = false;
    console_want_keys();
    work_record_place(tutor->call->work, tutor->entry->id, tutor_trouble(tutor));
    g_autoptr(GError) error = NULL;
    g_autoptr(Exercise) exercise = exercise_load(tutor->call->bank, tutor->entry->id, &error);
    if (exercise && exercise->kind == KIND_CODE)
        tutor_code(tutor, g_steal_pointer(&exercise), &error);
    else if (exercise)
        tutor_quiz(tutor, exercise, &error);
    if (error)
        show_obstacle(tutor, error);
}

static void take_leave(const Course *course)
{
    g_auto(Page) page = page_for(stdout);
    const CourseTotals all = course_totals(course);
    page_add(&page, STYLE_PLAIN, "\n");
    if (course_next(course))
        page_say(&page, STYLE_PLAIN, "%u of %u done. Plain `gpuquiz` carries on from here.",
                 all.done, all.count);
    else if (course->track || progress_skipped(course->progress)->len > 0)
        page_say(&page, STYLE_GOOD, "You have done all %u exercises of your course.", all.count);
    else if (course->bank->is_published)
        page_say(&page, STYLE_GOOD, "You have done all %u. Hand in the work folder.", all.count);
    else
        page_say(&page, STYLE_GOOD,
                 "You have passed all %u. `gpuquiz quiz` keeps you in practice, and "
                 "`gpuquiz watch ID` goes back to any.",
                 all.count);
    if (!course_next(course))
        page_add_left_out(&page, course);
    page_flush(&page, stdout);
}

int run_tutor(Invocation *call, const char *id, const char *file, GError **error)
{
    if (!invocation_work(call, error) || !invocation_bank(call, error) ||
        !invocation_judge(call, error))
        return FAILURE_USAGE;
    judge_warm_up(call->judge);
    g_autoptr(Console) console = console_open();
    if (!call->work->is_initialised && !file && !offer_work_folder(call, console, error))
        return EXIT_PASSED;
    g_autoptr(Course) course = open_course(call, error);
    if (!course || (id && !bank_find(call->bank, id, error)))
        return FAILURE_USAGE;
    if (call->work->is_initialised)
        work_remember_folder(call->work);
    g_autoptr(Saves) saves = saves_new();
    if (!id)
        saves_follow(saves, call->work, call->bank);
    Tutor tutor = {call, console, course, saves, id ? course_find(course, id) : course_next(course),
                   file};
    while (tutor.entry)
        visit(&tutor);
    g_clear_error(&tutor.trouble);
    take_leave(course);
    return EXIT_PASSED;
}
