// Values as a student types them. They compare by meaning: 0xF is 15, "1 2" is "(1, 2)".
#pragma once

#include "run/value.h"

typedef enum { TYPED_UNREADABLE, TYPED_MISCOUNTED, TYPED_DIFFERS, TYPED_MATCHES } TypedMatch;

// A text with too few or too many values is miscounted. With no `wanted`, this only tells whether
// the text can be read.
TypedMatch typed_compare(const char *text, GBytes *wanted, Type type, Show show,
                         const Tolerance *tolerance);

// Claims by number, as in "2 and 3", "1 only" or "none": bit 0 stands for claim 1.
bool typed_claims(const char *text, guint claim_count, guint32 *claims);
char *claims_format(guint32 claims);
