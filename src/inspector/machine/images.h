// Images and samplers. An image is its buffer's region, and a sampler its bits. A call whose result
// OpenCL leaves undefined is a finding that stops the run.
#pragma once

#include "inspector/machine/machine.h"

guint64 sampler_bits(const PlanArg *arg);

// The detail of a read or a write.
typedef struct {
    const char *name;
    unsigned dimensions;
    bool by_integers;
} ImageCall;

// The inputs are the image, the sampler, the coordinates, and for a write the four channels. The
// sampler's bits are 0 where there is none.
Handler run_read_image, run_write_image;

typedef enum { IMAGE_WIDTH, IMAGE_HEIGHT, IMAGE_DEPTH, IMAGE_DATA_TYPE, IMAGE_ORDER } ImageFact;
// Its number is an ImageFact.
Handler run_image_fact;
