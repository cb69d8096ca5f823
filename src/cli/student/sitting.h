// Puts an exam's questions to the student, against the clock.
#pragma once

#include "cli/student/commands.h"
#include "cli/student/console.h"
#include "study/mock_exam.h"

// Returns when the exam is over or the student quits. Each answer is saved as it is given.
bool sit_exam(Invocation *call, Console *console, MockExam *exam, GError **error);
