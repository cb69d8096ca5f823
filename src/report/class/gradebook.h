// A finished grading, and the reports that are written from it, a file for each format. Each reads
// one student at a time from the record. docs/grading.md describes them.
#pragma once

#include "grade/tally.h"
#include "report/class/output.h"
#include "report/page.h"

typedef struct {
    Record *record;
    const Terms *terms;
    const Tally *tally;
    const Sheet *sheet; // or NULL
    const Roster *roster;
    Output *output;
    const GArray *similar; // see similar_find
} Gradebook;

#define GRADEBOOK_HEADINGS "name,id,late,score,max_score"

typedef void (*ReportWriter)(const Gradebook *book, FILE *stream);

void write_summary(const Gradebook *book, FILE *stream);
void write_json(const Gradebook *book, FILE *stream);
void write_csv(const Gradebook *book, FILE *stream);
void write_html(const Gradebook *book, FILE *stream);
void write_junit(const Gradebook *book, FILE *stream);
// For one submission.
void write_gradescope(const Gradebook *book, FILE *stream);
void write_annotations(const Gradebook *book, FILE *stream);
void write_step_summary(const Gradebook *book, FILE *stream);
bool write_feedback(const Gradebook *book, const char *folder, GError **error);
// sheet.c: the text for each row's cell, or NULL to leave it. Adds to `notices` what the instructor
// should know, and says whether each student has a row of their own. Fails when none has.
GPtrArray *sheet_scores(const Gradebook *book, Page *notices, bool *is_whole, GError **error);

// What the formats share.

Scored *gradebook_student(const Gradebook *book, guint position);
// What every report must say about how this grading was done: sentences, or "" when nothing.
char *gradebook_caveats(const Gradebook *book);
// Why it has its verdict or is held.
void page_add_scored(Page *page, const Scored *scored, const Result *result);
// The same as plain text.
char *result_as_text(const Scored *scored, const Result *result);
// Like fprintf with %u, SCORE and %s, but every %s is escaped for XML and HTML.
void markup_print(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Flushes the page so that no line of it is a command to a CI runner.
void page_flush_to_log(Page *page, FILE *stream);

// html.c: numbered lines, some of them marked.
void write_html_source(const char *source, bool (*is_marked)(gconstpointer data, guint line),
                       gconstpointer data, FILE *stream);

// html_tiers.c: a table of the class for each tiered lab, and one kernel's counts by line.
void write_html_tiers(const Gradebook *book, FILE *stream);
void write_html_profile(const Result *result, FILE *stream);

// similar.c: the pairs of similar kernels.
void json_add_similar(cJSON *object, const Gradebook *book);
void page_add_similar(Page *page, const Gradebook *book);
void write_html_similar(const Gradebook *book, FILE *stream);

// feedback.c: all that a student may read about their own work.
void page_add_student(Page *page, const Scored *scored);
// feedback.c: the late penalty and the bonus, if there are any.
void page_add_adjustment(Page *page, const char *prefix, const Scored *scored);
// feedback.c: Strays, with those of one reason together. At most `most` are named for each reason.
void page_add_strays(Page *page, const char *prefix, const GPtrArray *strays, guint most);
