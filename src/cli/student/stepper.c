// A trace in a terminal: one step on the screen, and keys that move through the run.
#include "cli/student/trace.h"

#include "cli/student/scroll.h"
#include "report/trace.h"
#include "report/trace_screen.h"

#include <string.h>

// Steps are fetched a window at a time. Those before the current one annotate the source.
enum { WINDOW = 300, BEHIND = 150, FEWEST_BEHIND = 40, PAGE_STEPS = 10, LISTED_WRITES = 9 };
enum { WAKE_MILLISECONDS = 200 };

typedef struct {
    Tracer *tracer;
    Console *console;
    TracePlace place;
    GArray *earlier; // TracePlace: where each jump came from
    GArray *steps;   // NULL when they must be fetched
    guint64 first;   // of them
    char *note;
    guint columns, rows; // of the last drawing
} Stepper;

// NULL when the work-item never ran.
static const TraceRecord *current_step(Stepper *stepper)
{
    const guint64 step = stepper->place.step;
    if (!stepper->steps || step >= stepper->first + WINDOW ||
        (stepper->first > 1 && step < stepper->first + FEWEST_BEHIND)) {
        g_clear_pointer(&stepper->steps, g_array_unref);
        stepper->first = step > BEHIND ? step - BEHIND : 1;
        stepper->steps =
            tracer_steps(stepper->tracer, stepper->place.item, stepper->first, WINDOW, true);
    }
    return trace_find_step(stepper->steps, step);
}

// Takes the text.
static void set_note(Stepper *stepper, char *text)
{
    g_free(stepper->note);
    stepper->note = text;
}

static void note_error(Stepper *stepper, const GError *error)
{
    set_note(stepper, g_strconcat(error->message, ".", NULL));
    stepper->note[0] = g_ascii_toupper(stepper->note[0]);
}

static void go_to(Stepper *stepper, TracePlace place)
{
    if (!trace_is_same_item(place.item, stepper->place.item))
        g_clear_pointer(&stepper->steps, g_array_unref);
    stepper->place = place;
}

static void jump_to(Stepper *stepper, TracePlace place)
{
    g_array_append_val(stepper->earlier, stepper->place);
    go_to(stepper, place);
}

static void jump_to_step(Stepper *stepper, guint64 step)
{
    TracePlace place = stepper->place;
    place.step = MIN(MAX(step, 1), place.step_count);
    jump_to(stepper, place);
}

static guint count_rows(const Page *page)
{
    guint rows = 0;
    for (const char *at = page->text->str; (at = strchr(at, '\n')); at++)
        rows++;
    return rows;
}

// Without the last line end, which would scroll a full screen.
static void show(Page *page)
{
    g_string_truncate(page->text, page->text->len - 1);
    page_flush(page, stdout);
}

static void draw(Stepper *stepper)
{
    current_step(stepper);
    g_auto(Page) keys = page_for(stdout);
    g_autofree char *item = trace_words(stepper->tracer, "Left/Right work-item"),
                    *memory = trace_words(stepper->tracer, "m local memory");
    page_add_keys(&keys,
                  (const char *const[]){"Up/Down step", item, "1-9 who wrote it", "u undo jump",
                                        "w go to id", "c cell", "b branch", memory,
                                        stepper->tracer->other.step ? "o other place" : "f fault",
                                        "? all keys", "q quit", NULL});
    g_auto(Page) page = screen_page();
    const TraceScreen screen = {stepper->place, stepper->steps, stepper->note};
    page_add_trace_screen(&page, stepper->tracer, &screen,
                          page.rows - MIN(page.rows, count_rows(&keys)));
    g_string_append(page.text, keys.text->str);
    show(&page);
    stepper->columns = page.columns;
    stepper->rows = page.rows;
}

// NULL when nothing is typed.
static char *ask(Stepper *stepper, const char *question)
{
    g_autofree char *prompt = trace_words(stepper->tracer, "%s", question);
    putchar('\n');
    g_autofree char *line = console_read_line(stepper->console, prompt);
    return line && *line ? g_steal_pointer(&line) : NULL;
}

// The same visit to the same line, so that two work-items can be compared.
static TracePlace like_place_of(Stepper *stepper, TraceItem item)
{
    const TraceRecord *step = current_step(stepper);
    if (!step)
        return tracer_first_place(stepper->tracer, item);
    return tracer_place(stepper->tracer, (TraceQuestion){.item = item,
                                                         .moment = END_OF_RUN,
                                                         .first = step->number,
                                                         .line = step->line});
}

static void switch_item(Stepper *stepper, TraceItem item, bool is_jump)
{
    const TraceRecord *step = current_step(stepper);
    const TraceRecord old = step ? *step : (TraceRecord){0};
    (is_jump ? jump_to : go_to)(stepper, like_place_of(stepper, item));
    step = current_step(stepper);
    if (step && old.line && (step->line != old.line || step->number != old.number))
        set_note(stepper, trace_words(stepper->tracer, "This work-item %s line %u%s.",
                                      step->line == old.line ? "comes to" : "never comes to",
                                      old.line, step->line == old.line ? " less often" : ""));
}

static void go_to_neighbour(Stepper *stepper, bool forwards)
{
    TraceItem item = stepper->place.item;
    const PlanLaunch *launch = tracer_launch(stepper->tracer, item.launch);
    for (guint32 axis = 0; axis < launch->dimensions; axis++) {
        const guint32 size = (guint32)launch->global[axis];
        item.ids[axis] = (item.ids[axis] + (forwards ? 1 : size - 1)) % size;
        if (item.ids[axis] != (forwards ? 0 : size - 1))
            break;
    }
    switch_item(stepper, item, false);
}

static void choose_item(Stepper *stepper)
{
    const guint launches = stepper->tracer->test->main->launches->len;
    TraceItem item = {stepper->place.item.launch};
    g_autofree char *question =
        g_strdup_printf("Launch, from 1 to %u (Enter keeps this one): ", launches);
    g_autofree char *launch = launches > 1 ? ask(stepper, question) : NULL;
    guint64 number = item.launch + 1;
    if (launch && !g_ascii_string_to_unsigned(launch, 10, 1, launches, &number, NULL)) {
        set_note(stepper, g_strdup_printf("There is no launch \"%s\".", launch));
        return;
    }
    item.launch = (guint32)number - 1;
    g_autofree char *ids = ask(stepper, "Global id of the work-item: ");
    g_autoptr(GError) error = NULL;
    if (ids && !tracer_read_item(stepper->tracer, ids, &item, &error))
        note_error(stepper, error);
    else if (ids || launch)
        switch_item(stepper, item, true);
}

static void choose_step(Stepper *stepper)
{
    g_autofree char *text = ask(stepper, "Step: ");
    guint64 step = 0;
    if (text && g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &step, NULL))
        jump_to_step(stepper, step);
    else if (text)
        set_note(stepper, g_strdup_printf("\"%s\" is not a number.", text));
}

static void go_to_visit(Stepper *stepper, bool forwards)
{
    const TraceRecord *step = current_step(stepper);
    if (!step)
        return;
    const guint64 visit = forwards ? step->number + 1 : MAX(step->number - 1, 1);
    const TracePlace place = tracer_place(
        stepper->tracer,
        (TraceQuestion){
            .item = stepper->place.item, .moment = END_OF_RUN, .first = visit, .line = step->line});
    if (place.step == stepper->place.step)
        set_note(stepper, g_strdup_printf("This is the %s visit to this line.",
                                          forwards ? "last" : "first"));
    go_to(stepper, place);
}

static void follow_read(Stepper *stepper, const TraceRecord *read)
{
    TracePlace writer;
    set_note(stepper, trace_origin_text(stepper->tracer, &stepper->place, read, &writer));
    if (writer.step)
        jump_to(stepper, writer);
}

static void follow(Stepper *stepper, int number)
{
    const TraceRecord *step = current_step(stepper);
    if (!step)
        return;
    FOR_EACH_EVENT (event, step) {
        if (event->kind == RECORD_READ && --number == 0) {
            follow_read(stepper, event);
            return;
        }
    }
    set_note(stepper, g_strdup("The digits follow the values that are listed after \"read\"."));
}

static void choose_cell(Stepper *stepper)
{
    Tracer *tracer = stepper->tracer;
    g_autofree char *name = ask(stepper, "Cell, such as out[3]: ");
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) records =
        name ? tracer_writers(tracer, stepper->place.item, name, END_OF_RUN, LISTED_WRITES, &error)
             : NULL;
    if (error)
        note_error(stepper, error);
    if (!records)
        return;
    g_auto(Page) page = screen_page();
    page_add_writers(&page, tracer, records);
    page_add_keys(&page, (const char *const[]){"1-9 go to that write", "Enter back", NULL});
    page_flush(&page, stdout);
    int number = console_wait_key() - '0';
    FOR_EACH_EVENT (write, trace_find(records, RECORD_CELL))
        if (--number == 0)
            jump_to(stepper, tracer_place_of_write(tracer, write));
}

// Shows a page that may be longer than the screen. Returns the first key that does not scroll it.
static int scroll(const Page *body, const char *const *keys)
{
    g_auto(Page) top = page_for(stdout), bottom = page_for(stdout);
    page_add_keys(&bottom, keys);
    for (Scroll position = {0};;) {
        g_auto(Page) page = screen_page();
        page_add_scrolled(&page, &position, &top, body, &bottom);
        page_flush(&page, stdout);
        const int key = console_wait_key();
        if (!scroll_by_key(&position, key))
            return key;
    }
}

// The rounds of the branch on `line`, or with line 0 the barriers.
static void browse_rounds(Stepper *stepper, guint32 line, guint64 round)
{
    Tracer *tracer = stepper->tracer;
    for (int key = KEY_LEFT; key == KEY_LEFT || key == KEY_RIGHT;) {
        g_autoptr(GArray) records = tracer_ask(
            tracer, (TraceQuestion){line ? ASK_BRANCH : ASK_BARRIERS, stepper->place.item,
                                    .first = line ? round : round - 1, .count = line ? 1 : 2,
                                    .line = line});
        g_auto(Page) page = page_for(stdout);
        if (line) {
            page_add_branch(&page, tracer, &stepper->place, line, records);
        } else {
            page_add_barrier(&page, tracer, &stepper->place, records, round);
            page_say(&page, STYLE_FAINT, BARRIER_LEGEND);
        }
        key = scroll(&page, (const char *const[]){line ? "Left/Right round" : "Left/Right barrier",
                                                  "Enter back", NULL});
        round =
            key == KEY_LEFT ? round - 1 : MIN(round + 1, trace_find(records, RECORD_END)->number);
        round = MAX(round, 1);
    }
}

// The branch of this step, or else the last one before it, which is what led here.
static void show_branch(Stepper *stepper)
{
    const TraceRecord *step = current_step(stepper), *at = step;
    if (step)
        FOR_EACH_EVENT (event, step)
            at = event;
    while (at && at > trace_record(stepper->steps, 0) && at->kind != RECORD_BRANCH)
        at--;
    if (at && at->kind == RECORD_BRANCH)
        browse_rounds(stepper, at->line, at->number);
    else
        set_note(stepper, g_strdup("No branch has come yet."));
}

static void show_memory(Stepper *stepper)
{
    const TraceRecord *step = current_step(stepper);
    browse_rounds(stepper, 0, step ? MAX(step->barriers, 1) : 1);
}

static void show_variables(Stepper *stepper)
{
    const TraceRecord *step = current_step(stepper);
    g_auto(Page) page = page_for(stdout);
    page_say(&page, STYLE_BOLD, "The variables after step %lu:", stepper->place.step);
    if (step)
        page_add_variables(&page, step);
    scroll(&page, (const char *const[]){"Enter back", NULL});
}

static void show_keys(const Stepper *stepper)
{
    g_autofree char *text = trace_words(
        stepper->tracer, "Down, Up        the next step, or the one before (also j and k)\n"
                         "PgDn, PgUp      ten steps on, or back\n"
                         "Home, End, g    the first step, the last, or one that you name\n"
                         "n, p            the next visit to this line, or the one before\n"
                         "Right, Left     the next work-item at this line, or the one before\n"
                         "w               a work-item that you name\n"
                         "1 to 9          the step that wrote a value which this step reads\n"
                         "c               the writers of a cell that you name\n"
                         "u               back to where you were before a jump\n"
                         "f               the fault, where the trace started\n"
                         "o               the fault's other place, such as a race's second access\n"
                         "b               which lanes took the latest branch\n"
                         "m               local memory at the latest barrier\n"
                         "v               all variables, with their types\n"
                         "x               integers in hexadecimal, or in decimal again\n"
                         "q               quit");
    g_auto(Page) page = page_for(stdout);
    page_add_lines(&page, STYLE_PLAIN, "", text);
    scroll(&page, (const char *const[]){"Enter back", NULL});
}

// False for any other key.
static bool move(Stepper *stepper, int key)
{
    TracePlace *place = &stepper->place;
    const guint64 stride = key == KEY_PAGE_DOWN || key == KEY_PAGE_UP ? PAGE_STEPS : 1;
    if (key == KEY_DOWN || key == 'j' || key == ' ' || key == KEY_ENTER || key == KEY_PAGE_DOWN)
        place->step = MIN(place->step + stride, place->step_count);
    else if (key == KEY_UP || key == 'k' || key == KEY_PAGE_UP)
        place->step = place->step > stride ? place->step - stride : MIN(place->step_count, 1);
    else if (key == KEY_HOME || key == KEY_END)
        jump_to_step(stepper, key == KEY_HOME ? 1 : place->step_count);
    else if (key == 'n' || key == 'p')
        go_to_visit(stepper, key == 'n');
    else if (key == KEY_RIGHT || key == KEY_LEFT)
        go_to_neighbour(stepper, key == KEY_RIGHT);
    else if (key >= '1' && key <= '9')
        follow(stepper, key - '0');
    else
        return false;
    return true;
}

static void undo_jump(Stepper *stepper)
{
    GArray *earlier = stepper->earlier;
    if (earlier->len == 0)
        return;
    go_to(stepper, g_array_index(earlier, TracePlace, earlier->len - 1));
    g_array_set_size(earlier, earlier->len - 1);
}

static void act(Stepper *stepper, int key)
{
    static const struct {
        int key;
        void (*act)(Stepper *stepper);
    } actions[] = {{'g', choose_step}, {'w', choose_item}, {'c', choose_cell},   {'u', undo_jump},
                   {'b', show_branch}, {'m', show_memory}, {'v', show_variables}};
    Tracer *tracer = stepper->tracer;
    set_note(stepper, NULL);
    if (move(stepper, key))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        if (actions[i].key == key)
            actions[i].act(stepper);
    if (key == 'f' || (key == 'o' && tracer->other.step)) {
        const bool is_at_other = trace_is_same_item(stepper->place.item, tracer->other.item) &&
                                 stepper->place.step == tracer->other.step;
        jump_to(stepper, key == 'f' || is_at_other ? tracer->start : tracer->other);
    } else if (key == 'x') {
        tracer->settings.in_hex = !tracer->settings.in_hex;
        tracer->settings.unsigned_in_hex = false;
        g_clear_pointer(&stepper->steps, g_array_unref);
    } else if (key == '?' || key == 'h') {
        show_keys(stepper);
    }
}

static bool is_resized(const Stepper *stepper)
{
    g_auto(Page) page = page_for(stdout);
    return page.columns != stepper->columns || page.rows != stepper->rows;
}

void step_through(Tracer *tracer, TracePlace place, Console *console)
{
    Stepper stepper = {tracer, console, place, g_array_new(FALSE, FALSE, sizeof(TracePlace))};
    g_autofree char *why = trace_start_text(tracer);
    if (*why && trace_is_same_item(place.item, tracer->start.item) &&
        place.step == tracer->start.step)
        stepper.note = g_steal_pointer(&why);
    console_want_keys();
    for (int key = KEY_REDRAW; key != KEY_QUIT && key != KEY_ESCAPE && !tracer->failure;
         key = console_poll_key(WAKE_MILLISECONDS)) {
        if (key != KEY_NONE && key != KEY_REDRAW)
            act(&stepper, key);
        if (key != KEY_NONE || is_resized(&stepper))
            draw(&stepper);
    }
    putchar('\n');
    g_clear_pointer(&stepper.steps, g_array_unref);
    g_array_unref(stepper.earlier);
    g_free(stepper.note);
}
