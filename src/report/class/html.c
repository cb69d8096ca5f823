// The class on one page, which needs no other file and runs no script.
#include "report/class/gradebook.h"

#include "base/text.h"
#include "report/class/html_style.h"

#include <math.h>
#include <string.h>

enum { BINS = 11, CHART_PIXELS = 120, MOST_MISTAKES = 15, SOURCE_BYTES = 32768 };

static const char *colour_of(Verdict verdict)
{
    return verdict == VERDICT_PASS        ? "good"
           : verdict == VERDICT_MISSING   ? "faint"
           : verdict_is_unjudged(verdict) ? "warn"
                                          : "bad";
}

static void write_strays(const GPtrArray *strays, FILE *stream)
{
    g_auto(Page) page = page_for(NULL);
    page.width = G_MAXINT;
    page_add_strays(&page, "", strays, G_MAXUINT);
    if (strays->len > 0)
        markup_print(stream, "<h3>Not graded</h3><pre>%s</pre>\n", page.text->str);
}

static void write_notices(const char *heading, const GPtrArray *notices, FILE *stream)
{
    if (notices->len == 0)
        return;
    fprintf(stream, "<div class=\"notice\">%s", heading);
    for (guint i = 0; i < notices->len; i++) {
        const Notice *notice = notices->pdata[i];
        markup_print(stream, "<br><bdi>%s</bdi>, %s: <small>%s</small>\n", notice->name, notice->id,
                     notice->why);
    }
    fputs("</div>\n", stream);
}

static void write_head(const Gradebook *book, FILE *stream)
{
    const Tally *tally = book->tally;
    const char *title = book->terms->title ? book->terms->title : "Class report";
    markup_print(stream,
                 "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                 "<meta http-equiv=\"Content-Security-Policy\" "
                 "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
                 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                 "<title>%s</title>\n",
                 title);
    fprintf(stream, "<style>\n%s</style></head><body>\n", html_style);
    markup_print(stream,
                 "<h1>%s</h1>\n<p>%u submission%s, %u late. Mean <b>" SCORE
                 "</b> and median <b>" SCORE "</b>, out of " SCORE ".</p>\n",
                 title, book->terms->count, text_plural(book->terms->count), tally->late,
                 tally->mean, tally->median, tally->max_score);
    g_autofree char *caveats = gradebook_caveats(book);
    if (*caveats)
        markup_print(stream, "<p class=\"notice\">%s</p>\n", caveats);
    for (guint i = 0; i < tally->warnings->len; i++)
        markup_print(stream, "<p class=\"notice\">%s</p>\n",
                     (const char *)tally->warnings->pdata[i]);
    write_notices("<b>Held.</b> These students have no score yet.", tally->held, stream);
    write_notices("<b>To regrade.</b> These students have no score yet.", tally->regrades, stream);
    write_notices("<b>Overrides that lower a score.</b>", tally->lowered, stream);
}

// A bar for each tenth of the points, and one for all of them.
static void write_distribution(const Tally *tally, FILE *stream)
{
    guint counts[BINS] = {0}, tallest = 1;
    for (guint i = 0; i < tally->scores->len; i++) {
        const double share =
            tally->max_score > 0 ? g_array_index(tally->scores, double, i) / tally->max_score : 1;
        const guint bin = MIN((guint)(share * (BINS - 1) + 1e-9), BINS - 1);
        counts[bin]++;
        tallest = MAX(tallest, counts[bin]);
    }
    fputs("<h2>Scores <small>students, by share of the points</small></h2>\n<div class=\"chart\">",
          stream);
    for (guint bin = 0; bin < BINS; bin++) {
        fprintf(stream, "<div>%u<i style=\"height:%upx\"></i><span class=\"faint\">%u", counts[bin],
                counts[bin] * CHART_PIXELS / tallest, bin * 10);
        if (bin < BINS - 1)
            fprintf(stream, "&ndash;%u", bin * 10 + 9);
        fputs("%</span></div>\n", stream);
    }
    fputs("</div>\n", stream);
}

static void write_exercise(const Item *item, const ItemTally *tally, guint students, FILE *stream)
{
    const guint rate = (guint)lround(100.0 * tally->verdicts[VERDICT_PASS] / students);
    markup_print(stream,
                 "<tr><td>%s <small>%s</small></td><td class=\"tight\"><span class=\"rate\">"
                 "<i style=\"width:%u%%\"></i></span>%u%%</td><td class=\"tight\">" SCORE "/" SCORE
                 "</td><td>",
                 item->id, item->title, rate, rate, score_round(tally->score_sum / students),
                 item->points);
    const char *separator = "";
    for (Verdict verdict = 0; verdict < VERDICT_PASS; verdict++) {
        if (tally->verdicts[verdict] == 0)
            continue;
        markup_print(stream, "%s<span class=\"tight\">%u <span class=\"%s\">%s</span></span>",
                     separator, tally->verdicts[verdict], colour_of(verdict),
                     verdict_names[verdict]);
        separator = ", ";
    }
    if (tally->held)
        markup_print(stream, "%s<span class=\"tight\">%u <span class=\"warn\">held</span></span>",
                     separator, tally->held);
    fputs("</td></tr>\n", stream);
}

static void write_exercises(const Gradebook *book, FILE *stream)
{
    fputs("<h2>Exercises</h2>\n<table><tr><th>Exercise</th><th>Pass rate</th><th>Mean</th>"
          "<th>The others</th></tr>\n",
          stream);
    for (guint i = 0; i < book->terms->items->len; i++)
        write_exercise(terms_item(book->terms, i), &book->tally->items[i],
                       MAX(book->terms->count, 1), stream);
    fputs("</table>\n", stream);
}

static void write_mistakes(const Gradebook *book, FILE *stream)
{
    const GPtrArray *mistakes = book->tally->mistakes;
    if (mistakes->len == 0)
        return;
    fputs("<h2>Commonest mistakes</h2>\n<table><tr><th>Students</th><th>Exercise</th>"
          "<th>Verdict</th><th>For example</th></tr>\n",
          stream);
    for (guint i = 0; i < MIN(mistakes->len, MOST_MISTAKES); i++) {
        const Mistake *mistake = mistakes->pdata[i];
        markup_print(stream,
                     "<tr><td>%u</td><td class=\"tight\">%s</td><td class=\"tight bad\">%s</td>"
                     "<td>%s</td></tr>\n",
                     mistake->count, terms_item(book->terms, mistake->item)->id,
                     verdict_names[mistake->verdict], mistake->example);
    }
    fputs("</table>\n", stream);
}

static bool is_blamed(gconstpointer data, guint line)
{
    const Result *result = data;
    for (guint i = 0; i < result->findings->len; i++) {
        const Finding *finding = &g_array_index(result->findings, Finding, i);
        if (finding->line == line || finding->other_line == line)
            return true;
    }
    return false;
}

void write_html_source(const char *source, bool (*is_marked)(gconstpointer data, guint line),
                       gconstpointer data, FILE *stream)
{
    g_autofree char *shown = g_strndup(source, MIN(strlen(source), SOURCE_BYTES));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(shown), "\n", -1);
    fputs("<pre class=\"source\">", stream);
    for (guint i = 0; lines[i]; i++) {
        const char *element = is_marked(data, i + 1) ? "mark" : "span";
        markup_print(stream, "<%s>%s</%s>", element, lines[i], element);
    }
    if (strlen(source) > SOURCE_BYTES)
        fputs("<small>[cut at 32 KiB]</small>", stream);
    fputs("</pre>", stream);
}

static void write_picture(OutputPicture *picture, FILE *stream)
{
    markup_print(stream,
                 "<p><code>%s</code> in &ldquo;%s&rdquo;, %u &times; %u. "
                 "<small>%s</small></p>\n<div class=\"panels\">",
                 picture->buffer, picture->case_name, picture->width, picture->height,
                 output_picture_thumbnail(picture, PANEL_DIFFERENCE) ? PICTURE_LEGEND : "");
    for (Panel panel = 0; panel < PANEL_COUNT && output_picture_thumbnail(picture, panel); panel++)
        markup_print(stream,
                     "<figure><img alt=\"\" "
                     "src=\"data:image/png;base64,%s\"><figcaption>%s</figcaption></figure>\n",
                     output_picture_thumbnail(picture, panel),
                     panel == PANEL_YOURS ? "submitted" : panel_names[panel]);
    fputs("</div>\n", stream);
}

static void write_result(const Scored *scored, const Result *result, FILE *stream)
{
    g_autofree char *text = result_as_text(scored, result);
    const char *details = strchr(text, '\n'); // its first line is the heading
    markup_print(stream,
                 "<h3><span class=\"%s\">%s</span> %s <small>" SCORE "/" SCORE
                 " &nbsp; %s</small></h3>\n<div class=\"pair\">",
                 colour_of(result->verdict), scored_outcome(scored, result), result->id,
                 result->score, result->max_score, result->file ? result->file : "");
    if (result->source)
        write_html_source(result->source, is_blamed, result, stream);
    if (result->given)
        markup_print(stream, "<pre>Answer: %s</pre>", result->given);
    if (details)
        markup_print(stream, "<pre>%s</pre>", details + 1);
    fputs("</div>\n", stream);
    write_html_profile(result, stream);
    for (guint i = 0; i < result->pictures->len; i++)
        write_picture(result->pictures->pdata[i], stream);
}

static void write_student(const Scored *scored, FILE *stream)
{
    const Submission *submission = scored->submission;
    markup_print(stream, "<details><summary><bdi>%s <small>%s</small></bdi> <b>", submission->name,
                 submission->id ? submission->id : "");
    if (scored->is_complete)
        fprintf(stream, SCORE, scored->score);
    fprintf(stream, "%s/" SCORE "</b> ", scored->is_complete ? "" : "?", scored->max_score);
    for (guint i = 0; i < scored->results->len; i++) {
        const Result *result = scored_result(scored, i);
        markup_print(stream, "<i class=\"%s\" title=\"%s: %s\"></i>", colour_of(result->verdict),
                     result->id, scored_outcome(scored, result));
    }
    fprintf(stream, " <span class=\"warn\">%s%s%s</span></summary>\n",
            submission->late ? "late &nbsp;" : "",
            scored->overrides->len ? "overridden &nbsp;" : "",
            submission->strays->len + submission->notes->len ? "check files" : "");
    if (scored->adjustment.text)
        markup_print(stream, "<p class=\"notice\">%s</p>\n", scored->adjustment.text);
    for (guint i = 0; i < submission->notes->len; i++)
        markup_print(stream, "<p class=\"notice\">%s</p>\n",
                     (const char *)submission->notes->pdata[i]);
    write_strays(submission->strays, stream);
    for (guint i = 0; i < scored->results->len; i++)
        write_result(scored, scored_result(scored, i), stream);
    fputs("</details>\n", stream);
}

void write_html(const Gradebook *book, FILE *stream)
{
    const Terms *terms = book->terms;
    write_head(book, stream);
    write_distribution(book->tally, stream);
    write_exercises(book, stream);
    write_html_tiers(book, stream);
    write_mistakes(book, stream);
    write_html_similar(book, stream);
    fputs(
        "<h2>Students <small>a square for each exercise; open one for its findings</small></h2>\n",
        stream);
    for (guint i = 0; i < terms->count; i++) {
        g_autoptr(Scored) scored = gradebook_student(book, i);
        write_student(scored, stream);
    }
    write_strays(terms->strays, stream);
    markup_print(
        stream,
        "<footer>Graded %s by gpuquiz %s on %s, %s%s%s. Bank %s.</footer>\n</body></html>\n",
        terms->date, terms->version, terms->device, terms->driver,
        terms->inspector ? ", with " : "", terms->inspector ? terms->inspector : "",
        terms->bank_digest);
}
