// A CSV file that somebody else wrote, in any encoding and with commas, semicolons or tabs. Its
// cells are read as UTF-8. It is written back as its own bytes, with new text spliced into single
// cells, so its encoding, quotes and line ends all stay as they were.
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct {
    GBytes *bytes;
    GPtrArray *rows; // each a GPtrArray of text, without blanks round it. Empty lines are left out
    char separator;
} CsvFile;

// `name` starts the message.
CsvFile *csv_file_read(GBytes *bytes, const char *name, GError **error);
void csv_file_free(CsvFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsvFile, csv_file_free)

// 0 beyond the last row.
guint csv_file_width(const CsvFile *file, guint row);
// "" beyond a row's end.
const char *csv_file_cell(const CsvFile *file, guint row, guint column);

// `numbers` has an element for each row: the ASCII text for that column, or NULL to leave it.
void csv_file_write(const CsvFile *file, guint column, const GPtrArray *numbers, FILE *stream);
