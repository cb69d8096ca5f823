// The answer key of a code exercise for one seed: its cases, their inputs, and what the reference
// makes of them. Each part is worked out when it is first needed, and then serves every
// submission. It is safe to share between threads.
#pragma once

#include "judge/program.h"

enum { TOOL_INSPECTOR, TOOL_POCL, TOOL_GPU, TOOL_KINDS };

typedef struct {
    GPtrArray *starts;
    Run *reference; // NULL when the bank has neither a reference nor published results
    Target target;  // where it ran
    // See answer_key_second_opinion. A published bank has one at most, in the first place.
    Run *seconds[TOOL_KINDS];
    bool was_asked[TOOL_KINDS];
    bool knows_precision, is_inexact; // see answer_key_may_be_inexact
    Run *other;                       // see answer_key_costs
} KeyCase;

typedef struct {
    const Judge *judge;
    const Exercise *exercise;
    guint64 seed;      // the judge's, or in a published bank the one it was published with
    GPtrArray *cases;  // with the reference's own plan, if it has one
    bool builds_ahead; // compile for the device during the inspection: for when cores are idle
    // These three are for a student's own commands. Grading leaves them unset.
    bool shows_hidden_failure; // keep all of a hidden case that gives the verdict
    bool skips_hidden;
    const Case *only; // one of `cases`, to run no other

    GMutex lock;
    Program *reference, *other_reference; // the second is in the other language, or NULL
    JsonFile *published;
    KeyCase *parts;
} AnswerKey;

// Runs nothing yet. The judge and the exercise must outlive it.
AnswerKey *answer_key_new(const Judge *judge, const Exercise *exercise, GError **error);
void answer_key_free(AnswerKey *key);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AnswerKey, answer_key_free)

// NULL on failure: with `error` set when the bank is at fault, else with findings.
const KeyCase *answer_key_case(AnswerKey *key, guint index, const Device *device, GArray *findings,
                               GError **error);
// The reference's result on another tool: the inspector, for a NULL `device`. PoCL compiles it the
// plain way. NULL when there is no other result to be had.
const Run *answer_key_second_opinion(AnswerKey *key, guint index, const Device *device);
// What a kernel in this language is compared with: the inspected run of the reference in the same
// language if there is one, and else `usual`.
const Run *answer_key_costs(AnswerKey *key, guint index, const SourceLanguage *language,
                            const Run *usual);
// Whether the reference's output changes when inexact operations err. A bank that was published
// before this was recorded gets the benefit of the doubt.
bool answer_key_may_be_inexact(AnswerKey *key, guint index);
// Ends the reference's sessions, which the parts worked out so far no longer need.
void answer_key_rest(AnswerKey *key);

// published.c: the visible cases' results, as results/ID.json of a published bank holds them, and
// in `values` their buffers, for results/ID.bin.
cJSON *answer_key_publish(AnswerKey *key, GBytes **values, GError **error);
// published.c: one case of them, with the second opinion where that differed.
bool published_part(const AnswerKey *key, guint index, GPtrArray *starts, KeyCase *part,
                    GError **error);
