// Answers a question of run/trace.h while the kernel runs. It only looks, and changes nothing but
// that it stops the machine once it has the answer. `machine->trace` is NULL in any other run.
#pragma once

#include "inspector/machine/memory.h"

typedef struct Trace Trace;

// The answer is added to `records`.
Trace *trace_new(Machine *machine, GArray *records);
// Completes the answer.
void trace_end(Trace *trace);
void trace_free(Trace *trace);

void trace_begin_launch(Trace *trace);
void trace_end_group(Trace *trace);
// All work-items of the running group have met at `site`.
void trace_barrier(Trace *trace, LLVMValueRef site);
// As memory_touch. It reports copies, fills and images, which have no operation below.
void trace_touch(Trace *trace, const Target *target, guint32 skip, guint32 size);
// For a lane of the running warp.
TraceTime trace_now(const Trace *trace, unsigned lane);
void trace_finding(Trace *trace, const Finding *finding, const Subject *subject);

typedef struct {
    guint32 line;
    LLVMMetadataRef call; // of the helper that it is in, or NULL
    bool is_jump;
} TracedLine;
Handler run_trace_line;

// The first way is taken unless another has the input's value. Outcome 0 decides nothing.
typedef struct {
    guint64 value;
    char outcome;
} TracedWay;
// Its number counts the ways in its detail.
Handler run_trace_branch;

// Their number is a TracedVariable's index, and their detail the Parts of their inputs.
Handler run_trace_declare, run_trace_read, run_trace_assign;

typedef struct {
    const Access *access;
    const void *call; // an AtomicCall
} TracedAccess;
// They follow the access, and their inputs are its inputs and then its results.
Handler run_trace_access, run_trace_atomic;
