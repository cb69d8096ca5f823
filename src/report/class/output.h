// A report's file. It is written under another name and then takes the place of the old one, so a
// full disk or a signal leaves the old one whole. One is open at a time.
#pragma once

#include "base/error.h"

#include <stdio.h>

// Fails when the file that `option` names exists, and is by its name somebody's work and no report:
// `--csv *.zip` would otherwise replace the first submission. `path` may be NULL.
bool output_check(const char *option, const char *path, bool is_json, GError **error);

FILE *output_open(const char *path, GError **error);
bool output_close(FILE *stream, const char *path, GError **error);
// For a program about to die: removes the unfinished file.
void output_abandon(void);
