// Text and Markdown as the HTML inside a Moodle question.
#pragma once

#include <glib.h>

// The content of an XML element, written as Moodle's own export writes it.
void append_cdata(GString *xml, const char *text);

void append_escaped(GString *html, const char *text);
// Source code or values, which Moodle's filters must not turn into smileys or links.
void append_verbatim(GString *html, const char *text);
// What looks like HTML in it stays text.
void append_markdown(GString *html, const char *markdown);
