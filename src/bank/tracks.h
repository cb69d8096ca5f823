// The "tracks" of course.json. A track is one way through a bank: some of its exercises, in an
// order of its own.
#pragma once

#include "bank/bank.h"
#include "bank/reader.h"

// The name for no track, which leaves the whole course in its usual order.
#define WHOLE_COURSE "all"

typedef struct {
    char *name, *title;
    const SourceLanguage *language; // that choosing it sets, or NULL
    GPtrArray *ids;                 // each once; the texts belong to the bank
} Track;

// A list of Track. Names that mean nothing among `ids` are faults only if `strict`.
GPtrArray *read_tracks(Reader *reader, const cJSON *list, const GPtrArray *ids, bool strict);
// Adds the bank's tracks to a course.json that has only these exercises.
void write_tracks(cJSON *course, const Bank *bank, const GPtrArray *ids);

// NULL when the bank has none of that name. `name` may be NULL.
const Track *bank_track(const Bank *bank, const char *name);
// Fails unless `name` is a track's, or WHOLE_COURSE.
bool bank_check_track_name(const Bank *bank, const char *name, GError **error);
