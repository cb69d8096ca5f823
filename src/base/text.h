// Text that users wrote: decoding it, finding a place in it, and showing it safely.
#pragma once

#include "base/error.h"

// Text in any encoding, as UTF-8 with LF line ends and no byte-order mark. Stray bytes become
// U+FFFD when `lenient`, as for kernels, and are an error otherwise. `name` starts the message.
char *text_decode(GBytes *bytes, const char *name, bool lenient, GError **error);
// The encoding that text_decode reads them in, by iconv's name. It is never freed.
const char *text_encoding(GBytes *bytes);
// From that encoding to UTF-8, and nothing more. NULL unless all of it is text in that encoding.
char *text_convert(const char *data, gsize size, const char *encoding);

// Line `number` (from 1) without its line end, or NULL when there is none.
char *text_line(const char *text, guint number);
// The number of the line that `place` is in.
guint text_line_at(const char *text, const char *place);

// Valid UTF-8 in which no character can steer a terminal. Keeps line ends and tabs.
char *text_printable(const char *text);
// The same, with every character that XML cannot hold spelt out.
char *text_for_xml(const char *text);
// The same again, escaped for XML and HTML.
char *text_as_markup(const char *text);

// The candidate that `word` most likely misspells, or NULL when none is close.
const char *text_nearest(const char *word, const char *const *candidates);

// Compiles the pattern on its first use, and keeps it in `regex` for good. For the main thread.
const GRegex *regex_once(GRegex **regex, const char *pattern);

// "" for one and "s" otherwise.
const char *text_plural(guint64 count);
