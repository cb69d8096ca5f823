// The terminal's report: single submissions in full, and a class as a line for each student.
#include "report/class/gradebook.h"

#include "base/text.h"
#include "report/terminal.h"

enum { NAME_WIDTH = 28, MOST_NAMED = 12 };

static void add_padded(Page *page, Style style, const char *text, glong width)
{
    g_autofree char *line = g_strdelimit(g_strdup(text), "\n\t", ' ');
    page_add(page, style, "%s", line);
    page_add(page, STYLE_PLAIN, "%*s", (int)MAX(width - g_utf8_strlen(line, -1), 0) + 2, "");
}

// "2 race, 1 missing", without the passes.
static void add_verdict_counts(Page *page, const guint counts[VERDICT_COUNT])
{
    const char *separator = "  ";
    for (Verdict verdict = 0; verdict < VERDICT_PASS; verdict++) {
        if (counts[verdict] == 0)
            continue;
        page_add(page, STYLE_PLAIN, "%s%u ", separator, counts[verdict]);
        page_add(page, verdict_style(verdict), "%s", verdict_names[verdict]);
        separator = ", ";
    }
}

static void add_student_line(Page *page, const Scored *scored)
{
    guint counts[VERDICT_COUNT] = {0};
    for (guint i = 0; i < scored->results->len; i++)
        counts[scored_result(scored, i)->verdict]++;
    g_autofree char *score = scored->is_complete ? g_strdup_printf(SCORE, scored->score) : NULL;
    add_padded(page, STYLE_PLAIN, submission_label(scored->submission), NAME_WIDTH);
    page_add(page, STYLE_BOLD, "%6s/" SCORE, score ? score : "?", scored->max_score);
    add_verdict_counts(page, counts);
    if (scored->submission->late)
        page_add(page, STYLE_WARNING, "  late");
    if (scored->overrides->len > 0)
        page_add(page, STYLE_WARNING, "  overridden");
    page_add(page, STYLE_PLAIN, "\n");
    page_add_strays(page, "    ", scored->submission->strays, MOST_NAMED);
}

static void add_exercises(Page *page, const Gradebook *book)
{
    page_add(page, STYLE_PLAIN, "\n");
    guint untouched = 0;
    for (guint i = 0; i < book->terms->items->len; i++) {
        const guint *counts = book->tally->items[i].verdicts;
        untouched += counts[VERDICT_MISSING] == book->terms->count;
        if (counts[VERDICT_MISSING] == book->terms->count)
            continue;
        add_padded(page, STYLE_PLAIN, terms_item(book->terms, i)->id, NAME_WIDTH);
        page_add(page, STYLE_BOLD, "%4u pass", counts[VERDICT_PASS]);
        add_verdict_counts(page, counts);
        page_add(page, STYLE_PLAIN, "\n");
    }
    if (untouched > 0 && book->terms->count > 0)
        page_add(page, STYLE_WARNING,
                 "Nobody handed in %u of the %u exercises; --exercises or --assignment chooses "
                 "which count.\n",
                 untouched, book->terms->items->len);
}

static void add_class_totals(Page *page, const Gradebook *book)
{
    const Tally *tally = book->tally;
    add_exercises(page, book);
    if (book->terms->strays->len > 0)
        page_add(page, STYLE_PLAIN, "\nNot graded:\n");
    page_add_strays(page, "  ", book->terms->strays, G_MAXUINT);
    page_add(page, STYLE_PLAIN, "\n");
    page_add(page, STYLE_BOLD, "%u of %u submission%s scored", tally->scores->len,
             book->terms->count, text_plural(book->terms->count));
    if (tally->scores->len > 0)
        page_add(page, STYLE_PLAIN, ": mean " SCORE ", median " SCORE ", of " SCORE, tally->mean,
                 tally->median, tally->max_score);
    page_add(page, STYLE_FAINT, "  on %s", book->terms->device);
    page_add(page, STYLE_PLAIN, "\n");
}

static void add_regrades(Page *page, const GPtrArray *regrades)
{
    if (regrades->len > 0)
        page_add(page, STYLE_WARNING, "\nTo regrade, once the cause is mended:\n");
    for (guint i = 0; i < regrades->len; i++) {
        const Regrade *regrade = regrades->pdata[i];
        page_add(page, STYLE_PLAIN, "  %s  %s  %s\n", regrade->name, regrade->id,
                 verdict_names[regrade->verdict]);
        page_add_wrapped(page, STYLE_FAINT, "    ", regrade->why);
    }
}

void write_summary(const Gradebook *book, FILE *stream)
{
    g_auto(Page) page = page_for(stream);
    for (guint i = 0; i < book->terms->count; i++) {
        g_autoptr(Scored) scored = gradebook_student(book, i);
        page_add(&page, STYLE_PLAIN, "%s", i > 0 && !book->terms->is_class ? "\n" : "");
        (book->terms->is_class ? add_student_line : page_add_student)(&page, scored);
        for (guint j = 0; j < scored->submission->notes->len; j++)
            page_add_wrapped(&page, STYLE_WARNING, "    ", scored->submission->notes->pdata[j]);
        page_flush_to_log(&page, stream);
    }
    if (book->terms->is_class)
        add_class_totals(&page, book);
    add_regrades(&page, book->tally->regrades);
    g_autofree char *caveats = gradebook_caveats(book);
    page_add_wrapped(&page, STYLE_WARNING, "", caveats);
    page_flush_to_log(&page, stream);
}
