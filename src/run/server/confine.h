// Confinement of a session's child, in two steps; docs/confinement.md says what each covers.
// A step that the kernel offers but that fails ends the child.
#pragma once

#include "run/server/backend.h"

// Before any of the submission is read: only the tools and the current folder stay in reach.
void confine_for_building(const SandboxNeeds *needs);

// Before any of the submission runs: no new process, and on the CPU no file but its own code.
void confine_for_running(const SandboxNeeds *needs);

// Caps memory at what the tools need, plus room for this many bytes of buffers.
void confine_memory(const SandboxNeeds *needs, size_t buffer_bytes);
