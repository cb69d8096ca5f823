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
//
// An outline is one hash of all statements, in any order. It serves short kernels, in which every
// statement is a common one, and only their combination is rare.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { FORM_SPELT, FORM_EXACT, FORM_LOOSE, FORMS } Form;

typedef enum {
    OUTLINE_NESTED, // the exact forms, each with the number of braces around it
    OUTLINE_EXACT,  // the exact forms alone, without unused declarations
    OUTLINE_LOOSE,  // the loose forms, without unused declarations
    OUTLINES
} Outline;

typedef struct {
    guint64 hash;
    guint size; // in tokens
    guint statement;
    Form form;
} Feature;

typedef struct {
    guint64 shape;              // its exact form, whatever its names stand for
    guint64 outlines[OUTLINES]; // what it adds to each
    guint first_line, last_line, tokens;
    bool is_idle; // it declares a name that nothing uses
} Statement;

typedef struct {
    GArray *features;   // Feature, sorted by hash; one that recurs is listed each time
    GArray *statements; // Statement
    guint64 spelling;   // of all tokens, names included
    guint64 outlines[OUTLINES];
} Fingerprint;

Fingerprint fingerprint_of(const char *source);
void fingerprint_clear(Fingerprint *fingerprint);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fingerprint, fingerprint_clear)
