#include "cli/student/commands.h"

const Command *const student_commands[] = {&init_command,    &watch_command,  &list_command,
                                           &show_command,    &check_command,  &answer_command,
                                           &explain_command, &run_command,    &bench_command,
                                           &devices_command, &doctor_command, NULL};

Question *pose_question(Invocation *call, const Exercise *exercise, bool solve, GError **error)
{
    const Work *work = invocation_work(call, error);
    g_autoptr(Question) question = work ? question_new(exercise, work->student, error) : NULL;
    if (!question || (!solve && !question_needs_solving_to_show(question)))
        return g_steal_pointer(&question);
    const Judge *judge = invocation_judge(call, error);
    return judge && question_solve(question, judge, error) ? g_steal_pointer(&question) : NULL;
}

char *submitted_path(Invocation *call, const Exercise *exercise, const char *file, GError **error)
{
    if (exercise->kind != KIND_CODE) {
        fail(error, FAILURE_USAGE, "%s is a quiz; use `gpuquiz answer %s VALUE`", exercise->id,
             exercise->id);
        return NULL;
    }
    if (file && !g_file_test(file, G_FILE_TEST_EXISTS)) {
        fail(error, FAILURE_USAGE, "%s: no such file", file);
        return NULL;
    }
    const Work *work = file ? NULL : invocation_work(call, error);
    return work ? work_kernel_path(work, exercise->id) : g_strdup(file);
}

bool may_reveal(const Exercise *exercise, GError **error)
{
    return !exercise->bank->is_published ||
           fail(error, FAILURE_USAGE,
                "this bank is published for a course, and keeps its answers back");
}
