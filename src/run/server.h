// A command's connection to a server: the process that has loaded one tool, and forks a child for
// each session. All of it is safe to use from several threads.
#pragma once

#include "base/error.h"
#include "run/protocol.h"

typedef struct Server Server;

typedef enum {
    SERVER_COLD,    // starts sooner, but each of its sessions builds slowly
    SERVER_PRIVATE, // warms up, and ends with this command
    SERVER_SHARED,  // serves later commands too, where it can; see run/warm.h
} ServerMode;

// `library` is the driver to load, or NULL. Nothing starts yet.
Server *server_new(DriverKind kind, const char *library, ServerMode mode);
void server_free(Server *server);

// Starts the process without waiting for it, so that it warms up beside other work.
void server_start(Server *server);

// False while a session would have to wait for the server to warm up.
bool server_is_ready(Server *server);

// Has a child forked that owns the far ends of `channels`.
bool server_fork(Server *server, const int channels[CHANNEL_COUNT], GError **error);

// For a program that is about to die: no server can be used afterwards.
void servers_stop_all(void);
