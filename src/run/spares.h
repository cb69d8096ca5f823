// Sessions whose children open a device before they are needed. A GPU's driver does not survive a
// fork, and takes longer to open a context than to build and run a small kernel. A spare child has
// seen no submission, and serves only one, like any other.
#pragma once

#include "run/session.h"

typedef struct Spares Spares;

Spares *spares_new(Server *server, DriverKind kind, guint32 device);
void spares_free(Spares *spares);

// A session for that device. Each time that one is not ready, more are kept ahead, up to a few.
// Safe from several threads.
Session *spares_take(Spares *spares);
