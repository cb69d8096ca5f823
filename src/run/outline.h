// What the inspector can tell of a kernel without running it: its parameters, what it does with
// each, and hints at the launch that it was written for. It is plain data, to cross from a worker.
#pragma once

#include "run/protocol.h"

enum { MOST_GUARDS = 4, MOST_KERNELS = 256 };

typedef enum { TAKES_VALUE, TAKES_BUFFER, TAKES_IMAGE, TAKES_SAMPLER, TAKES_LOCAL } ParameterKind;

typedef enum {
    USE_ANY = 1 << 0,
    USE_READ = 1 << 1,
    USE_WRITTEN = 1 << 2,
    USE_ATOMIC = 1 << 3,
    // The rest say what its value steers. For a buffer, that is the values in it.
    USE_INDEX = 1 << 4,
    USE_WRITE_INDEX = 1 << 5, // of a plain store to a buffer
    USE_LOOP = 1 << 6,
    USE_DIVISOR = 1 << 7,
} ParameterUse;

// A bit for each of a kernel's parameters.
typedef guint64 Parameters;

typedef struct {
    char name[NAME_SIZE];
    ParameterKind kind;
    // Of the value or of an element, as a definition spells it. Empty when none can spell it.
    char type[NAME_SIZE];
    char members[1024]; // of a struct, as the JSON of a definition; else empty
    guint32 size;       // of that type, in bytes
    guint32 image_dimensions;
    guint32 uses;
    Parameters indexed_by;
} ParameterOutline;

// A comparison of an id with something made of parameters, as in `if (x < width)`.
typedef struct {
    Parameters limit; // 0 for no guard
    bool is_of_groups;
} Guard;

typedef struct {
    char name[NAME_SIZE];
    guint32 dimensions; // in which it asks for ids; 0 when it asks for none
    bool uses_dimension[3];
    bool uses_groups; // it can tell its work-group from the others
    Guard guards[3][MOST_GUARDS];
    // Hints at the size of a work-group. Each is 0 where there is none.
    guint32 required_group[3];
    guint32 group_step[3];  // the constant by which it multiplies its group's id
    guint32 local_array[2]; // the width and height of its first local array
    // CUDA's `extern __shared__` array counts as one more, at the end. Where the count is above
    // MOST_PARAMETERS, none is filled in.
    guint32 parameter_count;
    ParameterOutline parameters[MOST_PARAMETERS];
} KernelOutline;
