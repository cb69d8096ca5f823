// A quiz as one student meets it, and its answer, which comes from running its kernels.
#pragma once

#include "judge/program.h"
#include "judge/result.h"

typedef struct {
    const Exercise *exercise;
    GPtrArray *cases;  // one for a prediction; one for each claim
    GPtrArray *starts; // a prediction's buffers before the run
    GArray *choices;   // Choice; lettered a, b, c in this order
    // If set, from question_programs_new: variants solved on one thread then compile only once.
    GHashTable *programs;

    // The rest is set by question_solve.
    const char *device;
    bool outputs_only;
    Verdict outcome;    // `pass` when the kernel ran to its end
    GArray *findings;   // why it did not; for `statements`, what each probe gave, in order
    GPtrArray *buffers; // a prediction's buffers after the run; empty unless it ran to its end
    GBytes *values;     // the asked buffer's, or the asked count; NULL likewise
    GArray *lines;      // LineProfile, when a count is asked for; else NULL
    GPtrArray *notes;   // text, as a Result's
    char *printed;
    guint32 true_claims; // bit 0 is claim 1
    char *answer;        // as a student would type it
    bool answer_is_partial, is_solved;
    // For verify. Each text is interned, or NULL.
    const char *disagreeing_device; // it and the inspector gave different answers
    const char *inexact_name;       // the answer changes when this operation errs
    guint32 inexact_line;
} Question;

// Runs nothing. `student` picks the variant, and may be NULL. The exercise must outlive it.
Question *question_new(const Exercise *exercise, const char *student, GError **error);
void question_free(Question *question);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Question, question_free)

// Free it before the judge that it was used with.
GHashTable *question_programs_new(void);

// Whether its choices or inputs are known only after question_solve.
bool question_needs_solving_to_show(const Question *question);
// Runs its kernels, whatever comes of that. Fails only when a tool does, or a probe is broken.
bool question_run(Question *question, const Judge *judge, GError **error);
// Runs it, and finds the right choice. Fails with FAILURE_MACHINE when a tool does, and
// FAILURE_USAGE when the bank is at fault.
bool question_solve(Question *question, const Judge *judge, GError **error);

// The letter of the right choice, or 0 when there are no choices or not exactly one is right.
char question_right_letter(const Question *question);
// Whether `given` is a letter, a value or an outcome that this question can take. Needs no solving.
bool question_understands(const Question *question, const char *given, GError **error);
// For a solved question. What it does not understand is a wrong answer.
Result *question_judge(const Question *question, const char *given);

// quiz_run.c: what the kernel does with one of the question's cases. A run with findings is the
// quiz's outcome. It also sets the question's device, and any doubt about its answer.
Run *question_run_case(Question *question, const Judge *judge, const Device *device,
                       Program *program, guint index, const GPtrArray *starts);
// answer.c: whether the bank's stored key says that the asked buffer holds these values, or that a
// claim has this truth.
bool stored_key_has_values(const Question *question, GBytes *values);
bool stored_key_has_claim(const Question *question, guint index, bool is_true);
// answer.c: whether this text is the solved question's answer, without reading it as a letter.
bool question_is_answered_by(const Question *question, const char *text);
