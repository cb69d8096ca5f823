// Each of these adds one file's tests.
#pragma once

void add_command_tests(void);
void add_drawing_tests(void);
void add_exam_tests(void);
void add_feedback_tests(void);
void add_folder_tests(void);
void add_round_tests(void);
void add_trace_tests(void);
void add_track_tests(void);
void add_try_tests(void);
void add_tutor_tests(void);
