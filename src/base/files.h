// Files and folders, with messages that name the path.
#pragma once

#include "base/error.h"

// Refuses folders, and files of more than `limit` bytes.
GBytes *file_read(const char *path, gsize limit, GError **error);

// replace.c: replaces the file in one step, durably, making its folder first. `size` may be -1 for
// a string. A pipe or a device is written to, not replaced.
bool file_write(const char *path, const void *data, gssize size, GError **error);
// replace.c: for a program about to die. Removes half-written files, and lets no other begin.
void files_stop_writing(void);

// What changes when a file is written or replaced. All 0 when there is no file.
typedef struct {
    gint64 inode, size, seconds, nanoseconds;
} FileStamp;
// `folder` is a descriptor, or AT_FDCWD.
FileStamp file_stamp(int folder, const char *path);

// The sorted paths, relative to `folder`, of the files below it whose names end in `suffix`.
// Leaves out hidden names, and does not follow links to folders. A missing folder is empty.
GPtrArray *folder_files(const char *folder, const char *suffix);

// Removes a folder with all that it holds, following no link.
void folder_remove(const char *path);

bool bytes_start_with(GBytes *bytes, const char *start);
