// Text and Markdown as the HTML inside a Moodle question.
#pragma once

#include <glib.h>

// Escaped for XML or HTML, without the characters that XML cannot hold.
void append_escaped(GString *markup, const char *text);
// Source code or values, which Moodle's filters must not turn into smileys or links.
void append_verbatim(GString *html, const char *text);
// What looks like HTML in it stays text.
void append_markdown(GString *html, const char *markdown);
