// The judge: the machine's tools, and the settings that every verdict shares. It prints nothing,
// and all of it is safe to use from several threads.
#pragma once

#include "bank/exercise.h"
#include "run/machine.h"

typedef struct {
    const char *device; // as --device takes it; NULL for the best there is
    guint64 seed;
    double timeout;         // seconds on the device, for each case
    bool outputs_only;      // do without the inspector
    bool quiz_on_inspector; // for verify: leave the device out of a quiz, and try its precision
    bool every_case;        // go on to the device after a fault, as credit by case needs
    bool reveal_hidden;     // keep what hidden cases found and printed: never for a student's eyes
    bool keep_outputs;      // put each case's buffers in its result
    bool keep_expected;     // with them the scratch buffers, and what is expected
} JudgeOptions;

#define DEFAULT_TIMEOUT 10.0

typedef struct {
    JudgeOptions options;
    Machine *machine;
    const Device *device;
    const Device *fallback; // PoCL, for what `device` cannot run; NULL when a device was named
    const Device *card;     // what runs CUDA where `device` runs OpenCL C, or NULL
} Judge;

// Fails when there is no device, or no inspector although one is wanted. Starts no compiler.
Judge *judge_new(const JudgeOptions *options, GError **error);
// Stops every worker. Free the keys that use the judge first.
void judge_free(Judge *judge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Judge, judge_free)

// Starts the workers without waiting for them.
void judge_warm_up(const Judge *judge);

// The device to judge an exercise on: the fallback if the first lacks a required feature. NULL,
// with an `unsupported` finding, when neither will do.
const Device *judge_device_for(const Judge *judge, const Exercise *exercise, GArray *findings);

// What runs a language where OpenCL C would run on `device`. NULL when only the inspector can.
const Device *judge_device_in(const Judge *judge, const Device *device,
                              const SourceLanguage *language);

// As results name it. Interned, so never freed.
const char *device_label(const Device *device);
#define INSPECTOR_LABEL "the inspector"
// The same, where NULL is the inspector.
const char *tool_label(const Device *device);
bool device_is_pocl(const Device *device);
// Whether it is one that runs CUDA.
bool device_is_card(const Device *device);
// Whether warp calls are the hardware's own instructions there.
bool device_has_warps(const Device *device);
