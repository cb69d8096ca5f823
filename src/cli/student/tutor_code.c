// A code exercise on the screen, checked again on each save.
#include "cli/student/scroll.h"
#include "cli/student/tutor.h"

#include "bank/forms.h"
#include "cli/student/trace.h"
#include "report/exercise.h"
#include "report/profile/profile.h"
#include "report/terminal.h"
#include "study/checker.h"
#include "study/starters.h"

#include <unistd.h>

typedef struct {
    Tutor *tutor;
    Checker *checker;
    Result *result; // NULL until the first check
    guint hints;
    bool hint_is_latest; // so it goes last, where it cannot scroll away
    bool shows_reference;
    guint columns, rows; // of the last drawing
    Scroll scroll;
} Sitting;

static bool has_passed(const Sitting *sitting)
{
    return sitting->result && sitting->result->verdict == VERDICT_PASS;
}

// The explanation would give the remaining tiers away.
static bool is_done(const Sitting *sitting)
{
    const Result *result = sitting->result;
    return result && has_passed(sitting) && !tiers_have_room(result->tiers);
}

static void add_body(Page *page, const Sitting *sitting)
{
    const Exercise *exercise = sitting->checker->exercise;
    page_add_exercise(page, exercise, NULL);
    if (!sitting->hint_is_latest && !is_done(sitting))
        page_add_hints(page, exercise, NULL, 0, sitting->hints);
    page_add_gap(page);
    if (sitting->result)
        page_add_result(page, sitting->result);
    if (is_done(sitting))
        page_add_explanation(page, exercise, NULL);
    if (sitting->shows_reference)
        page_add_reference(page, exercise);
    if (sitting->hint_is_latest)
        page_add_hints(page, exercise, NULL, 0, sitting->hints);
    page_add_gap(page);
}

// For a small screen: what is newest comes first, and the verdict is left to the caller.
static void add_scrolling_body(Page *page, const Sitting *sitting)
{
    const Exercise *exercise = sitting->checker->exercise;
    if (sitting->shows_reference)
        page_add_reference(page, exercise);
    if (sitting->hint_is_latest && sitting->hints > 0)
        page_add_hints(page, exercise, NULL, sitting->hints - 1, sitting->hints);
    page_add_gap(page);
    if (sitting->result)
        page_add_details(page, sitting->result);
    if (is_done(sitting))
        page_add_explanation(page, exercise, NULL);
    page_add_gap(page);
    page_add_exercise(page, exercise, NULL);
    if (!is_done(sitting))
        page_add_hints(page, exercise, NULL, 0,
                       sitting->hints - (sitting->hint_is_latest && sitting->hints > 0));
}

static void add_next_step(Page *page, const Sitting *sitting)
{
    const Result *result = sitting->result;
    g_autoptr(Styled) line = styled_new(STYLE_PLAIN, NULL);
    if (has_passed(sitting)) {
        styled_add(line, STYLE_GOOD, "Passed.");
        styled_add(line, STYLE_PLAIN,
                   is_done(sitting)
                       ? " Press n for the next exercise, or keep editing."
                       : " Keep editing to meet more tiers, or press n for the next exercise.");
    } else if (result) {
        styled_add(line, verdict_style(result->verdict), verdict_names[result->verdict]);
        styled_add(line, STYLE_PLAIN, ": edit ");
        styled_add(line, STYLE_CODE, sitting->checker->path);
        styled_add(line, STYLE_PLAIN, " and save again.");
    } else {
        styled_add(line, STYLE_PLAIN, "Open ");
        styled_add(line, STYLE_CODE, sitting->checker->path);
        styled_add(line, STYLE_PLAIN, " in an editor. Each save is checked here.");
    }
    page_add_styled(page, "", line);
}

static bool offers_reference(const Sitting *sitting)
{
    return is_done(sitting) && sitting->checker->exercise->reference;
}

static void add_screen(Page *page, Sitting *sitting, const Page *bottom)
{
    add_body(page, sitting);
    g_string_append(page->text, bottom->text->str);
    sitting->scroll.height = 0;
    if (page_fits(page, 1) || !can_erase())
        return;
    g_string_truncate(page->text, 0);
    g_auto(Page) top = page_for(stdout), body = page_for(stdout);
    if (sitting->result)
        page_add_verdict(&top, sitting->result);
    add_scrolling_body(&body, sitting);
    page_add_scrolled(page, &sitting->scroll, &top, &body, bottom);
}

static void draw(Sitting *sitting)
{
    g_auto(Page) page = screen_page(), bottom = page_for(stdout);
    add_next_step(&bottom, sitting);
    const char *keys[6] = {"c check", "d trace", "p profile"}, **more = keys + 3;
    if (!is_done(sitting) && sitting->checker->exercise->hints[sitting->hints])
        *more++ = "h hint";
    if (offers_reference(sitting))
        *more = "r reference";
    tutor_add_footer(sitting->tutor, &bottom, keys);
    add_screen(&page, sitting, &bottom);
    page_flush(&page, stdout);
    sitting->columns = page.columns;
    sitting->rows = page.rows;
}

static bool check(Sitting *sitting, GError **error)
{
    g_auto(Page) page = page_for(stdout);
    page_add(&page, STYLE_FAINT, "Checking...");
    page_flush(&page, stdout);
    result_free(sitting->result);
    sitting->result = judge_submitted(sitting->checker->key, sitting->checker->path, error);
    if (!sitting->result)
        return false;
    sitting->hint_is_latest = sitting->shows_reference = false;
    checker_record(sitting->checker, sitting->result, tutor_trouble(sitting->tutor));
    tutor_refresh(sitting->tutor);
    return true;
}

static void give_hint(Sitting *sitting)
{
    const Exercise *exercise = sitting->checker->exercise;
    sitting->hints += exercise->hints[sitting->hints] != NULL;
    sitting->hint_is_latest = true;
    work_record_hints(sitting->checker->work, exercise->id, sitting->hints,
                      tutor_trouble(sitting->tutor));
}

static void show_profile(const Checker *checker)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = source_read(checker->path, &error);
    g_autoptr(Source) source =
        text ? exercise_submission(checker->exercise, checker->path, text) : NULL;
    g_autoptr(Profile) profile = source ? profile_source(checker->key, source, NULL, &error) : NULL;
    g_auto(Page) page = screen_page();
    if (profile)
        page_add_profile(&page, profile, source, default_card());
    else
        page_say(&page, STYLE_WARNING, "There is no profile: %s", error->message);
    console_page_through(&page, "Enter: back to the exercise");
}

// A starter that `init` or `reset` has just written is no reason to turn to it.
static void follow(Tutor *tutor, const char *id)
{
    g_autoptr(Exercise) exercise = exercise_load(tutor->call->bank, id, NULL);
    if (exercise && exercise->kind == KIND_CODE && work_has_attempt(tutor->call->work, exercise))
        tutor_go_to(tutor, course_find(tutor->course, id));
}

static bool is_resized(const Sitting *sitting)
{
    g_auto(Page) page = page_for(stdout);
    return page.columns != sitting->columns || page.rows != sitting->rows;
}

// Waits a moment. True when the screen has to be drawn again.
static bool react(Sitting *sitting, GError **error)
{
    const Save save = saves_wait(sitting->tutor->saves, STDIN_FILENO);
    const int key = save.of_focus || save.other ? KEY_NONE : console_poll_key(0);
    if (scroll_by_key(&sitting->scroll, key))
        return true;
    if (save.of_focus || key == 'c' || key == 'h' || key == 'r')
        sitting->scroll.first = 0;
    if (save.of_focus || key == 'c')
        return check(sitting, error);
    if (save.other)
        follow(sitting->tutor, save.other);
    else if (key == 'h')
        give_hint(sitting);
    else if (key == 'p')
        show_profile(sitting->checker);
    else if (key == 'd')
        step_through_file(sitting->checker->key, sitting->checker->path, sitting->tutor->console);
    else if (key == 'r' && offers_reference(sitting))
        sitting->shows_reference = !sitting->shows_reference;
    else if (!tutor_navigate(sitting->tutor, key == KEY_ENTER && has_passed(sitting) ? 'n' : key))
        return key == KEY_REDRAW || is_resized(sitting);
    return !sitting->tutor->is_leaving;
}

bool tutor_code(Tutor *tutor, Exercise *exercise, GError **error)
{
    const Invocation *call = tutor->call;
    g_autoptr(Checker) checker =
        checker_open(call->judge, call->work, exercise, tutor->file, error);
    if (!checker)
        return false;
    saves_focus(tutor->saves, checker->path);
    // An untouched starter is bound to fail, and saying so would only bury the task.
    const bool has_attempt = tutor->file || work_has_attempt(call->work, exercise);
    Sitting sitting = {tutor, checker};
    draw(&sitting);
    if (has_attempt && check(&sitting, error))
        draw(&sitting);
    checker_warm_up_aside(checker);
    while (!*error && !tutor->is_leaving)
        if (react(&sitting, error))
            draw(&sitting);
    result_free(sitting.result);
    return !*error;
}
