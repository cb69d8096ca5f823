// Whether a kernel's own struct lies in memory as the exercise's does.
#pragma once

#include "run/signature.h"

// The first difference, as the end of a sentence that starts with the kernel's struct; or NULL. A
// struct may have other names, and may split or join fields, as long as each value keeps its place.
char *struct_misfit(const Parameter *parameter, Type given);
