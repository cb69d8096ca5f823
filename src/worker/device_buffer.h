// A plan's buffer or image on the device, with or without guard zones round it.
#pragma once

#include "worker/worker.h"

typedef struct {
    cl_mem memory;  // what the kernel is given
    cl_mem guarded; // the larger buffer that holds it, or NULL
} DeviceBuffer;

bool device_buffer_create(const Worker *worker, const PlanBuffer *buffer, GBytes *start,
                          bool guarded, DeviceBuffer *created, GArray *findings);
// Its contents now. A write to a guard zone is a finding.
GBytes *device_buffer_read(const Worker *worker, const PlanBuffer *buffer,
                           const DeviceBuffer *on_device, GArray *findings);
void device_buffer_release(DeviceBuffer *on_device);
