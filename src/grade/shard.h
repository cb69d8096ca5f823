// Shards: the JSON report of one carries its part of the record, and merging puts those together.
#pragma once

#include "grade/rerun.h"
#include "grade/submission.h"
#include "grade/terms.h"

#define RESULTS_FILE "results.json"
// The member of each submission in a shard's JSON that holds shard_export's object.
#define SHARD_MEMBER "stored"

cJSON *shard_export(Record *record, const Submission *submission);

// Each path is a shard's JSON, or the folder that holds it. The record changes only on success.
Terms *shards_merge(const char *const *paths, Record *record, const RerunOptions *options,
                    GError **error);
