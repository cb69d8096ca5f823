// A back end is what a server program does with kernels: the inspector, or a device's driver. It is
// one table of functions. This folder does the rest, the same for each: it forks a child for each
// session, confines it, and holds the conversation of run/protocol.h.
//
// `start` runs once in the server, which never sees a submission. Every other function runs in a
// confined child, on that child's copy of the state. A session may translate any number of times,
// then build once, and then run any number of plans. The sandbox closes further after the build.
#pragma once

#include "run/profile.h"

typedef struct {
    DriverKind kind;
    const char *library; // the driver to load, or NULL
    bool warm;           // many sessions will follow, so warming up pays
} BackendSettings;

// What a back end's children need from their sandbox. While it builds, every child may also read
// the system's programs and libraries, and write in a working folder of its own.
typedef struct {
    // NULL, or NULL-terminated lists of glob patterns, with braces.
    const char *const *programs; // may be read and executed
    const char *const *readable;
    const char *const *devices; // may be read and written
    const char *system_calls;   // NULL, or more calls to allow, with a space between names
    const char *ignored_calls;  // the same, for calls that must succeed but need do nothing
    bool keeps_files;           // the paths stay in reach while a kernel runs
    bool starts_threads;        // even while a kernel runs
    bool reserves_addresses;    // it maps far more than it uses, so only its data is capped
    guint memory_mebibytes;     // for the tools
    guint buffer_copies;        // further bytes for each byte of a plan's buffers
    guint stack_mebibytes;      // 0 keeps the usual stack
} SandboxNeeds;

// What came of one plan. The lists start empty, and the facts as zeros.
typedef struct {
    GArray *findings;
    RunFacts facts;
    GPtrArray *buffers; // GBytes, in the plan's order
    GPtrArray *marks;   // GBytes with a mark for each cell; only the inspector gives them
    GArray *lines;      // LineProfile, when the inspector is asked for them
    GArray *trace;      // TraceRecord: the inspector's answer to the request's question
} RunOutput;

typedef struct {
    // Returns the state, and fills in `needs`, which starts as zeros. It must start no thread. The
    // server's working folder is its own, and lies beside those of its children.
    void *(*start)(const BackendSettings *settings, SandboxNeeds *needs);
    // Appends a DeviceInfo for each device.
    void (*describe)(void *state, GArray *devices, GArray *findings);
    // The one text that every device compiles, or NULL with findings. Only the inspector has it.
    char *(*translate)(void *state, const Request *request, const char *source, GArray *findings);
    void (*build)(void *state, const Request *request, const char *source, ProgramFacts *facts,
                  GArray *findings);

    // A run has three steps, so that only the launches count against the time limit. All three are
    // always called, and then `release`; the request, the plan and `output` last until then. `load`
    // may take `plan->starts`. What a kernel prints goes to standard output.
    void *(*load)(void *state, const Request *request, Plan *plan, RunOutput *output);
    void (*launch)(void *execution);
    // Adds the buffers and marks. False, with a finding, when the run did not reach its end.
    bool (*collect)(void *execution);
    void (*release)(void *execution);

    // May be NULL. Does the part of `build` that needs no source, ahead of time. If that fails,
    // `build` must try again and report it.
    void (*open)(void *state, guint32 device);
    // Only the inspector has it. Appends a KernelOutline for each kernel of the build.
    void (*outline)(void *state, GArray *kernels);
} Backend;

// The kind of driver that a server program was started for.
DriverKind backend_kind(int argc, char **argv);
// The whole of a server program's `main`.
int backend_main(int argc, char **argv, const Backend *backend);
