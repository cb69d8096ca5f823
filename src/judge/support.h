// Runs the bank's own kernels: references, setups and checkers. They are taken to be right, so one
// run on the first tool that can do it is enough.
#pragma once

#include "judge/compare.h"
#include "judge/program.h"

// The inspector, if the case allows it. Otherwise the device, then PoCL, then the inspector after
// all. `used`, if given, is told which it was.
Run *run_trusted(Program *program, const Device *device, const Case *test, const Plan *stage,
                 const GPtrArray *starts, Target *used);
// Whether such a kernel starts under the inspector.
bool is_inspected(const Judge *judge, const Case *test);
// Whether compiling with optimisation pays for itself on this case.
bool is_worth_optimising(const Case *test);

// Applies the case's setup, if it has one. NULL, with findings, when that fails.
GPtrArray *prepare_starts(const Judge *judge, const Device *device, const Exercise *exercise,
                          const Case *test, GArray *findings);

// Asks the case's checker, if it has one, about a run's buffers. False, with a finding, when it
// objects or fails. `support` is the program that holds it.
bool checker_accepts(Program *support, const Device *device, const Case *test, const Run *run,
                     const Run *reference, GArray *findings);
