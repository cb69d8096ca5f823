// The data files of one exercise: pictures, NumPy arrays, tables and raw bytes, each turned into
// the elements of a buffer. A file is read once, however many cases use it, so that all of them and
// the exercise's digest see the same bytes. It is safe to share between threads.
#pragma once

#include "bank/bank.h"
#include "run/type.h"

enum { BUFFER_BYTES_LIMIT = 512 << 20 };

// What a buffer wants of a file.
typedef struct {
    Type type;
    guint channels;             // the cells of a pixel
    const char *const *columns; // a table's headings to read; none for all of them
    bool knows_count; // the definition gives a size, against which a misreading would show
    bool is_secret;   // it is never published
} DataRequest;

typedef struct {
    GBytes *elements;
    guint64 count;
    guint64 width; // of a row, in elements; 0 when the file has no rows
    bool is_picture;
} Data;

typedef struct DataFiles DataFiles;

DataFiles *data_files_new(const Bank *bank);
void data_files_free(DataFiles *files);

// `path` is relative to the bank. The error gives the cause, and leaves the path to the caller.
const Data *data_files_read(DataFiles *files, const char *path, const DataRequest *request,
                            GError **error);
// The bytes of a file that has been read.
GBytes *data_files_bytes(DataFiles *files, const char *path);
// Adds every file that has been read.
void data_files_digest(DataFiles *files, GChecksum *digest);
