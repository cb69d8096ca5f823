// The pairs of students whose kernels are suspiciously alike. This is worked out from the record
// whenever reports are written, so it covers merged shards and earlier runs. No score reads it.
#pragma once

#include "grade/terms.h"

typedef struct {
    char *name, *file;
    GRefString *source;
    GArray *lines; // guint, rising: those that hold what the two share
} SimilarWork;

typedef struct {
    const Item *item;
    double score; // from 0 to 1
    bool is_strong;
    guint alike_in;   // the number of exercises in which these two students are paired
    guint authors[2]; // their places in the record
    SimilarWork works[2];
} SimilarPair;

// SimilarPairs, the strongest evidence first. NULL when the record cannot tell: it is one shard's,
// or is from release 0.1.0, which kept no starters.
GArray *similar_find(Record *record, const Terms *terms);
