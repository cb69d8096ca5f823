// Text on its way to a terminal or a file. Everything added is made printable; only a Style adds
// escape codes.
#pragma once

#include "report/styled.h"

#include <stdio.h>

typedef struct {
    GString *text;
    bool colour;
    guint width;         // columns to wrap prose at
    guint columns, rows; // of the terminal; UNLIMITED_ROOM for a file
    bool unicode;        // may draw with more than ASCII
} Page;

// Colour only for a terminal, and not under NO_COLOR. A NULL `stream` gives plain text.
Page page_for(FILE *stream);
void page_clear(Page *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Page, page_clear)

void page_add(Page *page, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Each line of `text` after `prefix`, with a final line end. Lines are not wrapped.
void page_add_lines(Page *page, Style style, const char *prefix, const char *text);
// The same, with each line wrapped to the page's width.
void page_add_wrapped(Page *page, Style style, const char *prefix, const char *text);
// The same again, for a format and no prefix.
void page_say(Page *page, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
void page_add_styled(Page *page, const char *prefix, const Styled *text);
// Styled lines as they are, each after `prefix`.
void page_add_block(Page *page, const char *prefix, const GPtrArray *lines);
// An empty line, unless the page is empty or ends in one.
void page_add_gap(Page *page);

// The rows of its terminal that the page takes, and that one line of its text does.
guint page_height(const Page *page);
guint page_line_height(const Page *page, const char *line);
// Whether it leaves this many rows of its terminal free.
bool page_fits(const Page *page, guint spare_rows);
// Takes out its empty lines, if it does not leave that many rows free with them.
void page_squeeze(Page *page, guint spare_rows);

// What is left of `columns` after a margin; never too little to write in.
guint room_within(guint columns, guint margin);
// Writes what has been added, and empties the page.
void page_flush(Page *page, FILE *stream);
