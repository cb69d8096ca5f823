// GitHub Actions: annotations on the lines at fault, and the step's summary in Markdown.
#include "report/class/gradebook.h"

#include "base/paths.h"
#include "base/text.h"

#include <string.h>

// GitHub shows ten errors for a step, and refuses a summary of more than 1 MiB.
enum { MOST_ANNOTATIONS = 10, MOST_SUMMARY_ROWS = 2000, MOST_NOTICES = 100, LONGEST_CELL = 80 };

static void put_escaped(FILE *stream, const char *text, const char *special)
{
    g_autofree char *printable = text_printable(text);
    for (const char *at = printable; *at; at++) {
        if (strchr(special, *at))
            fprintf(stream, "%%%02X", (unsigned)*at);
        else
            fputc(*at, stream);
    }
}

static void annotate(FILE *stream, const char *level, const char *file, guint line,
                     const char *title, const char *message)
{
    fprintf(stream, "::%s ", level);
    if (file) {
        fputs("file=", stream);
        put_escaped(stream, file, "%\n:,");
        fprintf(stream, ",line=%u,", MAX(line, 1));
    }
    fputs("title=", stream);
    put_escaped(stream, title, "%\n:,");
    fputs("::", stream);
    put_escaped(stream, message, "%\n");
    fputc('\n', stream);
}

// GitHub wants a path from the top of the repository.
static char *repository_path(const Submission *submission, const char *file)
{
    if (!file || !submission->folder)
        return NULL;
    g_autofree char *path = g_canonicalize_filename(file, submission->folder);
    const char *workspace = g_getenv("GITHUB_WORKSPACE");
    char *below = path_below(path, workspace ? workspace : ".");
    return below ? below : g_strdup(file);
}

static void annotate_result(FILE *stream, const Scored *scored, const Result *result)
{
    const Finding *finding =
        result->findings->len ? &g_array_index(result->findings, Finding, 0) : NULL;
    g_autofree char *file = repository_path(scored->submission, result->file);
    g_autofree char *title = g_strdup_printf("%s: %s in %s", submission_label(scored->submission),
                                             scored_outcome(scored, result), result->id);
    g_autofree char *message =
        finding ? g_strjoin("\n", finding->message, *finding->advice ? finding->advice : NULL, NULL)
                : g_strdup(scored_outcome(scored, result));
    annotate(stream, "error", file, finding ? finding->line : 0, title, message);
}

void write_annotations(const Gradebook *book, FILE *stream)
{
    g_autofree char *caveats = gradebook_caveats(book);
    if (*caveats)
        annotate(stream, "warning", NULL, 0, "gpuquiz", caveats);
    guint written = 0;
    for (guint i = 0; i < book->terms->count && written < MOST_ANNOTATIONS; i++) {
        g_autoptr(Scored) scored = gradebook_student(book, i);
        for (guint j = 0; j < scored->results->len && written < MOST_ANNOTATIONS; j++) {
            const Result *result = scored_result(scored, j);
            // In a class, wrong work is no error of the job's.
            const bool fails = !scored_is_full(scored, result) && !book->terms->is_class &&
                               (result->file || result->verdict != VERDICT_MISSING);
            if (!fails && !scored_is_pending(scored, result))
                continue;
            annotate_result(stream, scored, result);
            written++;
        }
    }
}

// Every sign of ASCII that Markdown could act on is escaped.
static void put_markdown(FILE *stream, const char *text)
{
    g_autofree char *printable = text_printable(text);
    g_autofree char *cut =
        g_utf8_substring(printable, 0, MIN(g_utf8_strlen(printable, -1), LONGEST_CELL));
    for (const char *at = g_strdelimit(cut, "\n\t", ' '); *at; at++) {
        if (strchr("<>&", *at))
            fprintf(stream, "&#%d;", *at);
        else
            fprintf(stream, "%s%c", g_ascii_ispunct(*at) && !strchr("/-,", *at) ? "\\" : "", *at);
    }
}

static guint put_results(FILE *stream, const Scored *scored)
{
    fputs("\n### ", stream);
    put_markdown(stream, submission_label(scored->submission));
    fprintf(stream,
            ": " SCORE "/" SCORE "%s\n\n| exercise | verdict | score |\n| --- | --- | --- |\n",
            scored->score, scored->max_score, scored->is_complete ? "" : " so far");
    for (guint i = 0; i < scored->results->len; i++) {
        const Result *result = scored_result(scored, i);
        fputs("| ", stream);
        put_markdown(stream, result->id);
        fprintf(stream, " | %s | " SCORE "/" SCORE " |\n", scored_outcome(scored, result),
                result->score, result->max_score);
    }
    if (scored->adjustment.text) {
        fputc('\n', stream);
        put_markdown(stream, scored->adjustment.text);
        fputc('\n', stream);
    }
    const GPtrArray *strays = scored->submission->strays;
    for (guint i = 0; i < strays->len; i++) {
        fputs(i ? "- " : "\nNot graded:\n\n- ", stream);
        put_markdown(stream, ((const Stray *)strays->pdata[i])->file);
        fputs(": ", stream);
        put_markdown(stream, ((const Stray *)strays->pdata[i])->why);
        fputc('\n', stream);
    }
    return scored->results->len + strays->len;
}

static guint put_total(FILE *stream, const Scored *scored)
{
    fputs("| ", stream);
    put_markdown(stream, submission_label(scored->submission));
    fprintf(stream, " | " SCORE "/" SCORE "%s |\n", scored->score, scored->max_score,
            scored->is_complete ? "" : " so far");
    return 1;
}

static void put_notices(FILE *stream, const char *heading, const GPtrArray *notices)
{
    for (guint i = 0; i < MIN(notices->len, MOST_NOTICES); i++) {
        const Notice *notice = notices->pdata[i];
        const char *const parts[] = {notice->name, notice->id, notice->why};
        if (i == 0)
            fprintf(stream, "\n**%s** (%u)\n\n", heading, notices->len);
        for (size_t j = 0; j < G_N_ELEMENTS(parts); j++) {
            fputs(j ? ", " : "- ", stream);
            put_markdown(stream, parts[j]);
        }
        fputc('\n', stream);
    }
}

void write_step_summary(const Gradebook *book, FILE *stream)
{
    g_autofree char *caveats = gradebook_caveats(book);
    fputs("## ", stream);
    put_markdown(stream, book->terms->title ? book->terms->title : "gpuquiz");
    fputc('\n', stream);
    if (*caveats)
        fprintf(stream, "\n**%s**\n", caveats);
    put_notices(stream, "Held", book->tally->held);
    put_notices(stream, "To regrade", book->tally->regrades);
    if (book->terms->is_class)
        fputs("\n| student | score |\n| --- | --- |\n", stream);
    guint shown = 0;
    for (guint rows = 0; shown < book->terms->count && rows < MOST_SUMMARY_ROWS; shown++) {
        g_autoptr(Scored) scored = gradebook_student(book, shown);
        rows += (book->terms->is_class ? put_total : put_results)(stream, scored);
    }
    if (shown < book->terms->count)
        fprintf(stream, "\n%u more do not fit here.\n", book->terms->count - shown);
}
