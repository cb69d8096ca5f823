#include "suites.h"
#include "support/harness.h"

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    g_setenv("TERM", "xterm", TRUE);
    add_command_tests();
    add_drawing_tests();
    add_exam_tests();
    add_feedback_tests();
    add_folder_tests();
    add_round_tests();
    add_trace_tests();
    add_track_tests();
    add_try_tests();
    add_tutor_tests();
    return harness_run();
}
