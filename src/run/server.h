// Starts and stops servers: the warm worker processes that fork a child for each session.
#pragma once

#include "base/error.h"
#include "run/protocol.h"

typedef struct Server Server;

// `library` is the OpenCL driver to load, or NULL for the preprocessor. Nothing starts yet.
// A server that is not `warm` starts sooner, but each of its sessions builds slowly.
Server *server_new(DriverKind kind, const char *library, bool warm);
void server_free(Server *server);

// Starts the process without waiting for it, so that it warms up beside other work.
void server_start(Server *server);

// Has a child forked that owns the far ends of `channels`. Safe from several threads.
bool server_fork(Server *server, const int channels[CHANNEL_COUNT], GError **error);

// It is ready once it has given a child. Until then, a session may wait for it to warm up.
void server_mark_ready(Server *server);
bool server_is_ready(Server *server);

// Makes Ctrl-C and SIGTERM stop every server and remove its scratch folder before the program
// dies of the signal. Call it before any thread starts. `farewell`, if set, runs first.
void servers_stop_on_signals(void);
void servers_set_farewell(void (*farewell)(void));

// Why workers cannot be confined on this machine, or NULL when they can.
const char *confinement_missing(void);
