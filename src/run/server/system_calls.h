// The seccomp allow-lists. Any other system call fails with ENOSYS.
#pragma once

#include "run/server/backend.h"

typedef enum { STAGE_BUILDING, STAGE_RUNNING } Stage;

// True too where the kernel has no seccomp; `confinement_missing` reports that.
bool system_calls_restrict(const SandboxNeeds *needs, Stage stage);
