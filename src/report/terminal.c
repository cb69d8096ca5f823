#include "report/terminal.h"

#include "base/text.h"
#include "judge/costs.h"
#include "report/buffers.h"
#include "report/lab.h"
#include "report/listing.h"
#include "report/map.h"
#include "report/markdown.h"
#include "report/output_pictures.h"
#include "report/table.h"
#include "run/vocabulary.h"

#include <string.h>

enum { LONGEST_SOURCE_LINE = 200, SMALL_MAP = 16, HIDDEN_BUFFER_LINES = 64, PROMPT_ROWS = 2 };

Style verdict_style(Verdict verdict)
{
    return verdict == VERDICT_PASS        ? STYLE_GOOD
           : verdict_is_unjudged(verdict) ? STYLE_WARNING
                                          : STYLE_BAD;
}

static void add_source_line(Page *page, const char *source, guint32 number)
{
    g_autofree char *line = source ? text_line(source, number) : NULL;
    if (!line)
        return;
    g_autofree char *start = g_strdup_printf("%.*s\n", LONGEST_SOURCE_LINE, line);
    page_add_listing(page, start, number);
}

void page_add_finding(Page *page, const Finding *finding, const char *file, const char *source)
{
    g_autofree char *text =
        file && finding->line
            ? g_strdup_printf("%s:%u: %s%s", file, finding->line,
                              finding->verdict == VERDICT_BUILD_ERROR ? "error: " : "",
                              finding->message)
            : g_strdup(finding->message);
    page_add_wrapped(page, STYLE_PLAIN, "  ", text);
    add_source_line(page, source, MIN(finding->line, finding->other_line));
    if (finding->line != finding->other_line)
        add_source_line(page, source, MAX(finding->line, finding->other_line));
    page_add_wrapped(page, STYLE_WARNING, "  ", finding->advice);
}

void page_add_printed(Page *page, const char *printed)
{
    if (!printed)
        return;
    page_add(page, STYLE_PLAIN, "  The kernel printed:\n");
    page_add_lines(page, STYLE_PLAIN, "  | ", printed);
}

// The case that the findings come from, or for a pass the first that printed anything.
static const CaseResult *telling_case(const Result *result)
{
    for (guint i = 0; i < result->cases->len; i++) {
        const CaseResult *test = result->cases->pdata[i];
        if (result->failed_case ? g_str_equal(test->name, result->failed_case)
                                : test->printed != NULL)
            return test;
    }
    return NULL;
}

static const char *case_outcome(const CaseResult *test)
{
    return test->ran_on ? verdict_names[test->verdict] : "not run";
}

// One line for each outcome, with the cases that had it.
static void add_cases(Page *page, const Result *result)
{
    g_auto(Table) table = table_of(2, ALIGN_LEFT);
    g_autoptr(GHashTable) lists = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < result->cases->len; i++) {
        const CaseResult *test = result->cases->pdata[i];
        Styled *list = g_hash_table_lookup(lists, case_outcome(test));
        if (list) {
            styled_add(list, STYLE_FAINT, "; ");
        } else {
            table_add(&table, STYLE_FAINT, "  %s:", case_outcome(test));
            list = styled_new(STYLE_FAINT, NULL);
            g_ptr_array_add(table.cells, list);
            g_hash_table_insert(lists, (gpointer)case_outcome(test), list);
        }
        styled_add(list, STYLE_FAINT, test->name);
        styled_add(list, STYLE_FAINT, test->hidden ? " (hidden)" : "");
    }
    if (g_hash_table_size(lists) == 1) // the verdict has said it
        return;
    g_autoptr(GPtrArray) lines = table_lines(&table, room_within(page->width, 2));
    page_add_wrapped(page, STYLE_FAINT, "  ", "Cases");
    page_add_block(page, "  ", lines);
}

static bool has_borders(const OutputMap *map)
{
    return map->group_width && (map->width > map->group_width || map->height > map->group_height);
}

// The first case to fail is often too small to show how the fault lies among the work-groups.
static const CaseResult *mapped_case(const Result *result)
{
    const CaseResult *first = NULL;
    for (guint i = 0; i < result->cases->len; i++) {
        const CaseResult *test = result->cases->pdata[i];
        if (!test->map || test->verdict != result->verdict)
            continue;
        if (has_borders(test->map))
            return test;
        first = first ? first : test;
    }
    return first;
}

static guint64 sum_of(const guint64 counts[COUNT_KINDS])
{
    guint64 sum = 0;
    for (CountKind kind = 0; kind < FIRST_WARP_COUNT; kind++)
        sum += counts[kind];
    return sum;
}

// The case that failed, or else the busiest. NULL when it has no counts to set side by side.
static const CaseResult *counted_case(const Result *result)
{
    const CaseResult *best = NULL;
    for (guint i = 0; i < result->cases->len; i++) {
        const CaseResult *test = result->cases->pdata[i];
        if (!test->counted || !test->reference_counted)
            continue;
        if (g_strcmp0(test->name, result->failed_case) == 0)
            return test;
        if (!best || sum_of(test->reference_counts) > sum_of(best->reference_counts))
            best = test;
    }
    return result->failed_case ? NULL : best;
}

// Two kinds are only made from the others, and what warps do is for `profile` unless it stands out.
static bool is_worth_showing(const CaseResult *test, CountKind kind)
{
    const guint64 yours = test->counts[kind], theirs = test->reference_counts[kind];
    const Traffic traffic = count_traffic(kind);
    if (kind >= FIRST_WARP_COUNT)
        return kind ==
                   (traffic == TRAFFIC_KINDS ? COUNT_DIVERGENT_BRANCHES : traffic_cost(traffic)) &&
               count_is_costlier(test->counts, test->reference_counts, kind);
    return kind == COUNT_PER_ITEM ? yours != theirs : kind != COUNT_ATOMICS && (yours || theirs);
}

static void add_equal_traffic(Page *page, const CaseResult *test, const SourceLanguage *language)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++) {
        g_autofree char *label = count_wording(kind, language);
        if (is_worth_showing(test, kind))
            g_string_append_printf(list, "%s %s %lu", list->len ? "," : "", label,
                                   test->counts[kind]);
    }
    if (list->len > 0)
        page_say(page, STYLE_FAINT, "  Traffic in \"%s\", the same as the reference's:%s",
                 test->name, list->str);
}

static void add_traffic(Page *page, const CaseResult *test, const SourceLanguage *language)
{
    bool differs = false;
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++)
        differs |=
            is_worth_showing(test, kind) && test->counts[kind] != test->reference_counts[kind];
    if (!differs) {
        add_equal_traffic(page, test, language);
        return;
    }
    g_auto(Table) table = table_of(3, ALIGN_RIGHT);
    table_add(&table, STYLE_FAINT, "Traffic in \"%s\"", test->name);
    table_add(&table, STYLE_FAINT, "yours");
    table_add(&table, STYLE_FAINT, "reference");
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++) {
        const guint64 yours = test->counts[kind], theirs = test->reference_counts[kind];
        if (!is_worth_showing(test, kind))
            continue;
        g_autofree char *label = count_wording(kind, language);
        table_add(&table, STYLE_PLAIN, "  %s", label);
        table_add(&table, yours > theirs ? STYLE_WARNING : STYLE_PLAIN, "%lu", yours);
        table_add(&table, STYLE_PLAIN, "%lu", theirs);
    }
    page_add_table(page, "  ", &table);
}

// Where the verdict was reached, or NULL if nothing ran. A kernel that the inspector finds wrong
// never gets to the device.
static const char *judged_on(const Result *result)
{
    for (guint i = 0; i < result->cases->len; i++) {
        const CaseResult *test = result->cases->pdata[i];
        if (test->ran_on && g_strcmp0(test->name, result->failed_case) == 0)
            return test->ran_on;
    }
    return result->cases->len > 0 || result->given ? result->device : NULL;
}

static void add_heading(Page *page, const Result *result)
{
    const char *tool = judged_on(result);
    g_autoptr(Styled) line =
        styled_new(verdict_style(result->verdict), verdict_names[result->verdict]);
    g_autofree char *rest = g_strdup_printf("  %g/%g%s%s", result->score, result->max_score,
                                            tool ? "  on " : "", tool ? tool : "");
    styled_add(line, STYLE_PLAIN, "  ");
    styled_add(line, STYLE_BOLD, result->id);
    styled_add(line, STYLE_FAINT, rest);
    g_autoptr(GPtrArray) lines = styled_wrap(line, page->columns, KEEP_WORDS);
    page_add_block(page, "", lines);
}

void page_add_mistake(Page *page, const Result *result)
{
    if (!result->mistake)
        return;
    page_add_wrapped(page, STYLE_WARNING, "  ", "That is what comes of this mistake:");
    page_add_markdown(page, "    ", result->mistake);
}

static bool is_by_case(const Result *result)
{
    return result->failed_case && result->verdict != VERDICT_BUILD_ERROR;
}

static void add_finding(Page *page, const Result *result, guint index)
{
    Finding finding = g_array_index(result->findings, Finding, index);
    if (result->mistake) // its advice is the mistake, cut to fit
        finding_advise(&finding, NULL);
    page_add_finding(page, &finding, result->file, result->source);
}

void page_add_verdict(Page *page, const Result *result)
{
    add_heading(page, result);
    const CaseResult *failed = is_by_case(result) ? telling_case(result) : NULL;
    if (is_by_case(result))
        page_say(page, STYLE_PLAIN, "  In the %scase \"%s\":",
                 failed && failed->hidden && result->launches ? "hidden " : "",
                 result->failed_case);
    page_add_wrapped(page, STYLE_FAINT, "  ", result->launches);
    if (result->findings->len > 0)
        add_finding(page, result, 0);
    page_add_mistake(page, result);
}

void page_add_details(Page *page, const Result *result)
{
    for (guint i = 1; i < result->findings->len; i++)
        add_finding(page, result, i);
    const CaseResult *telling = telling_case(result), *counted = counted_case(result);
    const CaseResult *mapped = mapped_case(result);
    // A small map still adds the borders of the work-groups to a picture.
    if (mapped && !(page_draws_pictures(page, result) && mapped->map->height > SMALL_MAP))
        page_add_map(page, mapped->map, mapped->name, result_language(result));
    if (telling && telling->hidden && result->launches)
        page_add_buffers(page, telling,
                         (BufferLayout){HIDDEN_BUFFER_LINES, " (--json has more)", "expected"});
    page_add_pictures(page, result);
    page_add_printed(page, telling ? telling->printed : NULL);
    if (is_by_case(result))
        add_cases(page, result);
    page_add_tiers(page, result);
    if (counted && result->tiers->len == 0)
        add_traffic(page, counted, result_language(result));
    for (guint i = 0; i < result->notes->len; i++)
        page_add_wrapped(page, STYLE_FAINT, "  ", result->notes->pdata[i]);
    if (result->outputs_only)
        page_add_wrapped(page, STYLE_WARNING, "  ", OUTPUTS_ONLY_WARNING);
}

void page_add_result(Page *page, const Result *result)
{
    page_add_verdict(page, result);
    page_add_details(page, result);
}

void page_add_result_in_view(Page *page, const Result *result)
{
    const gsize start = page->text->len;
    page_add_result(page, result);
    if (page_fits(page, PROMPT_ROWS))
        return;
    g_string_truncate(page->text, start);
    page_add_details(page, result);
    page_add_gap(page);
    page_add_verdict(page, result);
}

void page_add_total(Page *page, const GPtrArray *results)
{
    guint passed = 0;
    double score = 0, max_score = 0;
    for (guint i = 0; i < results->len; i++) {
        const Result *result = results->pdata[i];
        passed += result->verdict == VERDICT_PASS;
        score += result->score;
        max_score += result->max_score;
    }
    page_add(page, STYLE_BOLD, "%u of %u passed, %g/%g points", passed, results->len, score,
             max_score);
    page_add(page, STYLE_PLAIN, "\n");
}
