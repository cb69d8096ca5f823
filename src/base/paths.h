// Where paths lie. Links are resolved in as much of a path as exists, so that two spellings of one
// place agree.
#pragma once

#include <stdbool.h>

// The way from `folder` down to `path`: "." for the folder itself, and NULL for a path outside it.
// The caller frees it.
char *path_below(const char *path, const char *folder);
// Whether `path` is `folder`, or lies in it at any depth.
bool path_is_inside(const char *path, const char *folder);

// Whether both exist, and are one file or folder.
bool path_is_same(const char *first, const char *second);
// Whether anything has this name. A link counts even when its target is missing.
bool path_is_taken(const char *path);
// Whether it is a pipe, a device or the like, which can be written to but not replaced.
bool path_is_stream(const char *path);

// What follows the last slash, within `path`. NULL for NULL.
const char *path_last_part(const char *path);
