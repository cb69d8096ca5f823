// A program as the inspector runs it. docs/development.md tells the whole story.
//
// Each kernel is a list of *blocks*, and each block a list of *operations*. An operation is
// executed once for a whole warp: it reads and writes *registers*, which hold one scalar for each
// of the 32 lanes. A vector or a struct is just several registers. Every helper has been inlined,
// so there are no calls and no stack.
//
// The blocks are ordered so that a block comes after all that lead to it, and a loop's blocks stand
// together. A warp whose lanes have parted always runs its lowest block next, and that alone makes
// the lanes meet again as early as they can.
#pragma once

#include "compile/language.h"

enum { WARP_SIZE = 32 };

// A bit for each lane of a warp.
typedef guint32 Lanes;
#define ALL_LANES G_MAXUINT32
#define FOR_EACH_LANE(lane, lanes)                                                                 \
    for (Lanes lane##_left = (lanes), lane = 0;                                                    \
         lane##_left && (lane = (guint32)__builtin_ctz(lane##_left), true);                        \
         lane##_left &= lane##_left - 1)

// An integer of under 32 bits is zero-extended to 32, and one of 33 to 63 bits to 64.
typedef struct {
    _Alignas(64) union {
        guint32 u32[WARP_SIZE];
        gint32 i32[WARP_SIZE];
        float f32[WARP_SIZE];
        guint64 u64[WARP_SIZE];
        gint64 i64[WARP_SIZE];
        double f64[WARP_SIZE];
    };
    Lanes undefined;
    guint8 origins[WARP_SIZE]; // why each undefined lane is; see checks/undefined.h
} Register;

// A register's offset in one of two frames. Constants, arguments and values that die within their
// block are in a frame that all warps share. The lowest bit says that it is in the warp's own.
typedef guint32 Operand;
enum { OPERAND_KEPT = 1 };

typedef struct {
    guint8 bits;
    bool is_float;
} ScalarType;

static inline guint32 scalar_bytes(ScalarType type)
{
    return (type.bits + 7U) / 8;
}

// An address is the number of a region, then this many bits of offset. Number 0 is NULL's.
enum { OFFSET_BITS = 48 };

typedef enum { SPACE_PRIVATE, SPACE_GLOBAL, SPACE_LOCAL, SPACE_COUNT } Space;

// A variable that lives in memory. Its region's number is its index plus one.
typedef struct {
    LLVMValueRef value;
    LLVMTypeRef type;
    Space space;
    guint64 size;
    bool is_dynamic; // local memory whose size the launch gives
    bool is_constant;
    guint8 *start; // its first contents; NULL when it has none
} Variable;

typedef enum { ACCESS_READ, ACCESS_WRITE, ACCESS_ATOMIC, ACCESS_KINDS } AccessKind;

typedef struct {
    guint32 offset;
    ScalarType type;
} Part;

// A place in the program that reads or writes memory.
typedef struct {
    guint32 index; // in its kernel
    AccessKind kind;
    LLVMValueRef site, pointer;
    guint32 size, alignment; // of the whole
    const Part *parts;       // the scalars that it touches
    guint32 part_count;
    bool is_atomic; // also of a read: an atomic load
    bool is_narrow; // an atomic whose scope is one work-group
    bool is_guess;  // see prepare/guesses.c
    // What it may touch: a bit for each parameter, and for each variable by its number modulo 64.
    guint64 parameters, variables;
    // A bit for each `restrict` pointer that it goes through, and for each in force that it avoids.
    guint64 through, avoids;
} Access;

// How an operation treats the undefined lanes of its inputs.
typedef enum {
    RULE_PLAIN,
    RULE_COPY, // only the first input counts
    RULE_ADD,
    RULE_SUBTRACT,
    RULE_MULTIPLY,
    RULE_AND,
    RULE_DIVIDE,
    RULE_REMAINDER,
    RULE_LOW_BITS, // a remainder that is computed with a mask
    RULE_EQUAL,
    RULE_COMPARE,
    RULE_SELECT,
    RULE_WIDEN,
    RULE_NARROW,
    RULE_TO_POINTER,
} Rule;

typedef struct Machine Machine;
typedef struct Op Op;
typedef void Handler(Machine *machine, const Op *op);

struct Op {
    Handler *run;
    Operand *operands; // the results, then the inputs
    guint16 results, inputs;
    guint8 rule;
    bool is_wide;    // its first input has 64 bits
    bool has_effect; // it does more than give its results
    guint8 steps;
    guint64 number; // these two mean what the handler says
    const void *detail;
    const Access *reads, *writes; // with either, the first input is the address
    LLVMValueRef site;
};

typedef enum {
    EXIT_JUMP,
    EXIT_BRANCH, // by the first edge where the input is true, else by the second
    EXIT_SWITCH, // by the edge that has the input's value, else by the first
    EXIT_RETURN,
    EXIT_UNREACHABLE,
    EXIT_POLL,       // an atomic or a volatile read comes next, so others may get a turn
    EXIT_WARP_CALL,  // waits for other lanes
    EXIT_COLLECTIVE, // waits for the whole work-group
} Exit;

// An EXIT_POLL's number.
enum { POLL_PLAIN, POLL_BEFORE_EXCHANGE, POLL_AFTER_IGNORED_SWAP };

typedef struct {
    guint32 target;
    guint64 value;
    guint32 first_move, move_count; // the operations that set the target's phi nodes
} Edge;

typedef struct {
    Op *ops; // its own, and then the moves of its edges
    guint32 op_count, move_count, steps;
    Exit exit;
    Op end; // the exit's operands
    Edge *edges;
    guint32 edge_count;
} Block;

// A register that is set once for each launch.
typedef struct {
    Operand operand;
    ScalarType type;
    guint64 bits;
    bool is_undefined;
    gint32 parameter; // -1 for a constant; else `bits` is an offset in that argument
} Preset;

typedef struct {
    LLVMValueRef function;
    char *name;
    Signature signature;
    GArray *blocks;                 // Block
    GArray *presets;                // Preset
    GPtrArray *accesses;            // Access
    GPtrArray *restricts;           // the marker of each `restrict` pointer, up to 64
    guint32 shared_size, kept_size; // of the two frames
    bool releases;                  // it has a release, so atomics can order other accesses
    bool has_narrow_atomics, has_collectives, calls_warps, copies_async;
    bool reads_ahead;    // an atomic of it may rest on an earlier read
    bool asks_for_lanes; // it asks which lanes are active, so they must stay together
} Kernel;

typedef struct {
    const Language *language;
    LLVMModuleRef module;
    GArray *variables;   // Variable
    GHashTable *numbers; // of their regions, by their LLVM values
    GPtrArray *kernels;  // Kernel
    bool has_cuts;       // an inexact result may be cut to an integer
    GPtrArray *traced;   // TracedVariable; NULL unless it is a build for tracing
} Program;

// A program lasts as long as its process. NULL, with findings, when it cannot be run.
Program *program_lower(const Language *language, LLVMModuleRef module, bool is_traced,
                       ProgramFacts *facts, GArray *findings);
