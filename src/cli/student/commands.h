// The students' commands, and what they share.
#pragma once

#include "cli/command.h"
#include "judge/key.h"
#include "judge/question.h"
#include "study/course.h"

extern const Command init_command, watch_command, quiz_command, list_command, lesson_command,
    show_command, hint_command, check_command, answer_command, explain_command, progress_command,
    reset_command, run_command, try_command, trace_command, profile_command, bench_command,
    devices_command, doctor_command, exam_command, track_command, skip_command;

// Opens the work folder and its bank, for a command that has nowhere else to keep what it does.
bool need_work_folder(Invocation *call, GError **error);
// The bank as the work folder's student stands in it. The caller frees it.
Course *open_course(Invocation *call, GError **error);
// The id that `name` means. It may also be the path of a kernel that is named after its exercise.
const char *find_id(Invocation *call, const char *name, GError **error);
// The id in the first argument, or with none the one that the student is at.
const char *chosen_id(Invocation *call, GError **error);
// The caller frees it.
Exercise *chosen_exercise(Invocation *call, GError **error);

// `name` if it is a kernel's file, else NULL.
const char *kernel_file(const char *name);
// The student's own file for a code exercise: `file` if given, else the work folder's.
char *submitted_path(Invocation *call, const Exercise *exercise, const char *file, GError **error);
// The same, also from a first argument that is a kernel. The starter stands in for a missing file.
char *path_or_starter(Invocation *call, const Exercise *exercise, const char *file, GError **error);
// Judges that file. The result says how a failed case was launched, or where to get a missing file.
Result *judge_submitted(AnswerKey *key, const char *path, GError **error);
// As print_results does.
int print_result(const Invocation *call, Result *result);

// The quiz in the variant of the work folder's student. It is solved if `solve`, or if it cannot be
// shown otherwise.
Question *pose_question(Invocation *call, const Exercise *exercise, bool solve, GError **error);
// The same in the variant of any `student`.
Question *pose_variant(Invocation *call, const Exercise *exercise, const char *student, bool solve,
                       GError **error);
// Puts an answer to the student's own variant in answers.json, where the folder is meant for that.
bool keep_answer(const Invocation *call, const char *id, const char *given, GError **error);
// Fails in a published bank, whose exercises are for credit.
bool may_reveal(const Exercise *exercise, GError **error);
