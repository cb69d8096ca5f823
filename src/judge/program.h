// One source text, and the sessions that have built it. Each is started when it is first needed,
// and again after a kernel has killed it. A program belongs to one thread at a time.
#pragma once

#include "bank/case.h"
#include "judge/judge.h"

typedef struct Program Program;

// The tool for one run, and its settings.
typedef struct {
    const Device *device; // NULL for the inspector
    // On a device.
    bool optimised;         // on PoCL; GPUs always optimise
    bool may_emulate_warps; // where it has no warp instructions; otherwise it refuses warp calls
    double seconds;         // 0 for the judge's timeout
    // On the inspector.
    Schedule schedule;
    Precision precision;
    bool errs_everywhere;
    bool measures;
    bool profiles;                 // the run gets its `lines`
    guint64 steps;                 // 0 for the allowance of the bank's own kernels
    const TraceQuestion *question; // or NULL; see tracer.h
} Target;

// About how fast the inspector is. Allowances are set from it, but only ever counted in steps.
#define STEPS_PER_SECOND G_GUINT64_CONSTANT(250000000)

// Runs of a `remembered` program are kept in the cache. That is for the bank's own kernels.
Program *program_new(const Judge *judge, const char *source, guint32 language, bool remembered);
Program *program_of_probe(const Judge *judge, const Claim *claim);
// One of an exercise's own kernels, or NULL when `source` is.
Program *program_of_bank(const Judge *judge, const Exercise *exercise, const Source *source);
Program *program_of_submission(const Judge *judge, const Exercise *exercise, const Source *source);
const Judge *program_judge(const Program *program);
const SourceLanguage *program_language(const Program *program);
// What runs this program where OpenCL C would run on `device`. NULL when only the inspector can.
const Device *program_device(const Program *program, const Device *device);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)
// Ends its sessions, to give back their memory. It can still be run.
void program_rest(Program *program);

// Runs one stage of a case. The run's buffers and marks are in the order of the case's names.
Run *program_run(Program *program, const Case *test, const Plan *stage, const GPtrArray *starts,
                 Target target);
// Starts the case's build for the device without waiting for it, unless the driver is still cold
// or the program has too many sessions.
void program_build_ahead(Program *program, const Case *test, Target target);
// Appends a KernelOutline for each kernel, or the findings of a failed build.
void program_outline(Program *program, const char *defines, GArray *kernels, GArray *findings);
bool program_uses_warps(Program *program, const Case *test);

// Only the inspector knows which cells were written, so a device's run takes its marks.
void run_borrow_marks(Run *run, const Run *inspected);

// health.c: runs a kernel that any working platform can. A NULL `device` is the inspector.
Run *run_probe(const Judge *judge, const Device *device);
