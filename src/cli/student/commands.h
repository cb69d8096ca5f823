// The students' commands, and what they share.
#pragma once

#include "cli/command.h"
#include "judge/question.h"

extern const Command list_command, show_command, answer_command, check_command, run_command,
    explain_command, bench_command, devices_command, doctor_command, watch_command, init_command;

// The quiz in the variant of the work folder's student. It is solved if `solve`, or if it cannot be
// shown otherwise.
Question *pose_question(Invocation *call, const Exercise *exercise, bool solve, GError **error);
// The student's own file for a code exercise: `file` if given, else the work folder's.
char *submitted_path(Invocation *call, const Exercise *exercise, const char *file, GError **error);
// Fails in a published bank, whose quizzes are for credit.
bool may_reveal(const Exercise *exercise, GError **error);
