#include "report/trace_answer.h"

#include "base/text.h"
#include "report/json.h"
#include "report/listing.h"
#include "report/terminal.h"
#include "report/trace.h"

// What is shown unless the student asks for a range.
enum { OPENING_STEPS = 12, STEPS_BEFORE = 24, STEPS_AFTER = 6, WRITES = 9, ROUNDS = 12 };
enum { STEPS_OF_OTHER = 6, MOST_ORIGINS = 6, LONGEST_CODE = 200 };
// One answer of the inspector holds these many, and JSON is built whole in memory.
enum {
    STEPS_AT_ONCE = 400,
    ROUNDS_AT_ONCE = 1000,
    MOST_JSON_STEPS = 1000,
    MOST_JSON_BARRIERS = 12
};

typedef struct {
    Tracer *tracer;
    const TraceRequest *request;
    Page page;
    cJSON *root; // NULL for text
} Answer;

static void add_step(Answer *answer, const TraceRecord *step, bool is_marked)
{
    Page *page = &answer->page;
    const char *indent = step->call_line ? "                   " : "                 ";
    const guint room = room_within(page->width, (guint)(strlen(indent) + strlen("reads ")));
    g_autofree char *code = text_line(answer->tracer->source, step->line);
    g_autofree char *numbers =
        g_strdup_printf("%c %5lu %5u  ", is_marked ? '>' : ' ', step->step, step->line);
    g_autoptr(Styled) line = styled_new(is_marked ? STYLE_BAD : STYLE_FAINT, numbers),
                      text = highlight(page, code ? g_strstrip(code) : ""),
                      effects = step_effects(step, room), reads = step_reads(step, false, room);
    styled_add(line, STYLE_FAINT, step->call_line ? "  " : "");
    styled_append(line, text);
    styled_shorten(line, MIN(page->columns, LONGEST_CODE));
    page_add_block(page, "", &(GPtrArray){(gpointer[]){line}, 1});
    Styled *sources = styled_new(STYLE_FAINT, !reads->text->len    ? NULL
                                              : effects->text->len ? "from "
                                                                   : "reads ");
    styled_append(sources, reads);
    styled_add_item(effects, "   ", sources, room + (guint)strlen("reads "));
    if (effects->text->len > 0)
        page_add_styled(page, indent, effects);
}

static void add_range(Answer *answer, cJSON *json, const TracePlace *place, guint64 first,
                      guint64 last)
{
    for (; first <= last && !ferror(stdout); first += STEPS_AT_ONCE) {
        g_autoptr(GArray) records = tracer_steps(
            answer->tracer, place->item, first, MIN(last - first + 1, STEPS_AT_ONCE), json != NULL);
        if (json)
            trace_json_add_steps(json, records);
        for (guint i = 0; !json && i < records->len; i++)
            if (trace_record(records, i)->kind == RECORD_STEP)
                add_step(answer, trace_record(records, i),
                         trace_record(records, i)->step == place->step);
        if (!json)
            page_flush(&answer->page, stdout);
    }
}

// The variables after a step, and where the cells that it read came from.
static void add_surroundings(Answer *answer, const TracePlace *place, guint64 number)
{
    g_autoptr(GArray) records = tracer_steps(answer->tracer, place->item, number, 1, true);
    const TraceRecord *step = trace_find(records, RECORD_STEP);
    if (!step)
        return;
    page_add_gap(&answer->page);
    page_say(&answer->page, STYLE_BOLD, "After step %lu%s%s:", number,
             step->call_line ? ", in " : "", step->name);
    page_add_variables(&answer->page, step);
    guint count = 0;
    FOR_EACH_EVENT (read, step) {
        if (read->kind != RECORD_READ ||
            !(read->cell.region || (read->is_undefined && !read->moment)) || ++count > MOST_ORIGINS)
            continue;
        g_autofree char *origin = trace_origin_text(answer->tracer, place, read, &(TracePlace){0});
        page_add_wrapped(&answer->page, STYLE_PLAIN, "  ", origin);
    }
}

static void add_gap(Answer *answer, guint64 first, guint64 last)
{
    if (first <= last)
        page_add(&answer->page, STYLE_FAINT, "    ... (--steps %lu-%lu)\n", first, last);
}

// The first `opening` steps, and those from `first` to `last`. A `place` with no step marks none.
static void add_steps(Answer *answer, const char *name, const TracePlace *place, guint64 opening,
                      guint64 first, guint64 last)
{
    Page *page = &answer->page;
    cJSON *json =
        answer->root ? trace_json_add_place(answer->root, name, answer->tracer, place) : NULL;
    g_autofree char *heading = trace_place_text(answer->tracer, place),
                    *end = trace_end_text(answer->tracer, place);
    last =
        last + 2 >= place->step_count && opening ? place->step_count : MIN(last, place->step_count);
    page_add_gap(page);
    page_say(page, STYLE_BOLD, "%s%s, %lu step%s",
             place == &answer->tracer->other ? "The fault's other place. " : "", heading,
             place->step_count, text_plural(place->step_count));
    page_add(page, STYLE_FAINT, "%s", place->step_count ? "   step  line\n" : "");
    first = first <= opening + 2 && opening ? 1 : first;
    opening = MIN(opening, first - 1);
    add_range(answer, json, place, 1, opening);
    add_gap(answer, opening + 1, first - 1);
    add_range(answer, json, place, first, last);
    add_gap(answer, last + 1, place->step_count);
    if (last == place->step_count)
        page_add_wrapped(page, STYLE_FAINT, "  ", end);
}

static guint64 steps_back(guint64 step, guint64 count)
{
    return step > count ? step - count : 1;
}

static void add_steps_round(Answer *answer, const TracePlace *place)
{
    add_steps(answer, "item", place, OPENING_STEPS, steps_back(place->step, STEPS_BEFORE),
              place->step + STEPS_AFTER);
    if (!answer->root)
        add_surroundings(answer, place, place->step);
}

static bool answer_steps(Answer *answer, GError **error)
{
    const TraceRequest *request = answer->request;
    const Tracer *tracer = answer->tracer;
    TracePlace place = request->place;
    const bool has_mark = request->is_start && tracer->reason != START_AT_FIRST_ITEM;
    const guint64 last = MIN(request->last, place.step_count);
    if (request->first > MAX(place.step_count, 1))
        return fail(error, FAILURE_USAGE, "the last step is %lu", place.step_count);
    if (answer->root && request->first && last + 1 - request->first > MOST_JSON_STEPS)
        return fail(error, FAILURE_USAGE,
                    "--json gives at most %d steps at a time, and there are %lu", MOST_JSON_STEPS,
                    place.step_count);
    place.step = has_mark ? place.step : 0;
    if (request->first) {
        add_steps(answer, "item", &place, 0, request->first, last);
        if (!answer->root && last)
            add_surroundings(answer, &place, last);
    } else if (has_mark) {
        add_steps_round(answer, &place);
    } else {
        add_steps(answer, "item", &place, OPENING_STEPS + STEPS_BEFORE,
                  steps_back(place.step_count, OPENING_STEPS), place.step_count);
    }
    if (has_mark && !request->first && tracer->other.step)
        add_steps(answer, "other", &tracer->other, 0,
                  steps_back(tracer->other.step, STEPS_OF_OTHER), tracer->other.step);
    return true;
}

static bool answer_cell(Answer *answer, GError **error)
{
    const TraceRequest *request = answer->request;
    Tracer *tracer = answer->tracer;
    g_autoptr(GArray) steps =
        request->before ? tracer_steps(tracer, request->place.item, request->before, 1, false)
                        : NULL;
    const TraceRecord *step = steps ? trace_find(steps, RECORD_STEP) : NULL;
    if (steps && !step)
        return fail(error, FAILURE_USAGE, "the last step is %lu", request->place.step_count);
    // Only what the step reads tells that an array exists, so the run goes on to its last read.
    guint64 moment = step ? step->moment : END_OF_RUN;
    for (guint i = 0; step && i < steps->len; i++)
        if (trace_record(steps, i)->kind == RECORD_READ)
            moment = MAX(moment, trace_record(steps, i)->moment);
    g_autoptr(GArray) records =
        tracer_writers(tracer, request->place.item, request->cell, moment, WRITES, error);
    if (!records)
        return false;
    page_add_gap(&answer->page);
    page_add_writers(&answer->page, tracer, records);
    if (answer->root)
        trace_json_add_writers(answer->root, tracer, records);
    const TraceRecord *last = trace_record(records, records->len - 2);
    if (last->kind == RECORD_WRITE) {
        const TracePlace writer = tracer_place_of_write(tracer, last);
        add_steps_round(answer, &writer);
    }
    return true;
}

static guint64 last_asked_for(const TraceRequest *request)
{
    return request->first ? request->last : ROUNDS;
}

static bool answer_branch(Answer *answer, GError **error)
{
    const TraceRequest *request = answer->request;
    const guint64 first = MAX(request->first, 1),
                  count = MIN(last_asked_for(request) - first + 1, ROUNDS_AT_ONCE);
    g_autoptr(GArray) records =
        tracer_ask(answer->tracer, (TraceQuestion){ASK_BRANCH, request->place.item, .first = first,
                                                   .count = count, .line = request->line});
    const guint64 rounds = trace_find(records, RECORD_END)->number;
    if (first > MAX(rounds, 1))
        return fail(error, FAILURE_USAGE, "the last round is %lu", rounds);
    if (answer->root)
        trace_json_add_branch(answer->root, answer->tracer, records);
    g_autofree char *code = text_line(answer->tracer->source, request->line);
    page_add_gap(&answer->page);
    if (code)
        page_add_listing(&answer->page, code, request->line);
    page_add_branch(&answer->page, answer->tracer, &request->place, request->line, records);
    if (first + count <= rounds)
        page_say(&answer->page, STYLE_FAINT, "--rounds %lu-%lu shows the rest.", first + count,
                 rounds);
    return true;
}

static bool answer_barriers(Answer *answer, GError **error)
{
    const TraceRequest *request = answer->request;
    const guint64 first = MAX(request->first, 1);
    const guint64 last =
        MIN(last_asked_for(request), answer->root ? first + MOST_JSON_BARRIERS - 1 : G_MAXUINT64);
    guint64 number = first, count = first;
    for (; number <= MIN(last, count) && !ferror(stdout); number++) {
        g_autoptr(GArray) records =
            tracer_ask(answer->tracer, (TraceQuestion){ASK_BARRIERS, request->place.item,
                                                       .first = number - 1, .count = 2});
        count = trace_find(records, RECORD_END)->number;
        if (first > MAX(count, 1))
            return fail(error, FAILURE_USAGE, "the last round is %lu", count);
        if (answer->root) {
            trace_json_add_barrier(answer->root, records, number);
            continue;
        }
        page_add(&answer->page, STYLE_PLAIN, "\n");
        page_add_barrier(&answer->page, answer->tracer, &request->place, records, number);
        page_flush(&answer->page, stdout);
    }
    if (answer->root)
        json_add_integer(answer->root, "round_count", count);
    page_say(&answer->page, STYLE_FAINT, BARRIER_LEGEND);
    if (number <= count)
        page_say(&answer->page, STYLE_FAINT, "--rounds %lu-%lu shows the rest.", number, count);
    return true;
}

static bool is_default(const TraceRequest *request)
{
    return request->topic == TOPIC_STEPS && request->is_start && !request->first;
}

static void add_opening(Answer *answer)
{
    const Tracer *tracer = answer->tracer;
    Page *page = &answer->page;
    const Verdict verdict = findings_verdict(tracer->findings);
    page_add(page, STYLE_BOLD, "Case \"%s\"", tracer->test->name);
    if (verdict != VERDICT_PASS)
        page_add(page, verdict_style(verdict), ": %s", verdict_names[verdict]);
    page_add(page, STYLE_PLAIN, "\n");
    if (!is_default(answer->request))
        return;
    if (verdict != VERDICT_PASS)
        page_add_finding(page, findings_first(tracer->findings), answer->request->path,
                         tracer->source);
    g_autofree char *start = trace_start_text(tracer);
    page_add_wrapped(page, STYLE_PLAIN, "  ", start);
    g_autoptr(GArray) writers = tracer->write_count > 1 && !answer->root
                                    ? tracer_writers(answer->tracer, tracer->start.item,
                                                     tracer->wrong_cell, END_OF_RUN, WRITES, NULL)
                                    : NULL;
    if (writers) {
        page_add_gap(page);
        page_add_writers(page, tracer, writers);
    }
}

bool print_trace(Tracer *tracer, const TraceRequest *request, bool as_json, GError **error)
{
    static bool (*const answers[])(Answer *, GError **) = {answer_steps, answer_cell, answer_branch,
                                                           answer_barriers};
    g_autoptr(cJSON) root = as_json ? trace_json_new(tracer, request->path) : NULL;
    Answer answer = {tracer, request, page_for(stdout), root};
    add_opening(&answer);
    const bool is_answered = answers[request->topic](&answer, error);
    if (is_default(request)) {
        page_add_gap(&answer.page);
        page_say(&answer.page, STYLE_FAINT,
                 "Ask more with --item ID, --steps FIRST-LAST, --cell 'NAME[INDEX]', --branch LINE "
                 "or --barriers.");
    }
    if (is_answered && root && !tracer->failure)
        report_json_print(root);
    else if (is_answered && !root)
        page_flush(&answer.page, stdout);
    page_clear(&answer.page);
    return is_answered;
}
