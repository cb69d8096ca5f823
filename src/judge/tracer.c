#include "judge/tracer.h"

#include <string.h>

static void mark_jumps(const char *source, guint8 *bits)
{
    g_autoptr(GRegex) jump =
        g_regex_new("\\b(return|break|continue|goto)\\b", G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(source, "\n", MOST_TRACED_LINES);
    for (guint line = 1; line < MOST_TRACED_LINES && lines[line - 1]; line++)
        bits[line / 8] |= (guint8)(g_regex_match(jump, lines[line - 1], 0, NULL) << line % 8);
}

Tracer *tracer_new(Program *program, const char *source, const Case *test, const GPtrArray *starts,
                   Target target)
{
    Tracer *tracer = g_new(Tracer, 1);
    *tracer = (Tracer){program, source, test, starts, target, .findings = findings_new()};
    mark_jumps(source, tracer->settings.jump_lines);
    // An exercise that shows bits is about bits.
    for (guint i = 0; i < test->buffers->len; i++)
        tracer->settings.unsigned_in_hex |=
            case_buffer(test, i)->show == SHOW_HEX || case_buffer(test, i)->show == SHOW_BIN;
    return tracer;
}

void tracer_free(Tracer *tracer)
{
    if (!tracer)
        return;
    g_array_unref(tracer->findings);
    g_clear_pointer(&tracer->failure, g_array_unref);
    g_free(tracer->wrong_cell);
    g_free(tracer);
}

GArray *tracer_ask(Tracer *tracer, TraceQuestion question)
{
    question.in_hex = tracer->settings.in_hex;
    question.unsigned_in_hex = tracer->settings.unsigned_in_hex;
    memcpy(question.jump_lines, tracer->settings.jump_lines, sizeof question.jump_lines);
    Target target = tracer->target;
    target.question = &question;
    g_autoptr(Run) run =
        program_run(tracer->program, tracer->test, tracer->test->main, tracer->starts, target);
    if (run->trace->len > 0 && trace_record(run->trace, run->trace->len - 1)->kind == RECORD_END)
        return g_array_ref(run->trace);
    if (!tracer->failure)
        tracer->failure = g_array_ref(run->findings);
    const TraceRecord end = {RECORD_END, .is_marked = true};
    return g_array_append_vals(trace_records_new(), &end, 1);
}

const TraceRecord *trace_find(const GArray *records, TraceRecordKind kind)
{
    for (guint i = 0; i < records->len; i++)
        if (trace_record(records, i)->kind == kind)
            return trace_record(records, i);
    return NULL;
}

bool trace_is_same_item(TraceItem a, TraceItem b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

const PlanLaunch *tracer_launch(const Tracer *tracer, guint32 index)
{
    const GArray *launches = tracer->test->main->launches;
    return &g_array_index(launches, PlanLaunch, MIN(index, launches->len - 1));
}

TracePlace tracer_place(Tracer *tracer, TraceQuestion question)
{
    question.kind = ASK_PLACE;
    g_autoptr(GArray) records = tracer_ask(tracer, question);
    const TraceRecord *end = trace_find(records, RECORD_END),
                      *launch = trace_find(records, RECORD_LAUNCH);
    TracePlace place = {question.item, .step = MAX(end->step, MIN(end->number, 1)),
                        .step_count = end->number, .is_cut = end->is_marked};
    const guint64 *planned = tracer_launch(tracer, question.item.launch)->local;
    for (unsigned axis = 0; axis < 3; axis++)
        place.group_size[axis] = MAX(launch ? launch->group_size[axis] : (guint32)planned[axis], 1);
    return place;
}

TracePlace tracer_first_place(Tracer *tracer, TraceItem item)
{
    return tracer_place(tracer, (TraceQuestion){.item = item});
}

TracePlace tracer_place_of_write(Tracer *tracer, const TraceRecord *write)
{
    return tracer_place(tracer, (TraceQuestion){.item = write->item, .moment = write->moment});
}

GArray *tracer_steps(Tracer *tracer, TraceItem item, guint64 first, guint64 count,
                     bool with_variables)
{
    return tracer_ask(tracer, (TraceQuestion){ASK_STEPS, item, .first = first, .count = count,
                                              .with_variables = with_variables});
}

const TraceRecord *trace_find_step(const GArray *records, guint64 step)
{
    for (guint i = 0; i < records->len; i++)
        if (trace_record(records, i)->kind == RECORD_STEP && trace_record(records, i)->step == step)
            return trace_record(records, i);
    return NULL;
}

static void refuse_cell(const Tracer *tracer, const char *cell, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; case_plan_buffer(tracer->test, i); i++) {
        const PlanBuffer *shape = &case_plan_buffer(tracer->test, i)->shape;
        g_string_append_printf(names, "%s[0] to %s[%lu], ", shape->name, shape->name,
                               shape->count - 1);
    }
    fail(error, FAILURE_USAGE,
         "there is no cell \"%s\"; name one of %sor an element of an array that the kernel uses",
         cell, names->str);
}

GArray *tracer_writers(Tracer *tracer, TraceItem item, const char *cell, guint64 moment,
                       guint64 count, GError **error)
{
    TraceQuestion question = {ASK_WRITERS, item, moment, .count = count};
    g_auto(GStrv) words = g_strsplit(cell, " ", -1);
    g_autofree char *name = g_strjoinv("", words);
    g_strlcpy(question.cell_name, name, sizeof question.cell_name);
    g_autoptr(GArray) records = tracer_ask(tracer, question);
    if (trace_find(records, RECORD_CELL))
        return g_steal_pointer(&records);
    refuse_cell(tracer, cell, error);
    return NULL;
}

bool tracer_read_item(const Tracer *tracer, const char *text, TraceItem *item, GError **error)
{
    const PlanLaunch *launch = tracer_launch(tracer, item->launch);
    g_auto(GStrv) words = g_strsplit_set(text, "(), ", -1);
    guint32 count = 0;
    bool fits = true;
    for (GStrv word = words; *word && fits; word++) {
        guint64 id = 0;
        fits = !**word ||
               (count < launch->dimensions &&
                g_ascii_string_to_unsigned(*word, 10, 0, launch->global[count] - 1, &id, NULL));
        if (fits && **word)
            item->ids[count++] = (guint32)id;
    }
    if (fits && count == launch->dimensions)
        return true;
    g_autoptr(GString) first = g_string_new("0"), last = g_string_new(NULL);
    for (guint32 axis = 0; axis < launch->dimensions; axis++) {
        g_string_append(first, axis ? ",0" : "");
        g_string_append_printf(last, "%s%lu", axis ? "," : "", launch->global[axis] - 1);
    }
    return fail(error, FAILURE_USAGE, "\"%s\" is not in this launch, whose ids go from %s to %s",
                text, first->str, last->str);
}

// A launch as wide as the buffer's rows is taken to have a work-item for each element.
static TraceItem item_for_element(const Tracer *tracer, const BufferSpec *buffer, guint64 element)
{
    TraceItem item = {tracer->test->main->launches->len - 1};
    const PlanLaunch *launch = tracer_launch(tracer, item.launch);
    for (guint32 axis = 0; axis < launch->dimensions; axis++) {
        const guint64 length = axis == 0 && launch->dimensions > 1 && buffer && buffer->width
                                   ? buffer->width
                                   : launch->global[axis];
        item.ids[axis] = (guint32)(element % length % launch->global[axis]);
        element /= length;
    }
    return item;
}

// It has no step when nothing wrote the cell.
static TracePlace last_writer(Tracer *tracer, const GArray *writers)
{
    const TraceRecord *cell = trace_find(writers, RECORD_CELL),
                      *write = trace_find(writers, RECORD_WRITE);
    g_free(tracer->wrong_cell);
    tracer->wrong_cell = cell ? g_strdup(cell->name) : NULL;
    tracer->write_count = trace_find(writers, RECORD_END)->number;
    return write ? tracer_place_of_write(tracer, write) : (TracePlace){0};
}

static void start_at_mismatch(Tracer *tracer, const Mismatch *mismatch)
{
    // After a swap, the contents are in the buffer that began under another name.
    const int named = case_find_buffer(tracer->test, mismatch->buffer->shape.name);
    const BufferSpec *storage =
        case_plan_buffer(tracer->test, case_end(tracer->test, (guint)named));
    g_autofree char *cell = g_strdup_printf("%s[%zu]", storage->shape.name, mismatch->element);
    g_autoptr(GArray) writers = tracer_writers(tracer, (TraceItem){0}, cell, END_OF_RUN, 1, NULL);
    tracer->start = writers ? last_writer(tracer, writers) : (TracePlace){0};
    tracer->reason = tracer->start.step ? START_AT_WRITER : START_AT_GUESS;
    if (tracer->start.step)
        return;
    const TraceItem item = item_for_element(tracer, mismatch->buffer, mismatch->element);
    tracer->start = tracer_place(tracer, (TraceQuestion){.item = item, .moment = END_OF_RUN});
}

static TracePlace place_of_record(Tracer *tracer, const TraceRecord *record)
{
    TraceQuestion question = {.item = record->item, .moment = record->moment, .cell = record->cell};
    if (record->kind == RECORD_OTHER) {
        question.line = record->line;
        // An async copy touches no cell in a step of its own.
        question.first = record->is_marked ? G_MAXUINT64 : 0;
    }
    if (record->moment)
        return tracer_place(tracer, question);
    g_autoptr(GArray) writers =
        tracer_ask(tracer, (TraceQuestion){ASK_WRITERS, .moment = END_OF_RUN, .count = 1,
                                           .cell = record->cell});
    return last_writer(tracer, writers);
}

static void start_at_record(Tracer *tracer, const TraceRecord *found)
{
    tracer->reason = found->moment ? START_AT_FINDING : START_AT_WRITER;
    tracer->start = place_of_record(tracer, found);
    if (found[1].kind == RECORD_OTHER)
        tracer->other = place_of_record(tracer, found + 1);
    if (trace_is_same_item(tracer->start.item, tracer->other.item) &&
        tracer->start.step == tracer->other.step)
        tracer->other.step = 0;
}

// A traced build keeps values that another drops, so a finding may name another line there.
static void start_at_finding(Tracer *tracer, const Finding *finding)
{
    g_autoptr(GArray) records = tracer_ask(tracer, (TraceQuestion){ASK_FINDINGS});
    const TraceRecord *best = NULL;
    for (guint i = records->len; i-- > 0;) {
        const TraceRecord *record = trace_record(records, i);
        if (record->kind == RECORD_FINDING && record->number == finding->verdict &&
            record->is_marked == finding->spans_groups &&
            (!best || best->line != finding->line || record->line == finding->line))
            best = record;
    }
    if (best)
        start_at_record(tracer, best);
}

void tracer_begin(Tracer *tracer, const GArray *findings, const Mismatch *mismatch)
{
    if (!findings || findings->len == 0)
        findings = mismatch ? mismatch->findings : NULL;
    if (findings && findings->len > 0)
        g_array_append_vals(tracer->findings, findings_first(findings), 1);
    // Keeping those values costs steps too. Only a run that used up its allowance need do so again.
    if (!findings || findings_verdict(findings) != VERDICT_TIMEOUT)
        tracer->target.steps *= 4;
    if (tracer->findings->len > 0)
        start_at_finding(tracer, findings_first(tracer->findings));
    if (tracer->reason == START_AT_FIRST_ITEM && mismatch && mismatch->buffer)
        start_at_mismatch(tracer, mismatch);
    if (tracer->reason == START_AT_FIRST_ITEM)
        tracer->start = tracer_first_place(tracer, (TraceItem){0});
}
