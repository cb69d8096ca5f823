// Tells from tokens alone which names a source declares. It guesses, since the source need not
// compile: a wrong guess only makes two sources look a little less alike.
#pragma once

#include "grade/tokens.h"

enum { NO_NAME = -1, LONGEST_STATEMENT = 1000 /* tokens; this bounds the time for any text */ };

typedef enum { DECLARED_VARIABLE, DECLARED_FUNCTION, DECLARED_PROTOTYPE } Declared;

// The place of the name that a statement declares, or NO_NAME. The words before it are its type,
// which it may lack `in_list`, as the `b` of `int a, b` does.
int declared_name(const Token *tokens, guint count, bool in_list);

// For a name with a type before it, and `count` tokens from it to the source's end.
// `dim3 grid(x, y);` declares a variable.
Declared declared_kind(const Token *name, guint count);

// The hashes of the names of functions, and of macros with parameters. The set points into `all`.
GHashTable *functions_defined(const GArray *all);
