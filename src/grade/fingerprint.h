// What stays of a source when it is disguised: a set of hashes, called features.
//
// The tokens are cut into statements, and no feature reaches from one statement into the next, so
// their order does not matter. A name that the source declares is hashed by the statement that
// declared it, so renaming does not matter either, and yet the flow of data is kept:
// `a[i]` differs by whether `i` came from get_global_id or from a loop.
//
// Each statement is hashed in three forms. The exact form keeps habits such as `const` and `++i`,
// which set two honest students apart. The loose form drops types, brackets and the order of
// operands, which are cheap for a copier to change. Only the spelt form keeps the names: it adds
// to the evidence against a copy that was not renamed.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { FORM_SPELT, FORM_EXACT, FORM_LOOSE, FORMS } Form;

typedef struct {
    guint64 hash;
    guint size; // in tokens
    guint statement;
    Form form;
} Feature;

typedef struct {
    guint64 shape; // its exact form, whatever its names stand for
    guint first_line, last_line, tokens;
    bool is_idle; // it declares a name that nothing uses
} Statement;

typedef struct {
    GArray *features;   // Feature, sorted by hash; one that recurs is listed each time
    GArray *statements; // Statement
    guint64 spelling;   // of all tokens, names included
} Fingerprint;

Fingerprint fingerprint_of(const char *source);
void fingerprint_clear(Fingerprint *fingerprint);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fingerprint, fingerprint_clear)
