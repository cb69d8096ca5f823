// The parts of a server program that do not depend on its back end.
#pragma once

#include "run/server/backend.h"

// A back end that has started.
typedef struct {
    const Backend *backend;
    void *state;
    SandboxNeeds needs;
    const char *scratch;
} Service;

// serve.c: hands out sessions until gpuquiz hangs up.
void serve(const Service *service);

// converse.c: answers one session's requests.
void converse(const Service *service, int socket);
