// Finds the kernel that a launch names, and checks that it takes what the launch passes.
#pragma once

#include "worker/worker.h"

// NULL, with a finding, when it is missing or its parameters do not fit. A pointer to another type
// than its buffer's can be deliberate, so that is only described in `facts`.
cl_kernel kernel_for_launch(const Worker *worker, const Plan *plan, const PlanLaunch *launch,
                            RunFacts *facts, GArray *findings);
