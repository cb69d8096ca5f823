// The text of a submitted file, or the reason why it has none.
#pragma once

#include "grade/walk.h"

typedef struct {
    GBytes *bytes; // NULL when it was not opened
    char *text;
    char *why_not;   // there is no text; it reads on from the file's name
    bool is_retried; // the cause is this machine's
    // Its encoding was guessed, and its code has characters that a wrong guess would garble.
    bool may_be_garbled;
} Content;

// `depth` is how many parts of the entry's path on disk lie below the student's own folder. A link
// may lead anywhere in that folder.
Content content_read(const Entry *entry, guint depth);
void content_clear(Content *content);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Content, content_clear)

// The source without its comments and white space. The caller frees it.
char *bare_code(const char *source);

// Why the entry may not be opened, or NULL.
const char *why_closed(const Entry *entry, guint depth);
