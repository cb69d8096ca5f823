// What a server starts from, which is also all that its results depend on besides their inputs.
#pragma once

#include <glib.h>

// A worker gets only the variables that drivers need: a CI job's environment is full of secrets.
GStrv tools_environment(void);

// Adds the helper programs and their files, the system's libraries and the drivers' variables.
void tools_add_to_key(GChecksum *key);
// Adds a driver, given as a path or as a name for the dynamic linker to find.
void tools_add_library_to_key(GChecksum *key, const char *library);
