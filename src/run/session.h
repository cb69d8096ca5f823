// One confined child of a server, holding one program. Whatever the child does, each call returns
// within its limits, and what went wrong is a finding.
#pragma once

#include "run/profile.h"
#include "run/server.h"

typedef struct Session Session;

typedef struct {
    GArray *findings;
    ProgramFacts program;
    RunFacts facts;
    GPtrArray *buffers; // GBytes in the plan's order; empty when the run did not reach its end
    GPtrArray *marks;   // GBytes with a mark for each cell; empty except from the inspector
    GArray *lines;      // LineProfile; empty unless the inspector was asked for them
    char *printed;      // the kernel's printf output, capped; NULL when there is none
    GArray *trace;      // TraceRecord: the answer, if the run had a question
} Run;

Run *run_new(void);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

Session *session_new(Server *server, DriverKind kind);
// Does not wait: the server ends the child, and all that it started, when it sees the hang-up.
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

// False once the child has died or been stopped. A new session is needed then.
bool session_is_alive(const Session *session);

// The child opens a device, ahead of its build, while the caller goes on.
void session_start_opening(Session *session, guint32 device);
bool session_is_opening(const Session *session);

// Each of these three appends to `findings` when it fails.
void session_describe(Session *session, GArray *devices, GArray *findings);
char *session_translate(Session *session, const Request *request, const char *source,
                        GArray *findings);
void session_finish_build(Session *session, ProgramFacts *facts, GArray *findings);
// After a build on the inspector, and before any run: appends a KernelOutline for each kernel.
void session_outline(Session *session, GArray *kernels, GArray *findings);
// The child compiles while the caller goes on.
void session_start_build(Session *session, const Request *request, const char *source);

// `seconds` is processor time where the kernel runs on the CPU, so load on the machine does not
// count, and elapsed time on a GPU.
Run *session_run(Session *session, const Request *request, const Plan *plan, double seconds);
