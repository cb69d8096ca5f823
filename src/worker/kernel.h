// Finds the kernel that a launch names, and checks that it takes what the launch passes.
#pragma once

#include "worker/worker.h"

// NULL, with a finding, when it is missing or its parameters do not fit.
cl_kernel kernel_for_launch(const Worker *worker, const Plan *plan, const PlanLaunch *launch,
                            RunOutput *output);

// Its reqd_work_group_size; all 0 without one.
void kernel_required_group(const Worker *worker, cl_kernel kernel, size_t required[3]);
