// The parts of class.html that a tiered lab adds: who met which tier, and each kernel's profile.
#include "report/class/gradebook.h"

#include "base/text.h"

static void write_tier_cell(const TierResult *tier, FILE *stream)
{
    static const char *const colours[] = {"faint", "bad", "warn", "good"};
    if (!tier) {
        fputs("<td></td>", stream);
        return;
    }
    markup_print(stream, "<td><span class=\"%s\">%s</span> <small>", colours[tier->state],
                 tier_state_names[tier->state]);
    for (guint i = 0; i < tier->measures->len; i++) {
        const Measure *measure = &g_array_index(tier->measures, Measure, i);
        g_autofree char *label = count_label(measure->kind);
        fprintf(stream, "<br>%lu %s", measure->count, label);
    }
    if (tier->time > 0)
        fprintf(stream, "<br>%.2f times the reference's time", tier->time);
    fputs("</small></td>", stream);
}

static void write_lab(const Gradebook *book, guint index, FILE *stream)
{
    const Item *item = terms_item(book->terms, index);
    markup_print(stream, "<h2>Tiers <small>%s</small></h2>\n<table><tr><th>Student</th>", item->id);
    for (guint i = 0; i < item->tiers->len; i++)
        markup_print(stream, "<th>%s</th>", (const char *)item->tiers->pdata[i]);
    fputs("</tr>\n", stream);
    for (guint student = 0; student < book->terms->count; student++) {
        g_autoptr(Scored) scored = gradebook_student(book, student);
        markup_print(stream, "<tr><td><bdi>%s</bdi></td>", submission_label(scored->submission));
        for (guint i = 0; i < item->tiers->len; i++)
            write_tier_cell(tiers_named(scored_result(scored, index)->tiers, item->tiers->pdata[i]),
                            stream);
        fputs("</tr>\n", stream);
    }
    fputs("</table>\n", stream);
}

void write_html_tiers(const Gradebook *book, FILE *stream)
{
    for (guint i = 0; i < book->terms->items->len; i++)
        if (terms_item(book->terms, i)->tiers->len > 0)
            write_lab(book, i, stream);
}

// A bit for each count that is not 0.
static guint counts_used(const LineCounts *line)
{
    guint used = 0;
    for (CountKind kind = FIRST_WARP_COUNT; kind < COUNT_KINDS; kind++)
        used |= line->counts[kind] ? 1U << kind : 0;
    return used;
}

static void write_line(const Result *result, const LineCounts *line, guint columns, FILE *stream)
{
    g_autofree char *text = result->source ? text_line(result->source, line->line) : NULL;
    markup_print(stream, "<tr><td class=\"tight\">%u</td><td><code>%s</code></td>", line->line,
                 text ? text : "");
    for (CountKind kind = FIRST_WARP_COUNT; kind < COUNT_KINDS; kind++)
        if (columns >> kind & 1)
            fprintf(stream, "<td class=\"tight\">%.0lu</td>", line->counts[kind]);
    fputs("</tr>\n", stream);
}

void write_html_profile(const Result *result, FILE *stream)
{
    guint columns = 0;
    for (guint i = 0; i < result->profile->len; i++)
        columns |= counts_used(&g_array_index(result->profile, LineCounts, i));
    if (!columns)
        return;
    markup_print(stream, "<table class=\"profile\"><tr><th colspan=\"2\">Profile in \"%s\"</th>",
                 result->profiled_case ? result->profiled_case : "");
    for (CountKind kind = FIRST_WARP_COUNT; kind < COUNT_KINDS; kind++) {
        g_autofree char *label = count_label(kind);
        if (columns >> kind & 1)
            fprintf(stream, "<th>%s</th>", label);
    }
    fputs("</tr>\n", stream);
    for (guint i = 0; i < result->profile->len; i++)
        if (counts_used(&g_array_index(result->profile, LineCounts, i)))
            write_line(result, &g_array_index(result->profile, LineCounts, i), columns, stream);
    fputs("</table>\n", stream);
}
