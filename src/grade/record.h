// A grading's record: keys and values in one SQLite file. Each change is whole or absent, whenever
// the program dies. One record is open at a time, and all threads may use it.
#pragma once

#include "base/json.h"

typedef struct Record Record;

typedef enum {
    TABLE_SETTINGS,
    TABLE_VERDICTS,    // results that stand, by "SEED:HASH"
    TABLE_FAILURES,    // results that the next run judges again, by the same keys
    TABLE_SUBMISSIONS, // of the last finished run, by position
    TABLE_OVERRIDES,   // by student
    TABLE_FILES,       // submitted files by hash, until the record is closed
} RecordTable;

#define RECORD_FILE "record.db"

// Makes it if need be. While another gpuquiz has it open, calls `on_wait` and waits. With a NULL
// `folder`, it lasts only until it is closed.
Record *record_open(const char *folder, void (*on_wait)(const char *folder), GError **error);
void record_close(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_close)
bool record_exists(const char *folder);
// A record that the user may only read opens all the same, and every change to it fails.
bool record_is_writable(const Record *record);
// For a program about to die: closes the open record, and blocks whoever uses it from then on.
void record_abandon(void);

// After the first failure nothing is written any more, and this reports it.
bool record_check(Record *record, GError **error);

bool record_has(Record *record, RecordTable table, const char *key);
bool record_is_empty(Record *record, RecordTable table);
// NULL when there is none. The bytes are followed by a NUL.
GBytes *record_get(Record *record, RecordTable table, const char *key);
char *record_get_text(Record *record, RecordTable table, const char *key);
cJSON *record_get_json(Record *record, RecordTable table, const char *key);

void record_put(Record *record, RecordTable table, const char *key, GBytes *value);
// NULL removes the key.
void record_put_text(Record *record, RecordTable table, const char *key, const char *text);
void record_put_json(Record *record, RecordTable table, const char *key, const cJSON *value);
void record_clear(Record *record, RecordTable table);
// Removes every key that does not start with `prefix`.
void record_keep_only(Record *record, RecordTable table, const char *prefix);

// What lies between these two is one change. Closing the record in between undoes it.
void record_begin(Record *record);
bool record_commit(Record *record, GError **error);
