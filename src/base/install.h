// Where this installation keeps its parts. They are found from the running program, so an
// installed tree can be moved, and a build folder works without installing.
#pragma once

// A program or library of the private folder, such as "gpuquiz-worker". The caller frees it.
char *install_helper(const char *name);

// The stock bank. The caller frees it.
char *install_bank(void);
