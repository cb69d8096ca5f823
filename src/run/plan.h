// A launch plan: buffers with their starting contents, and the launches to run over them.
// It holds no expectations, since it is all that a worker gets to see.
#pragma once

#include "run/type.h"

typedef struct {
    char name[NAME_SIZE];
    Type type;
    bool poisoned;   // reading a cell before writing it is a fault
    bool scratch;    // its final contents mean nothing
    bool normalized; // an image of integers that reads as floats
    guint64 count;
    guint64 image[3]; // width, height, depth; 0 where the dimension is absent
} PlanBuffer;

typedef enum { ARG_BUFFER, ARG_VALUE, ARG_LOCAL, ARG_SAMPLER } ArgKind;

typedef enum {
    ADDRESS_NONE,
    ADDRESS_CLAMP_TO_EDGE,
    ADDRESS_CLAMP,
    ADDRESS_REPEAT,
    ADDRESS_MIRRORED_REPEAT
} Addressing;

typedef struct {
    ArgKind kind;
    guint32 buffer;
    guint64 local_bytes;
    Type type;
    bool normalized, linear;
    Addressing addressing;
    guint64 value[TYPE_LARGEST / sizeof(guint64)];
} PlanArg;

typedef struct {
    char kernel[NAME_SIZE];
    guint32 dimensions;
    guint32 first_arg, arg_count; // in the plan's `args`
    guint64 global[3];
    guint64 local[3]; // all 0 when the exercise leaves it open
} PlanLaunch;

typedef struct {
    GArray *buffers;   // PlanBuffer
    GPtrArray *starts; // GBytes, one for each buffer
    GArray *launches;  // PlanLaunch
    GArray *args;      // PlanArg
} Plan;

Plan *plan_new(void);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

// A copy whose buffers and arguments are laid out for this language.
Plan *plan_repack(const Plan *plan, Abi abi);
// The types of its buffers, and then of its arguments. NULL after the last.
Type *plan_type(const Plan *plan, guint index);

// An empty list of GBytes.
GPtrArray *bytes_list_new(void);

const PlanBuffer *plan_buffer(const Plan *plan, guint index);
PlanArg *plan_arg(const Plan *plan, const PlanLaunch *launch, guint index);
size_t plan_buffer_size(const PlanBuffer *buffer);
size_t plan_buffer_cells(const PlanBuffer *buffer);
// Summed over all launches.
guint64 plan_work_items(const Plan *plan);
