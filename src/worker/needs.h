// What each kind of driver needs from the sandbox.
#pragma once

#include "run/server/backend.h"

// `library` is the driver as its .icd file names it. The lists last as long as the process.
SandboxNeeds pocl_needs(const char *library);
SandboxNeeds gpu_needs(const char *library);

// The folder that holds the driver's lib/ and share/, such as /usr. The caller frees it.
char *driver_prefix(const char *library);
// Sets the variables that NVIDIA's driver reads, for OpenCL and CUDA alike.
void configure_nvidia_driver(void);
