// Writes reports without losing what anyone else wrote. The record keeps a hash of each report. A
// file that has another content was edited, or was never ours. It stays if the report has nothing
// new to say, and is otherwise copied before it is replaced. A file that would not change keeps its
// date, so it is plain whose feedback is new.
#pragma once

#include "base/replace.h"
#include "grade/record.h"
#include "report/page.h"

typedef struct {
    Record *record;
    const char *folder;         // the --out folder, or NULL
    char *copy_folder;          // in it, once this run has made a copy
    GPtrArray *copies, *edited; // paths: of the copies, and of edited files that stayed
} Output;

Output output_for(Record *record, const char *folder);
void output_clear(Output *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Output, output_clear)

// Fails when the file that `option` names exists, and is by its name somebody's work and no report:
// `--csv *.zip` would otherwise replace the first submission. `path` may be NULL.
bool output_check(const char *option, const char *path, bool is_json, GError **error);

// Whether gpuquiz wrote the file as it is now, in any grading that it remembers.
bool output_is_report(const Output *output, const char *path);

// For a report of any size. A link is followed.
Replacement *output_open(const char *path, GError **error);
bool output_commit(Output *output, Replacement *file, GError **error);
// For a small one.
bool output_put(Output *output, const char *path, const char *text, GError **error);
// Removes a report, unless it was edited.
void output_remove(Output *output, const char *path);

// Says where the copies are.
void page_add_copies(Page *page, const Output *output);
