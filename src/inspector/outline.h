#pragma once

#include "inspector/program.h"
#include "run/outline.h"

// `outline` starts as zeros.
void outline_kernel(const Program *program, const Kernel *kernel, KernelOutline *outline);
