// The plain gradebook: a row for each student, and a column for each exercise.
#include "report/class/gradebook.h"

#include "base/text.h"
#include "report/lab.h"

#include <csv.h>
#include <string.h>

static bool looks_like_formula(const char *text)
{
    text += strspn(text, " \t\n");
    const bool is_number = *text == '-' && strspn(text + 1, "0123456789.,") == strlen(text + 1);
    return *text && strchr("=+-@", *text) && !is_number;
}

// No spreadsheet takes it for a formula.
static void put_cell(FILE *stream, const char *text)
{
    g_autofree char *printable = text_printable(text);
    g_autofree char *cell = g_strconcat(looks_like_formula(printable) ? "'" : "", printable, NULL);
    if (strpbrk(cell, "\"\n\t;,"))
        csv_fwrite(stream, cell, strlen(cell));
    else
        fputs(cell, stream);
}

static void put_text(FILE *stream, const char *text)
{
    fputc(',', stream);
    put_cell(stream, text ? text : "");
}

static void put_score(FILE *stream, double score, bool is_known)
{
    fputc(',', stream);
    if (is_known)
        fprintf(stream, SCORE, score);
}

// What may lie behind a low score, for whoever reads nothing but the gradebook.
static void add_doubts(GString *notes, const Submission *submission)
{
    for (guint i = 0; i < submission->pieces->len; i++) {
        const Piece *piece = submission->pieces->pdata[i];
        if (piece->unread && !strstr(notes->str, piece->unread))
            g_string_append_printf(notes, " Not read: %s%s", piece->unread,
                                   g_str_has_suffix(piece->unread, ".") ? "" : ".");
    }
    for (guint i = 0; i < submission->notes->len; i++)
        g_string_append_printf(notes, " %s", (const char *)submission->notes->pdata[i]);
}

// What the work earns in each tier, whatever an override makes of the sum.
static void put_tiers(FILE *stream, const Scored *scored, GString *notes)
{
    for (guint i = 0; i < scored->results->len; i++) {
        const Result *result = scored_result(scored, i);
        const GPtrArray *names = terms_item(scored->terms, i)->tiers;
        const bool is_judged = !verdict_is_unjudged(result->verdict) || result_awaits_tier(result);
        for (guint j = 0; j < names->len; j++) {
            const TierResult *tier = tiers_named(result->tiers, names->pdata[j]);
            const bool is_unmeasured = tier && tier->state == TIER_UNMEASURED;
            put_score(stream, tier ? tier_score(result, tier) : 0, is_judged && !is_unmeasured);
            if (is_judged && is_unmeasured)
                g_string_append_printf(notes, " Not measured: %s in %s.", tier->name, result->id);
        }
    }
}

static void put_student(FILE *stream, const Scored *scored, const char *caveats)
{
    g_autoptr(GString) notes = g_string_new(caveats);
    put_cell(stream, scored->submission->name);
    put_text(stream, scored->submission->id);
    put_text(stream, scored->submission->late ? "yes" : "");
    put_score(stream, scored->score, scored->is_complete);
    put_score(stream, scored->max_score, true);
    for (guint i = 0; i < scored->results->len; i++) {
        const Result *result = scored_result(scored, i);
        const Override *override = overrides_find(scored->overrides, result->id);
        const bool awaits = scored_is_pending(scored, result);
        put_score(stream, result->score, !awaits);
        const char *held = awaits ? scored_held(scored, result) : NULL;
        if (held && !strstr(notes->str, held))
            g_string_append_printf(notes, " Held: %s%s", held,
                                   g_str_has_suffix(held, ".") ? "" : ".");
        if (awaits && !held)
            g_string_append_printf(notes, " Regrade %s: %s.", result->id,
                                   verdict_names[result->verdict]);
        if (override)
            g_string_append_printf(notes, " Override of %s: %s", result->id, override->reason);
        if (scored_is_lowered(scored, i))
            g_string_append_printf(notes, " (The work earns " SCORE ".)", scored->earned[i]);
    }
    put_tiers(stream, scored, notes);
    if (scored->adjustment.text)
        g_string_append_printf(notes, " %s", scored->adjustment.text);
    add_doubts(notes, scored->submission);
    put_text(stream, g_strchug(notes->str));
    fputc('\n', stream);
}

void write_csv(const Gradebook *book, FILE *stream)
{
    g_autofree char *caveats = gradebook_caveats(book);
    fputs(GRADEBOOK_HEADINGS, stream);
    for (guint i = 0; i < book->terms->items->len; i++)
        put_text(stream, terms_item(book->terms, i)->id);
    for (guint i = 0; i < book->terms->items->len; i++) {
        const Item *item = terms_item(book->terms, i);
        for (guint j = 0; j < item->tiers->len; j++) {
            g_autofree char *heading = g_strconcat(item->id, ": ", item->tiers->pdata[j], NULL);
            put_text(stream, heading);
        }
    }
    fputs(",notes\n", stream);
    for (guint i = 0; i < book->terms->count; i++) {
        g_autoptr(Scored) scored = gradebook_student(book, i);
        put_student(stream, scored, caveats);
    }
}
