// Cells in columns, wrapped where the table would be too wide.
#pragma once

#include "report/page.h"

typedef enum { ALIGN_LEFT, ALIGN_RIGHT } Alignment;

typedef struct {
    guint columns;
    Alignment alignment; // of all columns but the first
    GPtrArray *cells;    // Styled, row by row; the last row may be short
} Table;

Table table_of(guint columns, Alignment alignment);
void table_clear(Table *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_clear)

void table_add(Table *table, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
GPtrArray *table_lines(const Table *table, guint room);
void page_add_table(Page *page, const char *prefix, const Table *table);
