// A grade sheet from a course system or a spreadsheet: whose it is, which column takes the scores,
// and how it writes numbers. Blackboard's and D2L's are plain sheets with a maximum in the heading.
#pragma once

#include "grade/csv_file.h"

typedef enum { SHEET_CANVAS, SHEET_MOODLE, SHEET_PLAIN } SheetKind;

typedef struct {
    SheetKind kind;
    CsvFile *file;
    guint header; // the row of headings
    guint id_column, grade_column;
    double maximum; // 0 when it has none
    bool has_decimal_comma;
} Sheet;

// `column` names the one to fill, and may be NULL where the sheet leaves no doubt.
Sheet *sheet_read(GBytes *bytes, const char *path, const char *column, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

const char *sheet_cell(const Sheet *sheet, guint row, guint column);
// Whether a regular expression is found in the cell. Letter case does not count.
bool sheet_cell_matches(const Sheet *sheet, guint row, guint column, const char *pattern);
// The student's id in a row of Canvas's or Moodle's, or NULL.
const char *sheet_id(const Sheet *sheet, guint row);
// False when the cell holds anything but a number.
bool sheet_number(const Sheet *sheet, guint row, guint column, double *number);
