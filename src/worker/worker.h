// The OpenCL back end: one driver, behind the table of run/server/backend.h.
#pragma once

#include "run/server/backend.h"
#include "worker/pocl_header.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

typedef struct {
    DriverKind kind;
    const char *library;
    const PoclHeader *pocl_header; // or NULL
    char *warp_barriers, *warp_ptx;

    cl_device_id device;
    guint32 device_index;
    cl_context context; // NULL until a device is open
    cl_command_queue queue;
    cl_program program;
} Worker;

// opencl.c
void opencl_describe(void *state, GArray *infos, GArray *findings);
bool opencl_open(Worker *worker, guint32 index, GArray *findings);
// Whether NVIDIA's warp instructions can be used on it.
bool opencl_has_warps(cl_device_id device);
// Adds an `error` finding unless `status` is success.
bool opencl_succeeded(cl_int status, const char *call, GArray *findings);
const char *opencl_status_name(cl_int status);

// build.c
void build(void *state, const Request *request, const char *source, ProgramFacts *facts,
           GArray *findings);

// execute.c
void *execution_load(void *state, const Request *request, Plan *plan, RunOutput *output);
void execution_launch(void *loaded);
bool execution_collect(void *loaded);
void execution_release(void *loaded);
