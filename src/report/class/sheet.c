// Puts each score in its student's row of a sheet, and says what it left out or replaced.
#include "report/class/gradebook.h"

#include "base/text.h"

#include <string.h>

// What course systems put in a cell that awaits a grade.
#define AWAITS_GRADE "^(-|needs grading.*|in progress|not graded|ready to post)?$"

typedef struct {
    const Gradebook *book;
    Page *notices;
    // For each row: the score to write, and the handle of the submission that it is from.
    GPtrArray *numbers, *handles;
    guint placed, filled; // submissions that have a row, and rows that hold their score
    gboolean is_anonymous, has_rivals;
} Filling;

static bool is_scaled(const Gradebook *book)
{
    const double own = book->tally->max_score, wanted = book->sheet->maximum;
    return wanted > 0 && own > 0 && wanted != own;
}

static double grade_of(const Gradebook *book, const Scored *scored)
{
    return is_scaled(book) ? score_round(scored->score / scored->max_score * book->sheet->maximum)
                           : scored->score;
}

static void fill_row(Filling *filling, guint row, const Scored *scored)
{
    const Sheet *sheet = filling->book->sheet;
    const char *handle = scored->submission->handle, *rival = filling->handles->pdata[row];
    if (rival) {
        page_add(filling->notices, STYLE_WARNING,
                 "%s and %s fit one row of the sheet; it is left as it was.\n", rival, handle);
        g_clear_pointer(&filling->numbers->pdata[row], g_free);
        filling->has_rivals = true;
        return;
    }
    filling->handles->pdata[row] = g_strdup(handle);
    const char *old = sheet_cell(sheet, row, sheet->grade_column);
    double grade = grade_of(filling->book, scored);
    if (sheet->kind == SHEET_MOODLE && sheet->maximum > 0 && grade > sheet->maximum) {
        page_add(filling->notices, STYLE_WARNING,
                 "%s scored " SCORE " with a bonus. Moodle's maximum is " SCORE
                 ", so the sheet has that.\n",
                 handle, grade, sheet->maximum);
        grade = sheet->maximum;
    }
    double number = 0;
    const bool has_number = sheet_number(sheet, row, sheet->grade_column, &number);
    const bool is_free = sheet_cell_matches(sheet, row, sheet->grade_column, AWAITS_GRADE);
    filling->filled += scored->is_complete && (is_free || has_number);
    if (!scored->is_complete) {
        page_add(filling->notices, STYLE_WARNING, "%s has no score yet, so the cell stays %s.\n",
                 handle, *old ? old : "empty");
    } else if (!is_free && !has_number) {
        page_add(filling->notices, STYLE_WARNING,
                 "The sheet says \"%s\" for %s, who scored " SCORE ". That is kept%s.\n", old,
                 handle, grade, g_ascii_strncasecmp(old, "EX", 2) ? "" : ", as an excuse");
    } else if (is_free || number != grade) {
        if (has_number)
            page_add(filling->notices, STYLE_WARNING,
                     "The sheet had %s for %s, and now has " SCORE ".\n", old, handle, grade);
        filling->numbers->pdata[row] =
            g_strdelimit(g_strdup_printf(SCORE, grade), ".", sheet->has_decimal_comma ? ',' : '.');
    }
}

static void fill_student(Filling *filling, const Scored *scored)
{
    const Submission *submission = scored->submission;
    const GArray *rows = roster_rows(filling->book->roster, submission);
    for (guint i = 0; rows && i < rows->len; i++)
        fill_row(filling, g_array_index(rows, guint, i), scored);
    filling->placed += rows != NULL;
    if (rows)
        return;
    filling->is_anonymous |=
        g_regex_match_simple("^anon(ymous)?($|[_ ])", submission->name, G_REGEX_CASELESS, 0);
    page_add(filling->notices, STYLE_WARNING, "The sheet has no one row for %s",
             submission->handle);
    if (scored->is_complete)
        page_add(filling->notices, STYLE_WARNING, ", who scored " SCORE,
                 grade_of(filling->book, scored));
    page_add(filling->notices, STYLE_WARNING, ".\n");
}

static bool fail_without_rows(const Filling *filling, GError **error)
{
    const char *layout = filling->book->terms->layout;
    if (filling->is_anonymous || (layout && strstr(layout, "anonymous")))
        return fail(error, FAILURE_USAGE,
                    "the sheet cannot be filled in, because the download is anonymous: its files "
                    "name no student. Turn anonymous grading off and download the class again, or "
                    "enter the scores by their anonymous ids");
    return fail(error, FAILURE_USAGE,
                "no student of this grading has a row in the sheet; it needs a column of the "
                "names, logins or ids that the submissions have");
}

static void say_what_was_done(const Filling *filling)
{
    const Gradebook *book = filling->book;
    page_add(filling->notices, STYLE_PLAIN,
             "Filled in \"%s\" for %u student%s, with scores out of " SCORE,
             sheet_cell(book->sheet, book->sheet->header, book->sheet->grade_column),
             filling->filled, text_plural(filling->filled), book->tally->max_score);
    if (is_scaled(book))
        page_add(filling->notices, STYLE_PLAIN, " scaled to its maximum of " SCORE,
                 book->sheet->maximum);
    page_add(filling->notices, STYLE_PLAIN, ".\n");
    g_autofree char *caveats = gradebook_caveats(book);
    if (*caveats)
        page_add(filling->notices, STYLE_WARNING, "The sheet has no place to say this. %s\n",
                 caveats);
}

GPtrArray *sheet_scores(const Gradebook *book, Page *notices, bool *is_whole, GError **error)
{
    g_autoptr(GPtrArray) numbers = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) handles = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(numbers, (gint)book->sheet->file->rows->len);
    g_ptr_array_set_size(handles, (gint)numbers->len);
    Filling filling = {book, notices, numbers, handles};
    for (guint i = 0; i < book->terms->count; i++) {
        g_autoptr(Scored) scored = gradebook_student(book, i);
        fill_student(&filling, scored);
    }
    if (filling.placed == 0 && book->terms->count > 0) {
        fail_without_rows(&filling, error);
        return NULL;
    }
    say_what_was_done(&filling);
    *is_whole = filling.placed == book->terms->count && !filling.has_rivals;
    if (!*is_whole)
        page_add(notices, STYLE_WARNING,
                 "The sheet lacks some scores. Give one with a row for each student, or take a "
                 "student out with --remove.\n");
    return g_steal_pointer(&numbers);
}
