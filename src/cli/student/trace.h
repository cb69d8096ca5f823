// Shows a trace: to step through in a terminal, and otherwise as text or JSON.
#pragma once

#include "cli/command.h"
#include "cli/student/console.h"
#include "judge/key.h"
#include "judge/tracer.h"

// The questions that show_trace answers, for any command that calls it.
extern const GOptionEntry trace_options[];
// Whether the options and the terminal make show_trace take the screen.
bool trace_is_interactive(const Invocation *call);
// Returns the exit status. `console` is NULL unless one is open already.
int show_trace(const Invocation *call, Tracer *tracer, const char *path, Console *console,
               GError **error);
// For the tutor: steps through a visible case that fails. What goes wrong is shown.
void step_through_file(AnswerKey *key, const char *path, Console *console);

// stepper.c: returns when the student quits, or when a question gets no answer.
void step_through(Tracer *tracer, TracePlace place, Console *console);
