// Finds sources, written for one exercise, that are too alike to be chance.
//
// Two sources are compared by the features of fingerprint.h. A feature weighs more the fewer other
// students have it, and nothing if the starter or most of the class has it. The evidence is strong
// when what both have is a large share of their weight, and is also much in itself. A short kernel
// can be written in only so many ways, and never gives that much. Two sources with the same outline
// are then weak evidence, if few others have that outline.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    guint sources[2]; // their places in the list, the lower first
    double score;     // the share of their weight that they have in common, from 0 to 1
    bool is_strong;
    GArray *lines[2]; // guint, rising: the lines of each, from 1, that hold what they share
} CopyPair;

// CopyPairs, the most alike first. `starters` ends with NULL. A source in a large group of copies
// is paired with only some of the others, so that time and the result grow in step with the class.
GArray *copies_find(const char *const *sources, guint count, const char *const *starters);
