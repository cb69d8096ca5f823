// Whether a kernel takes what a launch passes. The inspector and each driver describe the kernel in
// these terms, so that all give the same verdict in the same words.
#pragma once

#include "run/protocol.h"

// Where a parameter points. Values and samplers are private; images are global.
typedef enum {
    PARAMETER_PRIVATE,
    PARAMETER_GLOBAL,
    PARAMETER_CONSTANT,
    PARAMETER_LOCAL
} ParameterSpace;

typedef struct {
    char name[256];
    char type[256];     // as OpenCL spells it: "uint", "float4*", "image2d_t"; empty when unknown
    char spelling[256]; // of the whole declaration, where the source is not OpenCL C
    ParameterSpace space;
    size_t size; // of a value, in bytes; 0 when unknown
    // Of a struct, or a pointer to one: its fields' types by name, as JSON. NULL when unknown.
    const char *members;
    size_t struct_size;
} Parameter;

typedef struct {
    const Parameter *parameters;
    guint parameter_count;
    size_t required_group[3]; // its reqd_work_group_size; all 0 without one
    guint64 local_bytes;      // of the local arrays that it declares; 0 leaves them unchecked
    guint64 largest_group;    // its __launch_bounds__; 0 without them
    bool is_cuda;
} Signature;

// Makes a launch one of CUDA's, and returns how many of its arguments are the kernel's parameters.
// Those come first now. The rest are local, and together they size `extern __shared__`. A block's
// size that was left open is now chosen, up to `largest_group` unless that is 0.
guint signature_arrange_for_cuda(Plan *plan, PlanLaunch *launch, guint64 largest_group);

// False, with a `build-error`, when they do not fit. A pointer to another type than its buffer's
// can be deliberate, so that is only described in `facts`.
bool signature_check(const Signature *signature, const Plan *plan, const PlanLaunch *launch,
                     RunFacts *facts, GArray *findings);

// Adds the `build-error` for a launch whose kernel is not among `kernels` (NULL-terminated).
void signature_report_missing(const char *const *kernels, bool is_cuda, const Plan *plan,
                              const PlanLaunch *launch, GArray *findings);

// Each driver would choose its own size for a launch that gives none. This is the same everywhere.
void signature_group_size(const size_t required_group[3], const PlanLaunch *launch,
                          size_t local[3]);
