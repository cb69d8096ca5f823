#include "report/standing.h"

#include "base/text.h"
#include "report/json.h"
#include "report/markdown.h"
#include "report/table.h"

#include <string.h>

enum { WIDEST_ID = 40, KIND_WIDTH = 10, LEAST_TITLE = 20, LONGEST_BAR = 24, SHORTEST_BAR = 4 };

guint entries_id_width(const GPtrArray *entries)
{
    glong width = 0;
    for (guint i = 0; i < entries->len; i++)
        width = MAX(width, g_utf8_strlen(((const CourseEntry *)entries->pdata[i])->id, -1));
    return (guint)MIN(width, WIDEST_ID);
}

static void add_columns(Styled *line, const CourseEntry *entry, guint id_width, guint columns)
{
    const guint title_start = styled_width(line) + id_width + 2;
    const bool has_kind = columns >= title_start + KIND_WIDTH + 2 + LEAST_TITLE;
    styled_add(line, STYLE_CODE, entry->id);
    styled_pad(line, title_start - 2);
    if (has_kind) {
        styled_add(line, STYLE_FAINT, "  ");
        styled_add(line, STYLE_FAINT, kind_names[entry->kind]);
        styled_pad(line, title_start + KIND_WIDTH);
    }
    if (columns >= title_start + LEAST_TITLE / 2) {
        styled_add(line, STYLE_PLAIN, "  ");
        const char *note = entry->is_skipped     ? "skipped"
                           : entry->only_in      ? entry->only_in->name
                           : entry->is_off_track ? "extra"
                                                 : NULL;
        g_autofree char *mark = note ? g_strdup_printf("(%s) ", note) : NULL;
        if (mark)
            styled_add(line, STYLE_FAINT, mark);
        styled_add(line, STYLE_PLAIN, entry->title);
    }
    styled_shorten(line, columns);
}

Styled *entry_line(const Page *page, const CourseEntry *entry, guint id_width, guint columns)
{
    static const Style styles[] = {STYLE_PLAIN, STYLE_WARNING, STYLE_CODE, STYLE_GOOD};
    const char *const marks[] = {"  ", "~ ", "* ", page->unicode ? "✓ " : "+ "};
    Styled *line = styled_new(styles[entry->standing], marks[entry->standing]);
    add_columns(line, entry, id_width, columns);
    return line;
}

void page_add_entries(Page *page, const GPtrArray *entries, bool with_standing)
{
    const guint id_width = entries_id_width(entries);
    g_autoptr(GPtrArray) lines = lines_new();
    for (guint i = 0; i < entries->len; i++) {
        Styled *line = with_standing ? entry_line(page, entries->pdata[i], id_width, page->columns)
                                     : styled_new(STYLE_PLAIN, NULL);
        if (!with_standing)
            add_columns(line, entries->pdata[i], id_width, page->columns);
        g_ptr_array_add(lines, line);
    }
    page_add_block(page, "", lines);
}

cJSON *entries_json(const GPtrArray *entries)
{
    cJSON *root = report_json_new(), *list = cJSON_AddArrayToObject(root, "exercises");
    for (guint i = 0; i < entries->len; i++) {
        const CourseEntry *entry = entries->pdata[i];
        cJSON *node = json_append_object(list);
        json_add_text(node, "id", entry->id);
        json_add_text(node, "kind", kind_names[entry->kind]);
        json_add_text(node, "title", entry->title);
        cJSON_AddNumberToObject(node, "points", entry->points);
        json_add_text(node, "only_in", entry->only_in ? entry->only_in->key : NULL);
        cJSON_AddBoolToObject(node, "in_course", !entry->is_extra);
        json_add_text(node, "standing", standing_names[entry->standing]);
    }
    return root;
}

Styled *tally_bar(const Page *page, const CourseTotals *totals, guint length)
{
    // One exercise shows as a start, and only the last fills the bar.
    const guint filled = totals->done ? MAX(totals->done * length / totals->count, 1) : 0;
    Styled *bar = styled_new(STYLE_PLAIN, NULL);
    for (guint i = 0; i < length; i++) {
        if (i < filled)
            styled_add(bar, STYLE_GOOD, page->unicode ? "█" : "#");
        else
            styled_add(bar, STYLE_FAINT, page->unicode ? "░" : "-");
    }
    g_autofree char *count = g_strdup_printf(" %u/%u", totals->done, totals->count);
    styled_add(bar, STYLE_PLAIN, count);
    return bar;
}

static char *topic_title(const Bank *bank, const char *topic)
{
    g_autofree char *lesson = bank_lesson(bank, topic);
    return lesson ? markdown_title(lesson) : NULL;
}

static void add_bars(Page *page, const Course *course)
{
    g_autoptr(GArray) topics = course_topics(course);
    guint margin = 0;
    for (guint i = 0; i < topics->len; i++)
        margin = MAX(margin, (guint)strlen(g_array_index(topics, CourseTotals, i).topic) + 2);
    const guint length = CLAMP(room_within(page->width, margin + 8), SHORTEST_BAR, LONGEST_BAR);
    const guint title_start = margin + length + 8;
    g_autoptr(GPtrArray) lines = lines_new();
    for (guint i = 0; i < topics->len; i++) {
        const CourseTotals *totals = &g_array_index(topics, CourseTotals, i);
        g_autoptr(Styled) bar = tally_bar(page, totals, length);
        g_autofree char *title = topic_title(course->bank, totals->topic);
        Styled *line = styled_new(STYLE_CODE, totals->topic);
        styled_pad(line, margin);
        styled_append(line, bar);
        if (title && page->columns >= title_start + LEAST_TITLE / 2) {
            styled_pad(line, title_start - 1);
            styled_add(line, STYLE_PLAIN, " ");
            styled_add(line, STYLE_PLAIN, title);
            styled_shorten(line, page->columns);
        }
        g_ptr_array_add(lines, line);
    }
    page_add_block(page, "", lines);
}

bool page_add_skipped(Page *page, const Progress *progress)
{
    const GPtrArray *topics = progress_skipped(progress);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < topics->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", (const char *)topics->pdata[i]);
    if (topics->len > 0)
        page_say(page, STYLE_PLAIN, "Skipped: %s. `gpuquiz skip --undo TOPIC` takes one up again.",
                 names->str);
    return topics->len > 0;
}

void page_add_left_out(Page *page, const Course *course)
{
    const CourseTotals all = course_totals(course);
    if (course->track)
        page_say(page, STYLE_PLAIN, "Your track is `%s`, and `gpuquiz track` shows the others.",
                 course->track->name);
    const bool skips = page_add_skipped(page, course->progress);
    if ((course->track || skips) && all.extra_done)
        page_say(page, STYLE_PLAIN, "You have also done %u exercise%s outside your course.",
                 all.extra_done, text_plural(all.extra_done));
    if (course->bank->is_published && all.extra_left)
        page_say(page, STYLE_WARNING,
                 "Outside your course, %u exercise%s not done. Your instructor may grade all that "
                 "the bank holds.",
                 all.extra_left, all.extra_left == 1 ? " is" : "s are");
}

static void add_track(Table *table, guint number, const char *name, guint count, const char *title)
{
    table_add(table, STYLE_BOLD, "%u", number);
    table_add(table, STYLE_CODE, "%s", name);
    table_add(table, STYLE_PLAIN, "%s", title);
    table_add(table, STYLE_FAINT, "%3u exercise%s", count, text_plural(count));
}

void page_add_tracks(Page *page, const Bank *bank)
{
    g_auto(Table) table = table_of(4, ALIGN_LEFT);
    for (guint i = 0; i < bank->tracks->len; i++) {
        const Track *track = bank->tracks->pdata[i];
        add_track(&table, i + 1, track->name, track->ids->len, track->title);
    }
    add_track(&table, bank->tracks->len + 1, WHOLE_COURSE, bank->ids->len, "The whole course");
    page_add_table(page, "  ", &table);
}

cJSON *tracks_json(const Course *course)
{
    cJSON *root = report_json_new();
    json_add_text(root, "track", course->track ? course->track->name : WHOLE_COURSE);
    json_add_text(root, "language", course->bank->language->key);
    write_tracks(root, course->bank, course->bank->ids);
    return root;
}

void page_add_progress(Page *page, const Course *course)
{
    const CourseTotals all = course_totals(course);
    const CourseEntry *next = course_next(course);
    add_bars(page, course);
    page_add_gap(page);
    page_say(page, STYLE_BOLD, "%u of %u passed, %g/%g points", all.done - all.answered, all.count,
             all.points, all.max_points);
    if (all.answered)
        page_say(page, STYLE_PLAIN, "%u answer%s recorded, to be judged when you hand in.",
                 all.answered, text_plural(all.answered));
    if (all.review)
        page_say(page, STYLE_PLAIN, "`gpuquiz quiz` brings back %u missed question%s.", all.review,
                 text_plural(all.review));
    page_add_left_out(page, course);
    if (!course->work->is_initialised)
        page_say(page, STYLE_WARNING,
                 "This is no work folder, so no progress is kept here. `gpuquiz init` makes one.");
    else if (next)
        page_say(page, STYLE_PLAIN, "Next: %s. Plain `gpuquiz` takes you there.", next->id);
}

static void add_tally(cJSON *node, const CourseTotals *totals)
{
    json_add_text(node, "topic", totals->topic);
    json_add_integer(node, "count", totals->count);
    json_add_integer(node, "passed", totals->done - totals->answered);
    json_add_integer(node, "answered", totals->answered);
    json_add_integer(node, "review", totals->review);
    cJSON_AddNumberToObject(node, "score", totals->points);
    cJSON_AddNumberToObject(node, "max_score", totals->max_points);
}

cJSON *progress_json(const Course *course)
{
    cJSON *root = report_json_new();
    const CourseTotals all = course_totals(course);
    const CourseEntry *next = course_next(course);
    json_add_text(root, "student", course->work->student);
    json_add_text(root, "track", course->track ? course->track->name : NULL);
    json_add_texts(root, "skipped", progress_skipped(course->progress));
    add_tally(root, &all);
    json_add_text(root, "next", next ? next->id : NULL);
    g_autoptr(GArray) topics = course_topics(course);
    cJSON *list = cJSON_AddArrayToObject(root, "topics");
    for (guint i = 0; i < topics->len; i++)
        add_tally(json_append_object(list), &g_array_index(topics, CourseTotals, i));
    return root;
}
