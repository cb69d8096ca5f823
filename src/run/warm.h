// Warm servers. Loading a compiler takes longer than judging a kernel, so a server stays for a few
// idle minutes, and the user's next command finds it through a socket.
//
// The user has one private folder among the temporary files. In it, each warm server has a folder
// with its socket and its children's files. That folder's name is a hash of all that the server
// inherited, so a command only ever gets a server like the one that it would have started.
//
// Whoever connects, starts a server or ends one holds a lock on the private folder. A command makes
// the socket itself before it starts the server, so others can connect while that warms up.
#pragma once

#include "run/protocol.h"

#define WARM_SOCKET "socket"

// How long an idle server stays: GPUQUIZ_KEEP_WARM, or three minutes. With 0, none does.
guint warm_seconds(void);
// Makes that 0 for this command. Call it before any server starts.
void warm_disable(void);

// The folder of this warm server, whether or not it runs. NULL when this process cannot tell what a
// server would inherit from it.
char *warm_folder(const char *program, DriverKind kind, const char *library);

// Locks the private folder above `folder`, and returns the descriptor to close. Returns -1 when it
// is not private to this user, or stays locked for long.
int warm_lock(const char *folder);

// These three need the lock. The first two return a socket, or -1.
int warm_connect(const char *folder);
// Makes `folder`, after removing what servers that were killed have left.
int warm_listen(const char *folder);
// Also removes the private folder, if that is then empty.
void warm_remove(const char *folder);

bool peer_is_same_user(int socket);
