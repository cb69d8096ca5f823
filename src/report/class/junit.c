// JUnit XML: a suite for each submission, and a test for each exercise.
#include "report/class/gradebook.h"

static const char *element_for(const Scored *scored, const Result *result)
{
    return scored_is_pending(scored, result) ? "error"
           : scored_is_full(scored, result)  ? NULL
                                             : "failure";
}

static void write_test(const Scored *scored, const Result *result, const char *caveats,
                       FILE *stream)
{
    const char *element = element_for(scored, result), *verdict = scored_outcome(scored, result);
    g_autofree char *text = result_as_text(scored, result);
    markup_print(stream, "    <testcase classname=\"%s\" name=\"%s\" time=\"0\"",
                 submission_label(scored->submission), result->id);
    if (result->file)
        markup_print(stream, " file=\"%s\"", result->file);
    fputs(">\n", stream);
    if (element)
        markup_print(stream, "      <%s type=\"%s\" message=\"%s\">%s</%s>\n", element, verdict,
                     verdict, text, element);
    // A pass has no failure in which to tell of its tiers.
    const bool shows_tiers = !element && result->tiers->len > 0;
    markup_print(stream,
                 "      <system-out>Score: " SCORE "/" SCORE "%s%s%s%s</system-out>\n"
                 "    </testcase>\n",
                 result->score, result->max_score, shows_tiers ? "\n" : "", shows_tiers ? text : "",
                 *caveats ? "\n" : "", caveats);
}

static void write_suite(const Scored *scored, const char *caveats, FILE *stream)
{
    guint failures = 0, errors = 0;
    for (guint i = 0; i < scored->results->len; i++) {
        const char *element = element_for(scored, scored_result(scored, i));
        failures += g_strcmp0(element, "failure") == 0;
        errors += g_strcmp0(element, "error") == 0;
    }
    markup_print(stream, "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"%u\">\n",
                 submission_label(scored->submission), scored->results->len, failures, errors);
    for (guint i = 0; i < scored->results->len; i++)
        write_test(scored, scored_result(scored, i), caveats, stream);
    g_auto(Page) notes = page_for(NULL);
    if (scored->adjustment.text && !scored->adjustment.held)
        page_add(&notes, STYLE_PLAIN, "In all: " SCORE "/" SCORE "\n", scored->score,
                 scored->max_score);
    page_add_adjustment(&notes, "", scored);
    if (scored->submission->strays->len > 0)
        page_add(&notes, STYLE_PLAIN, "Not graded:\n");
    page_add_strays(&notes, "", scored->submission->strays, G_MAXUINT);
    if (notes.text->len > 0)
        markup_print(stream, "    <system-out>%s</system-out>\n", notes.text->str);
    fputs("  </testsuite>\n", stream);
}

void write_junit(const Gradebook *book, FILE *stream)
{
    g_autofree char *caveats = gradebook_caveats(book);
    markup_print(stream, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"%s\">\n",
                 book->terms->title ? book->terms->title : "gpuquiz");
    for (guint i = 0; i < book->terms->count; i++) {
        g_autoptr(Scored) scored = gradebook_student(book, i);
        write_suite(scored, caveats, stream);
    }
    fputs("</testsuites>\n", stream);
}
