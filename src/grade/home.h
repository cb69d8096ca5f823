// Where records lie when no folder is named for them.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The folder for grading these paths. The caller frees it.
char *home_for(const char *const *paths, bool is_class);

// The folder of the record that `path` means: itself, or the one that grading it made. Or NULL.
char *home_find(const char *path);

// Makes a folder from home_for, and removes old records of single submissions that hold no
// override. False when it cannot be made.
bool home_prepare(const char *folder);
