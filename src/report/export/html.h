// Text and Markdown as the HTML of a question.
#pragma once

#include <glib.h>

void append_escaped(GString *html, const char *text);
// Source code or values, with their spacing kept.
void append_verbatim(GString *html, const char *text);
// What looks like HTML in it stays text.
void append_markdown(GString *html, const char *markdown);
