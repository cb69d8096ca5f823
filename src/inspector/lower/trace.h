// In a build for tracing, adds the operations that tell checks/trace.h what each lane does. They
// cost no steps and add no blocks, so work-items run in the same order as in any other build.
#pragma once

#include "inspector/lower/builder.h"

// Before the site is lowered. True when it is a marker, which needs nothing more.
bool lower_for_trace(Builder *builder);
// After `op`, which reads or writes memory, has been emitted.
void lower_traced_access(Builder *builder, Op op);
