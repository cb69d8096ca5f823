// Runs one plan with the program that has been built. The three steps are apart so that only the
// launches are timed. After a step has failed, the later ones do nothing.
#pragma once

#include "worker/device_buffer.h"

typedef struct {
    const Worker *worker;
    const Plan *plan;
    GArray *findings;
    DeviceBuffer *buffers;
    GPtrArray *kernels; // one for each launch
    bool failed;

    RunFacts facts;
    GPtrArray *outputs, *marks; // GBytes
} Execution;

// Empties `plan->starts` as it loads them.
Execution *execution_new(const Worker *worker, const Request *request, Plan *plan,
                         GArray *findings);
void execution_launch(Execution *execution);
// False when there are no outputs.
bool execution_collect(Execution *execution);
void execution_free(Execution *execution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Execution, execution_free)
