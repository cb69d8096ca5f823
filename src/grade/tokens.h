// OpenCL C or CUDA C++ as tokens, for comparing one student's source with another's. Any text
// gives tokens, whether or not it compiles. Comments, spacing and most directives leave none.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { TOKEN_WORD, TOKEN_NUMBER, TOKEN_STRING, TOKEN_OTHER } TokenKind;

typedef struct {
    const char *text; // not terminated
    guint length, line;
    TokenKind kind;
    guint64 hash; // of the text
} Token;

// The Tokens, which point into `source`. `#define A 1` reads as `define A = 1 ;`.
GArray *tokens_read(const char *source);

static inline bool token_is(const Token *token, char sign)
{
    return token->length == 1 && *token->text == sign;
}

// Whether the token is one of `texts`, which stand between spaces: " if while ".
bool token_is_among(const Token *token, const char *texts);

guint64 hash_mix(guint64 hash, guint64 more);
