// Plain `gpuquiz`.
#include "cli/catalogue.h"
#include "cli/student/tutor.h"

static int run(Invocation *call, GError **error)
{
    if (has_terminal() && !call->json)
        return run_tutor(call, NULL, NULL, error);
    const Work *work = invocation_work(call, error);
    if (!work)
        return FAILURE_USAGE;
    return work->is_initialised || call->json ? progress_command.run(call, error) : print_help();
}

const Command default_command = {
    "", "",
    "Quizzes and exercises in GPU programming, judged by running them.\n"
    "In a terminal, plain `gpuquiz` starts the course, or carries on where you stopped.",
    .run = run};
