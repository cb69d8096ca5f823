// Finds the kernel that a launch calls. In CUDA, overloads and the instances of a template share a
// name, and the launch's arguments choose among them.
#pragma once

#include "inspector/program.h"
#include "run/server/backend.h"

// NULL, with findings, when none fits. A CUDA launch is left as the kernel takes it.
const Kernel *kernel_for_launch(const Program *program, Plan *plan, PlanLaunch *launch,
                                RunOutput *output);
