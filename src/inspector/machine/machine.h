// The machine that runs a program: its memory, its work-groups and their warps. It keeps no record
// of faults. It tells the checks in ../checks what happens, and they keep their own.
#pragma once

#include "inspector/program.h"
#include "run/server/backend.h"

// What is known of each byte. From BYTE_UNDEFINED on, it is an origin of checks/undefined.h.
typedef enum { BYTE_INITIAL, BYTE_WRITTEN, BYTE_NEVER_WRITTEN, BYTE_UNDEFINED } ByteState;

typedef struct History History;

// One allocation: a buffer, an argument's local memory, or a variable.
typedef struct {
    guint32 number;
    Space space;
    guint64 size;
    guint64 stride; // between two work-items' copies of a private variable; else 0
    guint8 *bytes, *states;
    bool may_be_undefined; // else `states` need not be read
    bool is_stale;         // it holds what an earlier work-group left
    bool is_constant;
    const PlanBuffer *buffer; // NULL unless the plan made it
    LLVMValueRef variable;    // or the parameter that points to it
    LLVMTypeRef type;         // of that variable, or of what that parameter points to
    History *history;         // checks/races.c
} Region;

typedef enum { PATH_READY, PATH_AT_WARP_CALL, PATH_AT_COLLECTIVE } PathState;

// The lanes of a warp that are about to run one block, or wait at its end.
typedef struct {
    guint32 block;
    Lanes lanes;
    PathState state;
} Path;

typedef struct {
    guint32 first;  // the index of its lane 0 in the work-group
    Lanes present;  // fewer than all in a partial warp
    Lanes deferred; // they have had their turn, and run only when no others can
    guint32 path_count;
    Path paths[WARP_SIZE];
    guint8 *frame;
    guint32 ids[3][WARP_SIZE]; // local

    guint32 polls, skips; // how many EXIT_POLLs it has passed; turns that it sits out
    guint64 polled_at;    // a bit for each of their lines
    bool runs_lanes_alone;
    guint64 meetings;                // a hash of the warp calls that it has reached
    guint64 digest;                  // checks/endless.c
    guint32 accesses[WARP_SIZE];     // checks/counts.c
    LLVMValueRef left_at[WARP_SIZE]; // where each lane returned
} Warp;

typedef struct GroupOrder GroupOrder;

typedef struct {
    guint32 id; // linear
    guint32 ids[3];
    Warp *warps;
    guint32 turn;     // counts through the warps
    Region **regions; // by number; its own local and private ones are made when first used
    bool has_paused;
    GroupOrder *order; // checks/ordering.h
} Group;

typedef struct {
    const Kernel *kernel;
    const PlanArg *args;
    guint32 dimensions;
    guint32 groups[3], group_size[3];
    guint32 group_count, item_count, warp_count; // the last two are of one group
    guint32 groups_begun;
    guint64 dynamic_bytes; // of the local memory that has no size in the source
    guint64 *reaches;      // for each access, a bit for each region that it may touch, modulo 64
    guint64 may_race;      // the same for the regions in which two of them can
} Launch;

// What the next finding is about, where that is not the first running lane. A trace starts there.
typedef struct {
    guint32 count;      // of the two work-items that are given
    guint32 who, other; // see item_identity
    TraceCell cell;
    bool is_at_end;   // of the run, when no work-item is left
    TraceTime origin; // of the undefined value that is used
} Subject;

struct Machine {
    guint8 *frames[2]; // the shared one, and the running warp's
    Lanes lanes;       // that are running
    bool stopped;
    Warp *warp;
    Group *group;
    Launch launch;

    const Program *program;
    const Request *request;
    const Plan *plan;
    RunFacts *facts;
    GArray *findings;
    guint64 step_limit;
    // The variables' regions come first, then the plan's buffers, then one for each argument.
    Region **regions; // those in global memory
    guint32 region_count;

    guint32 stray_accesses; // checks/bounds.c
    struct Undefined *undefined;
    struct Ordering *ordering;
    struct Endless *endless;
    struct Aliasing *aliasing;
    struct Profiler *profiler;
    Subject subject; // checks/report.c
    struct Trace *trace;
};

// machine.c: takes the plan's starts.
Machine *machine_new(const Program *program, const Request *request, Plan *plan, RunOutput *output);
void machine_launch(Machine *machine, const Kernel *kernel, const PlanLaunch *launch);
// Adds the buffers and their marks, after a last check of what they hold.
void machine_collect(Machine *machine, RunOutput *output);
void machine_destroy(Machine *machine);

// The innermost loops are compiled for each generation of x86, and the best is picked at start-up.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#define EVERY_LANE(lane)                                                                           \
    _Pragma("GCC ivdep") _Pragma("GCC unroll 8") for (unsigned lane = 0; lane < WARP_SIZE; lane++)
#else
#define VECTORISED
#define EVERY_LANE(lane) for (unsigned lane = 0; lane < WARP_SIZE; lane++)
#endif

// A table in place of a shift, which lets loops over lanes use vector instructions.
extern const Lanes lane_bits[WARP_SIZE];

static inline Register *register_of(const Machine *machine, Operand operand)
{
    return (Register *)(machine->frames[operand & OPERAND_KEPT] +
                        (operand & ~(Operand)OPERAND_KEPT));
}

static inline Register *result_of(const Machine *machine, const Op *op, unsigned index)
{
    return register_of(machine, op->operands[index]);
}

static inline const Register *input_of(const Machine *machine, const Op *op, unsigned index)
{
    return register_of(machine, op->operands[op->results + index]);
}

static inline guint64 lane_get(const Register *from, unsigned lane, bool is_wide)
{
    return is_wide ? from->u64[lane] : from->u32[lane];
}

static inline void lane_set(Register *to, unsigned lane, bool is_wide, guint64 bits)
{
    if (is_wide)
        to->u64[lane] = bits;
    else
        to->u32[lane] = (guint32)bits;
}

// The lanes in which a 32-bit register is not 0.
static inline Lanes lanes_where(const Register *condition)
{
    Lanes lanes = 0;
    EVERY_LANE (lane)
        lanes |= lane_bits[lane] & -(guint32)(condition->u32[lane] != 0);
    return lanes;
}

static inline unsigned first_lane(Lanes lanes)
{
    return (unsigned)__builtin_ctz(lanes);
}

static inline void enter_warp(Machine *machine, Warp *warp)
{
    machine->warp = warp;
    machine->frames[OPERAND_KEPT] = warp->frame;
}

static inline const Block *block_at(const Machine *machine, guint32 index)
{
    return &g_array_index(machine->launch.kernel->blocks, Block, index);
}

// A work-item's number in the launch. Index `item_count` stands for the group's async copies.
static inline guint32 item_identity(const Machine *machine, guint32 index)
{
    return machine->group->id * (machine->launch.item_count + 1) + index;
}

static inline guint64 hash_mix(guint64 hash, guint64 value)
{
    // Both may be small, so the first is spread before they meet.
    hash = (hash * 0xD6E8FEB86659FD93 + value) * 0x9E3779B97F4A7C15;
    return (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9 + 1;
}
