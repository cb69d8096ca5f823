// A sheet from Canvas, Moodle or elsewhere, to be given back with one column filled in.
#pragma once

#include "report/class/gradebook.h"

typedef enum { SHEET_CANVAS, SHEET_MOODLE, SHEET_OTHER } SheetKind;

typedef struct {
    SheetKind kind;
    GPtrArray *rows; // each a GPtrArray of text
    guint header;    // the row of headings
    guint id_column, grade_column;
    const char *maximum; // as the sheet writes it; NULL when it has none
    char separator;
    bool has_mark; // of byte order
} Sheet;

// `column` names the one to fill, and may be NULL where the sheet leaves no doubt.
Sheet *sheet_read(GBytes *bytes, const char *path, const char *column, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

// "" beyond the row's end.
const char *sheet_cell(const Sheet *sheet, guint row, guint column);
// The student's id in a row of Canvas's or Moodle's, or NULL. The caller frees it.
char *sheet_id(const Sheet *sheet, guint row);
void sheet_write(const Sheet *sheet, FILE *stream);

// sheet_fill.c: adds to `notices` what the instructor should know. Fails when no student has a row.
bool sheet_fill(Sheet *sheet, const Gradebook *book, Page *notices, GError **error);
