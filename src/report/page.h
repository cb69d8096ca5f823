// Text on its way to a terminal or a file. Everything added is made printable, so that no name,
// source line or printf output can steer the terminal; only a Style adds escape codes.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_BAD,
    STYLE_WARNING,
    STYLE_CODE
} Style;

typedef struct {
    GString *text;
    bool colour;
    guint width; // columns to wrap prose at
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
// Writes what has been added, and empties the page.
void page_flush(Page *page, FILE *stream);
