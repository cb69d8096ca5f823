// The rules of a verdict, for code and for quizzes alike.
//
// A case can be run in several ways: under the inspector in each schedule and precision, on a GPU,
// and in PoCL's two builds. `Evidence` says how each run so far has ended. From that alone,
// `decide` either asks for one more run, or gives the verdict and names the run that it rests on.
// It keeps no state and runs nothing, so a verdict is made once and never revised.
#pragma once

#include "run/protocol.h"

typedef enum {
    RUN_IN_ORDER, // the inspector's first run
    RUN_REVERSED,
    RUN_ONE_BY_ONE,
    RUN_INTERLEAVED,
    RUN_LOW, // this and the next three make inexact operations err
    RUN_HIGH,
    RUN_LOW_HIGH,
    RUN_HIGH_LOW,
    RUN_GPU, // or any other device but PoCL
    RUN_PLAIN,
    RUN_OPTIMISED,
    RUN_KINDS
} RunKind;

// In a quiz, "right" means that a run gives the same answer as the inspector's first.
typedef enum {
    END_NOT_RUN,
    // The kernel ran to its end.
    END_RIGHT,
    END_STORED, // a quiz: not the inspector's answer, but the one that the bank was made with
    END_NEAR,   // wrong by so little that rounding could explain it
    END_WRONG,
    // The kernel did not.
    END_FAULT, // it has a finding, which may be the proof that it never ends
    END_SLOW,  // it was stopped for time, and might have ended
    // The tool could not tell.
    END_REFUSED, // it cannot build or run this kernel
    END_FAILED,  // it broke down on this kernel, but runs others
    END_BROKEN,  // it runs no kernel at all
} Ending;

typedef struct {
    Ending ending;
    Verdict verdict; // what this run alone would give
} RunEnd;

typedef struct {
    RunEnd runs[RUN_KINDS];

    bool is_quiz;
    bool inspects;        // the inspector goes first
    bool can_inspect;     // it could take the case if it had to
    bool has_gpu;         // the chosen device is not PoCL
    bool has_pocl;        // PoCL may be asked
    bool needs_no_device; // CUDA, which the inspector judges where no card works
    bool optimises;       // PoCL's optimised build goes before its plain one

    // What the inspector has learnt of the kernel.
    bool has_barriers; // or nothing is known of them
    bool uses_floats;
    bool order_matters, exchanges;
    guint32 inexact_count; // the inexact operations that are to be tried with errors
    bool is_over_budget;
    bool has_odd_parameter;
    bool pocl_miscompiles; // both builds got an earlier case wrong that the inspector got right
} Evidence;

typedef enum {
    REASON_UNDECIDED, // `run` is needed first
    REASON_RUN,       // the run's own findings, or how its output compares
    REASON_ORDER,     // `run` is wrong, and another schedule is right
    REASON_PRECISION, // `run` is wrong, and exact arithmetic is right
    REASON_BUDGET,
    REASON_PARAMETER, // a parameter has another type than its buffer
    REASON_UNSETTLED, // PoCL cannot be trusted, and the inspector cannot take the case
    // The verdict is that of `run`, although another run went differently.
    REASON_OTHER_BUILD,     // PoCL's other build failed
    REASON_MISCOMPILED,     // both of PoCL's builds failed
    REASON_NO_DEVICE,       // no device could run the kernel
    REASON_DEVICE_DISAGREES // the device gave a quiz another answer
} Reason;

typedef struct {
    Verdict verdict;
    Reason reason;
    RunKind run;
} Decision;

Decision decide(const Evidence *evidence);

static inline bool run_is_on_device(RunKind run)
{
    return run >= RUN_GPU;
}

static inline bool ending_has_output(Ending ending)
{
    return ending >= END_RIGHT && ending <= END_WRONG;
}
