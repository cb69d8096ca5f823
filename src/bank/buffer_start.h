// Reads what a buffer starts as, and the values that it is expected to end as.
#pragma once

#include "bank/case.h"

// A buffer's part of a definition: the exercise's, and a case's own. Either may be NULL.
typedef struct {
    Reader *reader;
    const cJSON *base, *override;
    Case *test;
} BufferSource;

// buffers.c: the case's own field, or else the exercise's.
const cJSON *setting(const BufferSource *source, const char *key);
// buffers.c: the one of `keys` that applies. A case's own replaces the exercise's.
const cJSON *one_of(const BufferSource *source, const char *const *keys);

// NULL-terminated.
extern const char *const start_keys[];

// Whether this start or role, which may be NULL, tells how many elements the buffer has.
bool implies_count(const cJSON *node);
// 0 after a fault.
guint64 implied_count(const BufferSource *source, const cJSON *node, const BufferSpec *buffer);

void read_start(const BufferSource *source, const cJSON *start, BufferSpec *buffer);
// Of "values", "file" or "expect". With `marks`, a null stands for a cell that must stay untouched.
GBytes *read_contents(const BufferSource *source, const cJSON *node, BufferSpec *buffer,
                      GBytes **marks);
