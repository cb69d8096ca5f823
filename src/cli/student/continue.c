#include "cli/student/commands.h"

static int run(Invocation *call, GError **error)
{
    return list_command.run(call, error);
}

const Command default_command = {
    "", "", "Quizzes and exercises in GPU programming, judged by running them.", .run = run};
