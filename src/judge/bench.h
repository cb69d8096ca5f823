// Times a kernel that has passed, beside the reference, with the device's events.
#pragma once

#include "judge/key.h"

typedef struct {
    char *case_name; // the largest visible case
    const char *device;
    bool optimised;
    guint repeats;
    guint64 bytes;                     // of the case's buffers, scratch left out
    double seconds, reference_seconds; // medians; the second is 0 where there is no reference
} Timing;

void timing_clear(Timing *timing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Timing, timing_clear)

// Every repeat has fresh inputs, and its outputs are checked. False with a finding when one is
// wrong, and with `error` when the kernel cannot be timed here.
bool bench_source(AnswerKey *key, const Source *source, Timing *timing, GArray *findings,
                  GError **error);
