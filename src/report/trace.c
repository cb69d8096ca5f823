#include "report/trace.h"

#include "base/text.h"
#include "report/table.h"
#include "run/vocabulary.h"

#include <string.h>

enum { LANES = 32, LANES_TOGETHER = 8, LONGEST_ROW = 16, LONGEST_TYPE = 24 };

char *trace_words(const Tracer *tracer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    return reword(program_language(tracer->program), text);
}

static char *ids_text(const Tracer *tracer, TraceItem item)
{
    const guint32 dimensions = tracer_launch(tracer, item.launch)->dimensions;
    GString *text = g_string_new(dimensions > 1 ? "(" : "");
    for (guint32 axis = 0; axis < dimensions; axis++)
        g_string_append_printf(text, "%s%u", axis ? ", " : "", item.ids[axis]);
    return g_string_free(g_string_append(text, dimensions > 1 ? ")" : ""), FALSE);
}

static char *launch_words(const Tracer *tracer, TraceItem item)
{
    return tracer->test->main->launches->len > 1 ? g_strdup_printf(" of launch %u", item.launch + 1)
                                                 : g_strdup("");
}

static char *group_ids_text(const Tracer *tracer, TraceItem item, const guint32 group_size[3],
                            bool within)
{
    for (unsigned axis = 0; axis < 3; axis++) {
        const guint32 size = MAX(group_size[axis], 1);
        item.ids[axis] = within ? item.ids[axis] % size : item.ids[axis] / size;
    }
    return ids_text(tracer, item);
}

static bool counts_by_block(const Tracer *tracer)
{
    return program_language(tracer->program) == CUDA_LANGUAGE;
}

// As findings name it, and with its launch if there are several.
static char *item_text(const Tracer *tracer, TraceItem item, const guint32 group_size[3])
{
    g_autofree char *ids = ids_text(tracer, item), *launch = launch_words(tracer, item),
                    *group = group_ids_text(tracer, item, group_size, false),
                    *local = group_ids_text(tracer, item, group_size, true);
    return counts_by_block(tracer)
               ? g_strdup_printf("thread %s of block %s%s", local, group, launch)
               : g_strdup_printf("work-item %s%s", ids, launch);
}

static char *group_text(const Tracer *tracer, const TracePlace *place)
{
    g_autofree char *ids = group_ids_text(tracer, place->item, place->group_size, false),
                    *launch = launch_words(tracer, place->item);
    return trace_words(tracer, "work-group %s%s", ids, launch);
}

char *trace_place_text(const Tracer *tracer, const TracePlace *place)
{
    g_autofree char *item = item_text(tracer, place->item, place->group_size),
                    *ids = ids_text(tracer, place->item),
                    *group = group_ids_text(tracer, place->item, place->group_size, false),
                    *local = group_ids_text(tracer, place->item, place->group_size, true);
    item[0] = g_ascii_toupper(item[0]);
    return counts_by_block(tracer)
               ? g_strdup_printf("%s: global id %s", item, ids)
               : g_strdup_printf("%s: work-group %s, local id %s", item, group, local);
}

char *trace_start_text(const Tracer *tracer)
{
    static const char *const schedules[SCHEDULE_COUNT] = {
        "", " Work-items run in reverse order here, which shows the fault.",
        " Warps take turns at atomics here, which shows the fault.",
        " Each work-item runs alone here, which shows the fault."};
    const char *schedule = schedules[tracer->target.schedule], *cell = tracer->wrong_cell;
    g_autoptr(GString) why = g_string_new(NULL);
    if (tracer->reason == START_AT_WRITER && tracer->write_count > 1)
        g_string_printf(why, "The trace starts at the last of the %lu writes of %s.",
                        tracer->write_count, cell);
    else if (tracer->reason == START_AT_WRITER)
        g_string_printf(why, "The trace starts at the only write of %s.", cell);
    else if (tracer->reason == START_AT_GUESS)
        g_string_printf(
            why, "Nothing writes %s, so the trace starts with the work-item of that index.", cell);
    else if (tracer->findings->len == 0)
        g_string_assign(why, "The inspector finds no fault in this case.");
    return g_strstrip(trace_words(tracer, "%s%s", why->str, schedule));
}

char *trace_end_text(const Tracer *tracer, const TracePlace *place)
{
    return trace_words(tracer, "%s",
                       !place->is_cut ? "The work-item ends here."
                       : place->step_count
                           ? "The work-item got no further before the inspector stopped the run."
                           : "The inspector stopped the run before this work-item took a step.");
}

Styled *value_text(Style style, const char *start, const TraceRecord *record)
{
    Styled *text = styled_new(style, start);
    styled_add(text, STYLE_PLAIN, record->name);
    styled_add(text, STYLE_PLAIN, " = ");
    styled_add(text, record->is_undefined ? STYLE_BAD : STYLE_LITERAL, record->value);
    return text;
}

void styled_add_item(Styled *list, const char *separator, Styled *item, guint room)
{
    const char *line_end = strrchr(list->text->str, '\n');
    const size_t used = strlen(line_end ? line_end + 1 : list->text->str);
    if (used > 0 && item->text->len > 0)
        styled_add(list, STYLE_PLAIN,
                   used + strlen(separator) + item->text->len > room ? "\n" : separator);
    styled_append(list, item);
    styled_free(item);
}

static const char *outcome_text(char outcome)
{
    return outcome == LANE_TRUE      ? "the condition is true"
           : outcome == LANE_FALSE   ? "the condition is false"
           : outcome == LANE_DEFAULT ? "no case matches"
                                     : "a case matches";
}

Styled *step_effects(const TraceRecord *step, guint room)
{
    Styled *text = styled_new(STYLE_PLAIN, NULL);
    FOR_EACH_EVENT (event, step) {
        const bool begins_call =
            event->is_marked && !(event[-1].kind == RECORD_WRITE && event[-1].is_marked);
        if (event->kind == RECORD_WRITE)
            styled_add_item(text, ", ",
                            value_text(STYLE_FAINT, begins_call ? "passes " : NULL, event), room);
        else if (event->kind == RECORD_BRANCH)
            styled_add_item(text, ", ", styled_new(STYLE_PLAIN, outcome_text(event->value[0])),
                            room);
    }
    return text;
}

Styled *step_reads(const TraceRecord *step, bool numbers, guint room)
{
    Styled *text = styled_new(STYLE_PLAIN, NULL);
    char key[] = "1:";
    FOR_EACH_EVENT (event, step) {
        if (event->kind != RECORD_READ)
            continue;
        styled_add_item(text, numbers ? "  " : ", ",
                        value_text(STYLE_BOLD, numbers && *key <= '9' ? key : NULL, event), room);
        *key = (char)MIN(*key + 1, '9' + 1);
    }
    return text;
}

static char *writer_text(const Tracer *tracer, const TraceRecord *write)
{
    g_autofree char *item = item_text(tracer, write->item, write->group_size);
    return g_strdup_printf("%s%s on line %u", write->is_marked ? "the async copy of " : "", item,
                           write->line);
}

static char *variable_origin_text(const TraceRecord *read)
{
    if (read->step)
        return g_strdup_printf("%s %s at step %lu.", read->name,
                               read->is_undefined ? "became undefined" : "got its value",
                               read->step);
    return g_strdup_printf(read->is_undefined ? "%s has been undefined since its declaration."
                                              : "%s is an argument of the kernel.",
                           read->name);
}

char *trace_origin_text(Tracer *tracer, const TracePlace *reader, const TraceRecord *read,
                        TracePlace *writer)
{
    *writer = *reader;
    writer->step = read->step;
    if (!read->moment)
        return variable_origin_text(read);
    if (!read->cell.region)
        return g_strdup_printf("%s is not in memory, so nothing wrote it.", read->name);
    TraceQuestion question = {ASK_WRITERS, reader->item, read->moment, .count = 1,
                              .cell = read->cell};
    g_autoptr(GArray) before = tracer_ask(tracer, question);
    const TraceRecord *write = trace_find(before, RECORD_WRITE);
    if (write) {
        *writer = tracer_place_of_write(tracer, write);
        g_autofree char *who = writer_text(tracer, write);
        return g_strdup_printf("%s was written by %s, at its step %lu.", read->name, who,
                               writer->step);
    }
    question.moment = END_OF_RUN;
    g_autoptr(GArray) ever = tracer_ask(tracer, question);
    write = trace_find(ever, RECORD_WRITE);
    g_autofree char *who = write ? writer_text(tracer, write) : NULL;
    if (who)
        return g_strdup_printf("%s had not been written yet. Later, %s writes it.", read->name,
                               who);
    return g_strdup_printf(read->is_undefined
                               ? "%s is never written."
                               : "%s had this value from the start, and nothing writes it.",
                           read->name);
}

void page_add_variables(Page *page, const TraceRecord *step)
{
    g_auto(Table) table = table_of(2, ALIGN_LEFT);
    FOR_EACH_EVENT (event, step) {
        if (event->kind != RECORD_VARIABLE)
            continue;
        table_add(&table, STYLE_TYPE, "%s", event->type);
        styled_shorten(table.cells->pdata[table.cells->len - 1], LONGEST_TYPE);
        g_ptr_array_add(table.cells, value_text(STYLE_PLAIN, NULL, event));
    }
    page_add_table(page, "  ", &table);
}

void page_add_writers(Page *page, const Tracer *tracer, const GArray *records)
{
    const TraceRecord *cell = trace_find(records, RECORD_CELL),
                      *end = trace_find(records, RECORD_END);
    const guint64 shown = (guint64)(end - cell - 1);
    page_say(page, STYLE_BOLD, "%s begins as %s, and is written %lu time%s%s", cell->name,
             *cell->value ? cell->value : "undefined", end->number, text_plural(end->number),
             shown == 0            ? "."
             : shown < end->number ? ". The last writes are:"
                                   : ":");
    for (const TraceRecord *write = cell + 1; write < end; write++) {
        g_autofree char *who = writer_text(tracer, write),
                        *start = g_strdup_printf("%td: %s: ", write - cell, who);
        g_autoptr(Styled) line = value_text(STYLE_PLAIN, start, write);
        page_add_styled(page, "  ", line);
    }
}

static void add_lanes(Page *page, const Tracer *tracer, const TraceRecord *row, guint warp)
{
    page_add(page, STYLE_FAINT, "  warp %-3u", warp);
    for (guint lane = 0; lane < LANES; lane++) {
        const char outcome = (char)(lane < strlen(row->value) ? row->value[lane] : ' ');
        page_add(page, outcome == LANE_TRUE ? STYLE_GOOD : STYLE_PLAIN, "%s%c",
                 lane % LANES_TOGETHER ? "" : " ", outcome);
    }
    g_autofree char *ids = ids_text(tracer, row->item),
                    *first = g_strdup_printf("from global id %s", ids);
    page_add(page, STYLE_FAINT, "  %s\n", first);
}

void page_add_branch(Page *page, const Tracer *tracer, const TracePlace *place, guint32 line,
                     const GArray *records)
{
    const guint64 rounds = trace_find(records, RECORD_END)->number;
    g_autofree char *group = group_text(tracer, place);
    if (rounds == 0) {
        page_say(page, STYLE_PLAIN, "No lane of %s comes to a branch on line %u.", group, line);
        return;
    }
    guint warp = 0;
    bool is_switch = false;
    for (const TraceRecord *row = trace_find(records, RECORD_BRANCH);
         row && row->kind == RECORD_BRANCH; row++) {
        if (row[-1].kind != RECORD_BRANCH || row[-1].number != row->number) {
            page_say(page, STYLE_BOLD, "The branch on line %u in %s, round %lu of %lu:", line,
                     group, row->number, rounds);
            warp = 0;
        }
        is_switch |= strspn(row->value, "Tf.") < strlen(row->value);
        add_lanes(page, tracer, row, warp++);
    }
    page_say(page, STYLE_FAINT, "%s, and a dot is a lane that did not come this often.",
             is_switch ? "A digit counts the cases of the switch, d is its default"
                       : "T is true, f is false");
}

// The cell of the same name among those that follow `barrier`. Arrays appear at their first use, so
// `hint` is where the last one was found.
static const TraceRecord *same_cell(const TraceRecord *barrier, const TraceRecord *hint,
                                    const TraceRecord *cell)
{
    if (hint && hint[1].kind == RECORD_CELL && hint[1].cell.region == cell->cell.region)
        return hint + 1;
    for (const TraceRecord *old = barrier + 1; cell->cell.offset == 0 && old->kind == RECORD_CELL;
         old++)
        if (old->cell.region == cell->cell.region)
            return old;
    return NULL;
}

static const char *cell_text(const TraceRecord *cell)
{
    return g_str_equal(cell->value, "undefined") ? "?" : cell->value;
}

// Adds the cells of one array, and returns the record after them.
static const TraceRecord *add_array(Page *page, const TraceRecord *first, const TraceRecord *before)
{
    const TraceRecord *end = first, *old = NULL;
    size_t width = 0, name_width = 0;
    for (; end->kind == RECORD_CELL && end->cell.region == first->cell.region; end++) {
        width = MAX(width, strlen(cell_text(end)));
        name_width = MAX(name_width, strlen(end->name) + strlen("[]") +
                                         (size_t)g_snprintf(NULL, 0, "%lu", end->number));
    }
    guint64 across = LONGEST_ROW;
    while (across > 1 && name_width + 3 + across * (width + 2) > page->width)
        across /= 2;
    for (const TraceRecord *cell = first; cell < end; cell++) {
        if (cell->number % across == 0) {
            g_autofree char *name = g_strdup_printf("%s[%lu]", cell->name, cell->number);
            page_add(page, STYLE_FAINT, "%s  %-*s", cell > first ? "\n" : "", (int)name_width,
                     cell->is_marked ? cell->name : name);
        }
        old = before ? same_cell(before, old, cell) : NULL;
        const bool is_new = before && !g_str_equal(old ? old->value : "undefined", cell->value);
        page_add(page,
                 cell->is_undefined ? STYLE_BAD
                 : is_new           ? STYLE_BOLD
                                    : STYLE_PLAIN,
                 " %*s%c", (int)width, cell_text(cell), is_new ? '*' : ' ');
    }
    page_add(page, STYLE_PLAIN, "\n");
    return end;
}

void page_add_barrier(Page *page, const Tracer *tracer, const TracePlace *place,
                      const GArray *records, guint64 number)
{
    const TraceRecord *barrier = NULL, *before = NULL;
    for (guint i = 0; i < records->len; i++) {
        const TraceRecord *record = trace_record(records, i);
        barrier = record->kind == RECORD_BARRIER && record->number == number ? record : barrier;
        before = record->kind == RECORD_BARRIER && record->number == number - 1 ? record : before;
    }
    g_autofree char *group = group_text(tracer, place);
    if (!barrier) {
        page_say(page, STYLE_PLAIN, "The inspector stopped the run before %s got there.", group);
        return;
    }
    g_autofree char *when =
        barrier->line ? g_strdup_printf("at barrier %lu of %lu, on line %u", number,
                                        trace_find(records, RECORD_END)->number - 1, barrier->line)
                      : g_strdup(barrier->is_marked ? "when the run was stopped" : "at its end");
    g_autofree char *heading = trace_words(tracer, "The local memory of %s %s%s", group, when,
                                           barrier[1].kind == RECORD_CELL ? ":" : " is unused.");
    page_say(page, STYLE_BOLD, "%s", heading);
    for (const TraceRecord *cell = barrier + 1; cell->kind == RECORD_CELL;)
        cell = add_array(page, cell, before);
}
