// Makes the runs of one case that `decide` asks for, and tells it how each ended.
#pragma once

#include "judge/compare.h"
#include "judge/decide.h"
#include "judge/program.h"

// The bounds of a case's steps under the inspector.
#define LEAST_ALLOWANCE (STEPS_PER_SECOND * 2 / 5)
#define MOST_ALLOWANCE (STEPS_PER_SECOND * 10)

typedef struct CaseRuns CaseRuns;

struct CaseRuns {
    // The caller sets these, and the parts of the evidence that no run can tell.
    const Judge *judge;
    const Device *device;
    Program *program;
    const Case *test;
    const GPtrArray *starts;
    const Run *reference; // for its steps and its parameters; may be NULL
    guint64 allowance;    // of steps; 0 to go by the reference
    bool tries_precision;
    // Judges the output of a run that has no findings, and may say in its mismatch what differs.
    Ending (*compare)(CaseRuns *runs, RunKind kind);
    void *context;

    Evidence evidence;
    Decision decision;
    Run *runs[RUN_KINDS];
    Mismatch mismatches[RUN_KINDS];
};

void case_runs_clear(CaseRuns *runs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CaseRuns, case_runs_clear)

// Runs the case until it is decided, and then returns true. Without `on_device`, it returns false
// when a device is needed; call it again to go on.
bool gather(CaseRuns *runs, bool on_device);

// The settings of a run under the inspector.
Target inspector_target(const CaseRuns *runs, RunKind kind);
// NULL for a run under the inspector.
const Device *case_runs_device(const CaseRuns *runs, RunKind kind);
// The run's own findings, or else its mismatch's.
const GArray *case_runs_findings(const CaseRuns *runs, RunKind kind);
// The tool that the decision rests on, as results name it.
const char *case_runs_tool(const CaseRuns *runs);

// explain.c: appends the findings that say why the decision is what it is.
void explain_decision(const CaseRuns *runs, GArray *findings);
// explain.c: notes each tool that failed, or was overruled, on the way to it.
void explain_tools(const CaseRuns *runs, GPtrArray *notes);
