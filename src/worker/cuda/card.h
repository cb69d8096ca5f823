// The CUDA back end: NVIDIA's driver behind the table of run/server/backend.h. Its source is the
// PTX that the inspector's compiler made. Whatever it cannot run is `unsupported`, and the
// inspector then judges the case, so it never says that a kernel is at fault for its signature.
#pragma once

#include "run/server/backend.h"
#include "worker/cuda/driver.h"

typedef struct {
    const char *library;
    CudaDriver driver;
    CudaContext *context; // NULL until a card is open
    CudaEvent *started, *ended;
    char *ptx;
    void *image; // the machine code; it lasts as long as the session
} Card;

extern const Backend cuda_backend;

// entries.c: whether the PTX has the launch's kernel, with parameters of its arguments' sizes.
bool ptx_takes_launch(const char *ptx, const Plan *plan, const PlanLaunch *launch);

// no_socket.c
void pretend_sockets(SandboxNeeds *needs);

// execute.c
void *card_load(void *state, const Request *request, Plan *plan, RunOutput *output);
void card_launch(void *loaded);
bool card_collect(void *loaded);
void card_release(void *loaded);
