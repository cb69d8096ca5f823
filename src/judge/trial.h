// One submission on its way through the cases of a key: first the inspector, then the device.
#pragma once

#include "judge/compare.h"
#include "judge/key.h"

typedef struct {
    AnswerKey *key;
    const Device *device;
    Program *program;
    Program *support; // NULL unless there is a checker
    Result *result;
    bool has_timed_out, has_barriers;
    bool plain_build_fails; // PoCL's optimised one passed a case that this did not
    bool pocl_miscompiles;  // it got wrong what the inspector proved right
} Trial;

typedef struct {
    guint index;
    const Case *test; // with the submission's tuning
    const KeyCase *part;
    CaseResult *result;
    Run *inspected; // the inspector's run, or NULL
    bool simulated_right;
    Mismatch simulated;
} Hearing;

// Gives the case the verdict of these findings.
void hearing_conclude(Hearing *hearing, const GArray *findings, const char *ran_on);
// Gives it the verdict of a comparison, and keeps what the run printed and computed.
void hearing_conclude_run(const Trial *trial, Hearing *hearing, const Run *run, Mismatch *mismatch,
                          const char *ran_on);

// Compares a finished run with a reference's, and asks the checker. `mismatch` says what differs.
bool trial_accepts(const Trial *trial, const Hearing *hearing, const Run *run, const Run *reference,
                   Mismatch *mismatch);

// inspect.c: concludes the case by the inspector alone.
void trial_inspect(Trial *trial, Hearing *hearing);
void trial_check_budget(Hearing *hearing);
// settle.c: runs it on the device, and settles any disagreement.
void trial_run_on_device(Trial *trial, Hearing *hearing);

// tuning.c: the params that the source sets with `// tune NAME = VALUE`. NULL when it sets none, or
// with a finding when it oversteps.
Params *read_tuning(const Exercise *exercise, const char *source, GArray *findings);
// tuning.c: the key's cases under that tuning, or NULL with a finding when they cannot run so.
GPtrArray *tuned_cases(const AnswerKey *key, Params *tuning, GArray *findings);
