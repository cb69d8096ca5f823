#include "report/trace_screen.h"

#include "base/text.h"
#include "report/listing.h"
#include "report/terminal.h"
#include "report/trace.h"

#include <string.h>

enum { FINDING_ROWS = 3, FEWEST_SOURCE_ROWS = 3, FEWEST_DETAIL_ROWS = 4, NARROWEST_REMARK = 12 };

// At most `most` lines of the text, after a label. The last says so if some are lost.
static void add_wrapped(GPtrArray *lines, const char *label, const Styled *text, guint columns,
                        guint most)
{
    const guint room = room_within(columns, (guint)strlen(label));
    GPtrArray *own = styled_wrap(text, room, CUT_WORDS);
    if (own->len > most && most > 0) {
        styled_pad(own->pdata[most - 1], room + 1);
        styled_shorten(own->pdata[most - 1], room);
    }
    g_ptr_array_set_size(own, (gint)MIN(own->len, most));
    g_autofree char *blank = g_strnfill(strlen(label), ' ');
    lines_indent(own, STYLE_FAINT, label, blank);
    g_ptr_array_extend_and_steal(lines, own);
}

static void add_heading(GPtrArray *lines, const Tracer *tracer, const TracePlace *place,
                        guint columns)
{
    g_autofree char *who = trace_place_text(tracer, place),
                    *name = g_strdup_printf("  case \"%s\"", tracer->test->name);
    Styled *heading = styled_new(STYLE_BOLD, who);
    styled_add(heading, STYLE_FAINT, name);
    styled_shorten(heading, columns);
    g_ptr_array_add(lines, heading);
    if (tracer->findings->len == 0)
        return;
    const Finding *finding = findings_first(tracer->findings);
    g_autoptr(Styled) text =
        styled_new(verdict_style(finding->verdict), verdict_names[finding->verdict]);
    styled_add(text, STYLE_PLAIN, ": ");
    // A wrong output lists several cells, and the trace is about the first.
    g_auto(GStrv) parts = g_strsplit(finding->message, "\n", 3);
    for (guint i = 0; i < 2 && parts[i]; i++) {
        styled_add(text, STYLE_PLAIN, i ? "\n" : "");
        styled_add(text, STYLE_PLAIN, parts[i]);
    }
    add_wrapped(lines, "", text, columns, FINDING_ROWS);
}

// What the line did when the work-item was last there, up to this step.
static Styled *latest_effects(const GArray *steps, const TraceRecord *now, guint32 line)
{
    for (const TraceRecord *step = now; step >= trace_record(steps, 0); step--)
        if (step->kind == RECORD_STEP && step->line == line)
            return step_effects(step, UNLIMITED_ROOM);
    return styled_new(STYLE_PLAIN, NULL);
}

static void add_remark(Styled *line, const GArray *steps, const TraceRecord *now, guint32 number,
                       guint columns)
{
    g_autoptr(Styled) effects = latest_effects(steps, now, number);
    if (effects->text->len == 0 || styled_width(line) + NARROWEST_REMARK > columns)
        return;
    g_string_replace(effects->text, "the condition is ", "", 0);
    styled_pad(line, MIN(columns * 5 / 8, columns - MIN(columns, (guint)effects->text->len + 3)));
    styled_add(line, STYLE_FAINT, "   ");
    styled_add(line, STYLE_FAINT, effects->text->str);
}

static void add_source(GPtrArray *lines, const Page *page, const Tracer *tracer,
                       const TraceScreen *screen, const TraceRecord *step, guint rows)
{
    g_autoptr(Styled) code = highlight(page, tracer->source);
    g_autoptr(GPtrArray) all = styled_wrap(code, UNLIMITED_ROOM, KEEP_WORDS);
    const guint current = step ? step->line : 0, above = rows * 2 / 3;
    const guint top = MIN(current - MIN(current, above + 1), all->len - MIN(all->len, rows));
    for (guint number = top + 1; number <= top + rows; number++) {
        g_autofree char *gutter =
            number <= all->len ? g_strdup_printf("%c%4u ", number == current ? '>' : ' ', number)
                               : NULL;
        Styled *line = styled_new(STYLE_FAINT, gutter);
        if (gutter)
            styled_append(line, all->pdata[number - 1]);
        if (number == current)
            memset(line->styles->str, STYLE_SELECTED, line->styles->len);
        if (step && gutter && number != current)
            add_remark(line, screen->steps, step, number, page->columns);
        styled_shorten(line, page->columns);
        g_ptr_array_add(lines, line);
    }
}

static Styled *rule_line(const Page *page, const TracePlace *place, const TraceRecord *step)
{
    const char *dash = page->unicode ? "─" : "-";
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s%s step %lu of %lu", dash, dash, place->step, place->step_count);
    if (step && step->number > 1)
        g_string_append_printf(text, ", visit %lu to this line", step->number);
    if (step && step->call_line)
        g_string_append_printf(text, ", in %s from line %u", step->name, step->call_line);
    Styled *line = styled_new(STYLE_FAINT, g_string_append_c(text, ' ')->str);
    for (guint width = styled_width(line); width < page->columns; width++)
        styled_add(line, STYLE_FAINT, dash);
    styled_shorten(line, page->columns);
    return line;
}

// Such as `out = &out[0]`.
static bool is_obvious(const TraceRecord *variable)
{
    g_autofree char *start = g_strdup_printf("&%s[0]", variable->name);
    return g_str_equal(variable->value, start);
}

// The latest come first, since the room may not hold all.
static Styled *variables_text(const TraceRecord *step, guint room)
{
    Styled *text = styled_new(STYLE_PLAIN, NULL);
    const TraceRecord *last = step;
    FOR_EACH_EVENT (event, step)
        last = event;
    for (const TraceRecord *variable = last; variable->kind == RECORD_VARIABLE; variable--)
        if (!is_obvious(variable))
            styled_add_item(text, "   ", value_text(STYLE_PLAIN, NULL, variable), room);
    return text;
}

static void add_details(GPtrArray *lines, const Tracer *tracer, const TraceScreen *screen,
                        const TraceRecord *step, guint columns, guint rows)
{
    const guint end = lines->len + rows;
    const bool is_last = screen->place.step == screen->place.step_count;
    g_autofree char *ending = trace_end_text(tracer, &screen->place);
    g_autoptr(Styled) note = styled_new(STYLE_WARNING, screen->note ? screen->note
                                                       : is_last    ? ending
                                                                    : NULL);
    g_autoptr(GPtrArray) notes = lines_new();
    add_wrapped(notes, "", note, columns, 2);
    if (step) {
        const guint width = room_within(columns, (guint)strlen("variables  "));
        g_autoptr(Styled) effects = step_effects(step, width),
                          reads = step_reads(step, true, width),
                          variables = variables_text(step, width);
        const guint room = end - notes->len;
        add_wrapped(lines, "result     ", effects, columns, (room - lines->len) / 2);
        add_wrapped(lines, "read       ", reads, columns, MAX(room - lines->len, 2) - 1);
        add_wrapped(lines, "variables  ", variables, columns, room - MIN(room, lines->len));
    }
    while (lines->len + notes->len < end)
        g_ptr_array_add(lines, styled_new(STYLE_PLAIN, NULL));
    g_ptr_array_extend_and_steal(lines, g_steal_pointer(&notes));
}

void page_add_trace_screen(Page *page, const Tracer *tracer, const TraceScreen *screen, guint rows)
{
    const TraceRecord *step = trace_find_step(screen->steps, screen->place.step);
    g_autoptr(GPtrArray) lines = lines_new();
    add_heading(lines, tracer, &screen->place, page->columns);
    const guint left =
        MAX(rows - MIN(rows, lines->len + 1), FEWEST_SOURCE_ROWS + FEWEST_DETAIL_ROWS);
    const guint details = MAX(left * 3 / 8, FEWEST_DETAIL_ROWS);
    add_source(lines, page, tracer, screen, step, left - details);
    g_ptr_array_add(lines, rule_line(page, &screen->place, step));
    add_details(lines, tracer, screen, step, page->columns, details);
    page_add_block(page, "", lines);
}
