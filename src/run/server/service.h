// The parts of a server program that do not depend on its back end.
#pragma once

#include "run/server/backend.h"

#include <sys/types.h>

// A back end that has started.
typedef struct {
    const Backend *backend;
    void *state;
    SandboxNeeds needs;
    const char *program, *scratch;
    guint idle_seconds; // how long it waits for another command; 0 when it serves only one
} Service;

// serve.c: hands out sessions until no command wants any more, and removes the scratch folder.
void serve(const Service *service);

// child.c
G_NORETURN void child_run(const Service *service, const int channels[CHANNEL_COUNT]);
// Relative to the working folder of the server, and of any child.
char *child_folder(pid_t pid);
void close_inherited_descriptors(void);

// converse.c: answers one session's requests.
void converse(const Service *service, int socket);
