// What each command prints with --json, where it has no report file of its own.
#pragma once

#include "author/verify.h"
#include "judge/bench.h"
#include "judge/result.h"
#include "study/work.h"

void print_verify_json(const Judge *judge, const GPtrArray *file_faults,
                       Verification *const *verifications, guint count);
void print_publish_json(const char *folder, const GPtrArray *ids, const GPtrArray *solved);
void print_new_json(const char *id, const GPtrArray *paths);
void print_lesson_json(const char *topic, const char *lesson);
void print_init_json(const Work *work, const Bank *bank, guint added);
// `former` is where a kernel's copy is, or what a quiz's answer was.
void print_reset_json(const Exercise *exercise, const char *former);
// For an answer that a published bank keeps without judging it.
void print_answer_json(const char *id, const char *given);
void print_doctor_json(const GArray *checks, bool is_ready);
void print_devices_json(const Machine *machine, const Device *chosen, const Device *card);
void print_bench_json(const char *id, const Timing *timing);
void print_results_json(const GPtrArray *results, const char *device, guint64 seed,
                        bool on_one_line);
