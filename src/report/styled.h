// Text with a style for each character, and the wrapping of it. Everything added is made
// printable, so that no name, source line or printf output can steer a terminal.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_BAD,
    STYLE_WARNING,
    STYLE_CODE,
    STYLE_ITALIC,
    STYLE_KEYWORD,
    STYLE_TYPE,
    STYLE_LITERAL,
    STYLE_COMMENT,
    STYLE_SELECTED
} Style;

typedef struct {
    GString *text;
    GString *styles; // a Style for each byte of the text
} Styled;

// `text` may be NULL.
Styled *styled_new(Style style, const char *text);
void styled_free(Styled *styled);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Styled, styled_free)

// Tabs become spaces.
void styled_add(Styled *styled, Style style, const char *text);
void styled_append(Styled *styled, const Styled *more);
// Adds spaces until it is this many columns wide.
void styled_pad(Styled *styled, guint columns);
// The columns that it takes on a terminal.
guint styled_width(const Styled *styled);
// Cuts it to this many columns, ending in dots if anything is lost.
void styled_shorten(Styled *styled, guint columns);

// An empty list of Styled lines.
GPtrArray *lines_new(void);
// Puts `first` before the first line and `rest` before the others.
void lines_indent(GPtrArray *lines, Style style, const char *first, const char *rest);

typedef enum { KEEP_WORDS, CUT_WORDS } LongWords;
#define UNLIMITED_ROOM G_MAXUINT

// Its lines, each broken at spaces to fit `room` columns. What is carried over keeps its indent.
GPtrArray *styled_wrap(const Styled *styled, guint room, LongWords long_words);
