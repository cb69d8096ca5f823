// One source text, and the sessions that have built it. Each is started when it is first needed,
// and again after a kernel has killed it. A program belongs to one thread at a time.
#pragma once

#include "bank/case.h"
#include "judge/judge.h"

typedef struct Program Program;

typedef struct {
    const Device *device; // NULL for the inspector
    bool optimised;       // on PoCL; GPUs always optimise
    Schedule schedule;
    Precision precision;
    guint64 steps;  // on the inspector; 0 for the allowance of the bank's own kernels
    double seconds; // on a device; 0 for the judge's timeout
} Target;

// The inspector's least allowance, in steps: about two seconds.
enum { LEAST_ALLOWANCE = 20000000 };

// Runs of a `remembered` program are kept in the cache. That is for the bank's own kernels.
Program *program_new(const Judge *judge, const char *source, guint32 language, bool remembered);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)
// Ends its sessions, to give back their memory. It can still be run.
void program_rest(Program *program);

// Runs one stage of a case. The run's buffers and marks are in the order of the case's names.
Run *program_run(Program *program, const Case *test, const Plan *stage, const GPtrArray *starts,
                 Target target);
// Starts the case's build for the device without waiting for it, unless the driver is still cold.
void program_build_ahead(Program *program, const Case *test, const Device *device);
bool program_uses_warps(Program *program, const Case *test);

// Where a kernel of the bank runs when one run is enough: the inspector if the case allows it.
Target trusted_target(const Judge *judge, const Device *device, const Case *test);
// Whether compiling with optimisation pays for itself on this case.
bool is_worth_optimising(const Case *test);

// Applies the case's setup, if it has one. NULL, with findings, when that fails.
GPtrArray *prepare_starts(const Judge *judge, const Device *device, const Exercise *exercise,
                          const Case *test, GArray *findings);

// health.c: runs a kernel that any working platform can. A NULL `device` is the inspector.
Run *run_probe(const Judge *judge, const Device *device);
