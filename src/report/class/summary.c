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
static void add_verdict_counts(Page *page, const guint counts[VERDICT_COUNT], guint held)
{
    const char *separator = "  ";
    for (Verdict verdict = 0; verdict < VERDICT_PASS; verdict++) {
        if (counts[verdict] == 0)
            continue;
        page_add(page, STYLE_PLAIN, "%s%u ", separator, counts[verdict]);
        page_add(page, verdict_style(verdict), "%s", verdict_names[verdict]);
        separator = ", ";
    }
    if (held == 0)
        return;
    page_add(page, STYLE_PLAIN, "%s%u ", separator, held);
    page_add(page, STYLE_WARNING, "held");
}

static void add_student_line(Page *page, const Scored *scored)
{
    guint counts[VERDICT_COUNT] = {0}, held = 0;
    for (guint i = 0; i < scored->results->len; i++) {
        const Result *result = scored_result(scored, i);
        held += scored_held(scored, result) != NULL;
        counts[result->verdict] += scored_held(scored, result) == NULL;
    }
    g_autofree char *score = scored->is_complete ? g_strdup_printf(SCORE, scored->score) : NULL;
    add_padded(page, STYLE_PLAIN, submission_label(scored->submission), NAME_WIDTH);
    page_add(page, STYLE_BOLD, "%6s/" SCORE, score ? score : "?", scored->max_score);
    add_verdict_counts(page, counts, held);
    if (scored->submission->late)
        page_add(page, STYLE_WARNING, "  late");
    if (scored->overrides->len > 0)
        page_add(page, STYLE_WARNING, "  overridden");
    page_add(page, STYLE_PLAIN, "\n");
    page_add_adjustment(page, "    ", scored);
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
        add_verdict_counts(page, counts, book->tally->items[i].held);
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
    if (book->terms->layout)
        page_say(page, STYLE_PLAIN, "Read as %s.", book->terms->layout);
    page_add(page, STYLE_BOLD, "%u of %u submission%s scored", tally->scores->len,
             book->terms->count, text_plural(book->terms->count));
    if (tally->scores->len > 0)
        page_add(page, STYLE_PLAIN, ": mean " SCORE ", median " SCORE ", of " SCORE, tally->mean,
                 tally->median, tally->max_score);
    page_add(page, STYLE_FAINT, "  on %s", book->terms->device);
    page_add(page, STYLE_PLAIN, "\n");
}

// One student's exercises that have the same cause share a line.
static void add_notices(Page *page, const char *heading, const GPtrArray *notices,
                        bool has_verdicts)
{
    if (notices->len > 0)
        page_add(page, STYLE_WARNING, "\n%s\n", heading);
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < notices->len; i++) {
        const Notice *notice = notices->pdata[i];
        const Notice *next = i + 1 < notices->len ? notices->pdata[i + 1] : NULL;
        g_string_append_printf(ids, "%s%s", ids->len ? ", " : "", notice->id);
        if (next && g_str_equal(next->name, notice->name) && g_str_equal(next->why, notice->why))
            continue;
        page_add(page, STYLE_PLAIN, "  %s  %s%s%s\n", notice->name, ids->str,
                 has_verdicts ? "  " : "", has_verdicts ? verdict_names[notice->verdict] : "");
        page_add_wrapped(page, STYLE_FAINT, "    ", notice->why);
        g_string_truncate(ids, 0);
    }
}

static void add_names(Page *page, const char *label, const GPtrArray *names, guint most)
{
    g_autoptr(GString) text = g_string_new(label);
    for (guint i = 0; i < MIN(names->len, most); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : ": ", (const char *)names->pdata[i]);
    if (names->len > most)
        g_string_append_printf(text, " and %u more", names->len - most);
    page_add_wrapped(page, STYLE_PLAIN, "  ", names->len ? text->str : "");
}

static char *score_text(double score)
{
    return score < 0 ? g_strdup("no score") : g_strdup_printf(SCORE, score);
}

static void add_changes(Page *page, const Terms *terms)
{
    if (terms->has_new_policy)
        page_add(
            page, STYLE_WARNING,
            "\nThe late policy, an extension or a bonus has changed, and the totals with it.\n");
    if (terms->changes->len + terms->added->len + terms->kept->len + terms->removed->len == 0)
        return;
    page_add(page, STYLE_BOLD, "\nThe last run changed %u score%s.", terms->changes->len,
             text_plural(terms->changes->len));
    page_add(page, STYLE_PLAIN, "\n");
    for (guint i = 0; i < terms->changes->len; i++) {
        const Change *change = terms->changes->pdata[i];
        g_autofree char *before = score_text(change->before), *after = score_text(change->after);
        page_add(page, change->after < change->before ? STYLE_WARNING : STYLE_PLAIN,
                 "  %s  %s  %s -> %s\n", change->name, change->id, before, after);
    }
    add_names(page, "Added", terms->added, G_MAXUINT);
    add_names(page, "Removed", terms->removed, G_MAXUINT);
    add_names(page, "Kept from earlier runs (--remove takes a student out)", terms->kept,
              MOST_NAMED);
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
    for (guint i = 0; i < book->tally->warnings->len; i++)
        page_add_wrapped(&page, STYLE_WARNING, "", book->tally->warnings->pdata[i]);
    page_add_similar(&page, book);
    add_changes(&page, book->terms);
    add_notices(&page, "Overrides to look at (`gpuquiz override --remove` ends one):",
                book->tally->lowered, false);
    add_notices(&page,
                "Held, with no score. Fix the cause and grade again, or use `gpuquiz override`:",
                book->tally->held, false);
    add_notices(&page, "To regrade, once the cause is fixed:", book->tally->regrades, true);
    g_autofree char *caveats = gradebook_caveats(book);
    page_add_wrapped(&page, STYLE_WARNING, "", caveats);
    page_flush_to_log(&page, stream);
}
