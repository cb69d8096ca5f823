// Text that users wrote: decoding it, finding a place in it, and showing it safely.
#pragma once

#include "base/error.h"

// UTF-8 with LF line ends and no byte-order mark. Stray bytes become U+FFFD when `lenient`, and
// are an error otherwise. `name` starts the message.
char *text_decode(GBytes *bytes, const char *name, bool lenient, GError **error);

// Line `number` (from 1) without its line end, or NULL when there is none.
char *text_line(const char *text, guint number);

// Valid UTF-8 in which no character can steer a terminal. Keeps line ends and tabs.
char *text_printable(const char *text);
// The same, with every character that XML cannot hold spelt out.
char *text_for_xml(const char *text);
// The same again, escaped for XML and HTML.
char *text_as_markup(const char *text);

// The candidate that `word` most likely misspells, or NULL when none is close.
const char *text_nearest(const char *word, const char *const *candidates);

// "" for one and "s" otherwise.
const char *text_plural(guint64 count);
