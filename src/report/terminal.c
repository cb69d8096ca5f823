#include "report/terminal.h"

#include "base/text.h"

enum { LONGEST_SOURCE_LINE = 200 };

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
    page_add(page, STYLE_FAINT, "  %4u | ", number);
    page_add(page, STYLE_CODE, "%.*s", LONGEST_SOURCE_LINE, line);
    page_add(page, STYLE_PLAIN, "\n");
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

static void add_cases(Page *page, const Result *result)
{
    g_autoptr(GString) text = g_string_new("Cases:");
    for (guint i = 0; i < result->cases->len; i++) {
        const CaseResult *test = result->cases->pdata[i];
        g_string_append_printf(text, "%s %s%s: %s", i ? ";" : "", test->name,
                               test->hidden ? " (hidden)" : "",
                               test->ran_on ? verdict_names[test->verdict] : "not run");
    }
    page_add_wrapped(page, STYLE_FAINT, "  ", text->str);
}

void page_add_result(Page *page, const Result *result)
{
    page_add(page, verdict_style(result->verdict), "%s", verdict_names[result->verdict]);
    page_add(page, STYLE_BOLD, "  %s", result->id);
    page_add(page, STYLE_FAINT, "  %g/%g%s%s", result->score, result->max_score,
             result->device ? "  on " : "", result->device ? result->device : "");
    page_add(page, STYLE_PLAIN, "\n");
    const bool by_case = result->failed_case && result->verdict != VERDICT_BUILD_ERROR;
    if (by_case)
        page_add(page, STYLE_PLAIN, "  In the case \"%s\":\n", result->failed_case);
    for (guint i = 0; i < result->findings->len; i++)
        page_add_finding(page, &g_array_index(result->findings, Finding, i), result->file,
                         result->source);
    const CaseResult *telling = telling_case(result);
    page_add_printed(page, telling ? telling->printed : NULL);
    if (by_case && result->cases->len > 1)
        add_cases(page, result);
    for (guint i = 0; i < result->notes->len; i++)
        page_add_wrapped(page, STYLE_FAINT, "  ", result->notes->pdata[i]);
    if (result->outputs_only)
        page_add_wrapped(page, STYLE_WARNING, "  ", OUTPUTS_ONLY_WARNING);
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
