// What passes between gpuquiz and a worker. Both come from one build, so plain structs cross as
// they are, one to a frame.
//
// A *server* is a worker process that has loaded one OpenCL driver and never sees a submission.
// For each *session* it is handed three descriptors, and forks a confined child that talks to
// gpuquiz directly:
//
//     Request(DESCRIBE)              -> findings, DeviceInfo[]
//     Request(OPEN)                  -> (opened)
//     Request(TRANSLATE), source     -> findings, text
//     Request(BUILD), source         -> findings, ProgramFacts
//     Request(OUTLINE)               -> KernelOutline[]
//     Request(RUN), plan             -> (started), (ended), findings, RunFacts, LineProfile[],
//                                       TraceRecord[], buffers, marks
#pragma once

#include "run/plan.h"
#include "run/trace.h"
#include "run/verdict.h"

typedef enum {
    DRIVER_INSPECTOR,
    DRIVER_POCL,
    DRIVER_OTHER, // any other OpenCL implementation, GPUs above all
    DRIVER_CUDA,
} DriverKind;

// The descriptors of a session, in the order that they are passed.
enum {
    CHANNEL_TALK,    // frames, both ways
    CHANNEL_PRINTED, // the child's standard output and error
    CHANNEL_LIFE,    // the server sends the pid, then the wait status; a hang-up kills the child
    CHANNEL_COUNT
};

// Pass them from a command to its server.
bool channels_send(int socket, const int channels[CHANNEL_COUNT]);
bool channels_receive(int socket, int channels[CHANNEL_COUNT]);

// A request's `language` is this, or a version of OpenCL C: 120, 200 or 300.
enum { LANGUAGE_CUDA = 1 };

typedef enum {
    REQUEST_DESCRIBE,
    REQUEST_OPEN,
    REQUEST_TRANSLATE,
    REQUEST_BUILD,
    REQUEST_OUTLINE,
    REQUEST_RUN
} RequestKind;

// The order in which the inspector runs work-items. A right kernel is right in every one.
typedef enum {
    SCHEDULE_IN_ORDER,    // a warp's lanes in step; warps and work-groups in order
    SCHEDULE_REVERSED,    // all reversed, switching at atomics, and work-groups overtake
    SCHEDULE_INTERLEAVED, // the same, forwards
    SCHEDULE_ONE_BY_ONE,  // each work-item runs alone until it must wait
    SCHEDULE_COUNT
} Schedule;

// What the inspector makes of the *inexact* operations, whose precision the specification leaves
// open: division, sqrt, pow and the like.
typedef enum {
    PRECISION_EXACT,
    PRECISION_LOW,       // they give an ulp too little
    PRECISION_HIGH,      // or too much
    PRECISION_LOW_HIGH,  // neighbouring operations err in opposite directions
    PRECISION_HIGH_LOW,  // and the other way round
    PRECISION_ROUNDS_UP, // every float operation rounds upwards, to try a tolerance
    PRECISION_COUNT
} Precision;

typedef struct {
    RequestKind kind;
    guint32 device;      // OPEN, BUILD: the index among the driver's devices
    guint32 language;    // TRANSLATE, BUILD
    guint32 capability;  // TRANSLATE of CUDA: if not 0, give PTX for such a card; 86 is 8.6
    bool optimised;      // BUILD
    bool warps;          // BUILD: the source included warp.h
    bool traced;         // BUILD on the inspector: for runs that have a question
    bool guarded;        // RUN on a device: put guard zones round the buffers
    Schedule schedule;   // RUN on the inspector
    Precision precision; // RUN on the inspector
    // RUN on the inspector: all inexact operations err, not only those whose result can reach a
    // conversion to an integer.
    bool errs_everywhere;
    bool measures;          // RUN on the inspector: an access past an end only adds to `reach`
    bool profiles;          // RUN on the inspector: send each line's counts too
    guint64 steps;          // RUN on the inspector: the allowance
    TraceQuestion question; // RUN of a traced build
} Request;

typedef struct {
    char name[128], platform[128], driver_version[64];
    char extensions[4096];
    bool is_gpu, has_images;
    bool has_warps;     // warp calls are the hardware's own instructions
    guint32 capability; // of a CUDA card: 90 for 9.0
    guint64 max_work_group;
} DeviceInfo;

// What the inspector can tell from the compiled program.
typedef struct {
    bool uses_warps;
    bool has_host_code; // which was parsed, and is never run
    bool has_barriers, uses_floats;
    bool order_matters;    // it uses what an atomic returns, or one that does not commute
    bool exchanges;        // it has an atomic exchange, or a compare-and-swap
    guint32 order_line;    // the likeliest of those atomics
    guint32 cast_line;     // an exchange of a float that was cast to an integer, not taken as bits
    guint32 inexact_count; // of the operations whose precision is open
    guint32 cut_count;     // those of them whose result can reach a conversion to an integer
} ProgramFacts;

typedef enum {
    COUNT_GLOBAL_LOADS,
    COUNT_GLOBAL_STORES,
    COUNT_LOCAL_LOADS,
    COUNT_LOCAL_STORES,
    COUNT_GLOBAL_ATOMICS,
    COUNT_LOCAL_ATOMICS,
    COUNT_ATOMICS,
    COUNT_BARRIERS,
    COUNT_PER_ITEM, // the busiest work-item's loads, stores and atomics in one launch
    // The rest count what warps do. The first eight are in the order of run/profile.h's Traffic.
    COUNT_GLOBAL_LOAD_REQUESTS,
    COUNT_GLOBAL_LOAD_SECTORS,
    COUNT_GLOBAL_STORE_REQUESTS,
    COUNT_GLOBAL_STORE_SECTORS,
    COUNT_LOCAL_LOAD_REQUESTS,
    COUNT_LOCAL_LOAD_CONFLICTS,
    COUNT_LOCAL_STORE_REQUESTS,
    COUNT_LOCAL_STORE_CONFLICTS,
    COUNT_BRANCHES,
    COUNT_DIVERGENT_BRANCHES,
    COUNT_KINDS
} CountKind;

#define FIRST_WARP_COUNT COUNT_GLOBAL_LOAD_REQUESTS
// A count that a stored result lacks.
#define UNKNOWN_COUNT G_MAXUINT64

// As a budget spells them; NULL-terminated.
extern const char *const count_names[];
// As prose has it. The caller frees it.
char *count_label(CountKind kind);

// Of a kernel that is outlined and measured; see outline.h.
enum { MOST_PARAMETERS = 48 };

// The counts and the steps are filled in also when a run is stopped.
typedef struct {
    guint64 counts[COUNT_KINDS];
    // The inspector's measure of cost: instructions for each warp, with memory accesses weighted.
    guint64 steps;
    // In a run that profiles, summed over work-items. An integer operation counts only if it works
    // on what was loaded, which leaves out the sums that give an index.
    guint64 float_operations, integer_operations;
    guint32 group_items, group_local_bytes; // of the launch that took the most steps
    guint64 conversions;   // an order-free hash of every integer that a float was converted to
    guint32 inexact_line;  // in a run that errs, the operation to blame
    char inexact_name[32]; // such as "division" or "sqrt"
    guint64 nanoseconds;   // the launches' time on the device, from OpenCL's events
    guint8 lockstep; // every warp call was reached by the whole work-group, in the kernel itself
    guint8 endless;  // the timeout is proved: the kernel came back to an earlier state
    char odd_parameter[256]; // a pointer parameter whose type is not its buffer's, described
    // In a run that measures: how many elements each buffer that was too short would need, and how
    // many bytes the local memory whose size the launch gives.
    guint32 reach[MOST_PARAMETERS], local_reach;
} RunFacts;

// The inspector's mark for each cell of a buffer.
enum { MARK_UNTOUCHED, MARK_WRITTEN };

// What a child prints before it dies of too deep a recursion in its compiler.
#define OUT_OF_STACK "gpuquiz: out of stack"

// Frames. Each call blocks, and fails when the other side has gone or broken the protocol.
typedef struct {
    int fd;
    // When set, a read or write that would block calls this instead, and gives up on false.
    bool (*wait)(void *context, short events);
    void *context;
} Wire;

bool wire_send(const Wire *wire, const void *data, size_t size);
bool wire_send_array(const Wire *wire, GArray *array);
bool wire_send_bytes(const Wire *wire, GBytes *bytes);
bool wire_send_plan(const Wire *wire, const Plan *plan);

// A NUL follows the data, uncounted.
GBytes *wire_receive(const Wire *wire, size_t limit);
bool wire_receive_exactly(const Wire *wire, void *data, size_t size);
bool wire_receive_array(const Wire *wire, GArray *array, size_t most);
Plan *wire_receive_plan(const Wire *wire);
