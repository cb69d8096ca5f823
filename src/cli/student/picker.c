// The whole course as a list to move through with the arrow keys.
#include "cli/student/tutor.h"

#include "report/standing.h"

#include <string.h>

enum { FOOTER_ROWS = 4 };

// Returns how many entries fit the screen.
static guint draw(const Course *course, guint chosen, guint id_width)
{
    g_auto(Page) page = screen_page();
    const guint height = MAX(page.rows, FOOTER_ROWS + 1) - FOOTER_ROWS;
    const guint top = chosen / height * height;
    g_autoptr(GPtrArray) lines = lines_new();
    for (guint i = top; i < MIN(top + height, course->count); i++) {
        g_autoptr(Styled) entry =
            entry_line(&page, &course->entries[i], id_width, room_within(page.columns, 2));
        Styled *line = styled_new(STYLE_PLAIN, i == chosen ? "> " : "  ");
        styled_append(line, entry);
        if (i == chosen)
            memset(line->styles->str, STYLE_SELECTED, line->styles->len);
        g_ptr_array_add(lines, line);
    }
    page_add_block(&page, "", lines);
    page_add(&page, STYLE_FAINT, "%u of %u\n", chosen + 1, course->count);
    page_add_keys(&page,
                  (const char *const[]){"Up/Down move", "PgUp/PgDn page", "Enter open",
                                        course->entries[chosen].is_skipped ? "s take up topic"
                                                                           : "s skip topic",
                                        "q back", NULL});
    page_flush(&page, stdout);
    return height;
}

static void toggle_skipped(Tutor *tutor, const CourseEntry *entry)
{
    g_autofree char *topic = id_topic(entry->id);
    work_record_skipped(tutor->call->work, topic, !entry->is_skipped, tutor_trouble(tutor));
    tutor_refresh(tutor);
}

const CourseEntry *pick_entry(Tutor *tutor)
{
    const Course *course = tutor->course;
    g_autoptr(GPtrArray) all = course_entries(course, course->bank->ids);
    const guint id_width = entries_id_width(all), last = course->count - 1;
    guint chosen = (guint)(tutor->entry - course->entries);
    while (true) {
        const guint height = draw(course, chosen, id_width);
        const int key = console_wait_key();
        if (key == KEY_ENTER)
            return &course->entries[chosen];
        if (key == KEY_QUIT || key == KEY_ESCAPE || key == 'l')
            return NULL;
        if (key == 's')
            toggle_skipped(tutor, &course->entries[chosen]);
        if (key == KEY_UP || key == 'k' || key == KEY_PAGE_UP)
            chosen -= MIN(chosen, key == KEY_PAGE_UP ? height : 1);
        if (key == KEY_DOWN || key == 'j' || key == KEY_PAGE_DOWN || key == ' ')
            chosen = MIN(last, chosen + (key == KEY_DOWN || key == 'j' ? 1 : height));
    }
}
