#include "run/spares.h"

// Each spare holds some of the card's memory, and one check seldom needs more than two sessions.
enum { MOST_SPARES = 4, SESSIONS_BEFORE_SPARES = 2 };

struct Spares {
    Server *server;
    DriverKind kind;
    guint32 device;
    GMutex lock;
    GQueue sessions; // the oldest first
    guint wanted, taken;
};

Spares *spares_new(Server *server, DriverKind kind, guint32 device)
{
    Spares *spares = g_new(Spares, 1);
    *spares = (Spares){server, kind, device};
    g_mutex_init(&spares->lock);
    return spares;
}

void spares_free(Spares *spares)
{
    if (!spares)
        return;
    g_queue_clear_full(&spares->sessions, (GDestroyNotify)session_free);
    g_mutex_clear(&spares->lock);
    g_free(spares);
}

Session *spares_take(Spares *spares)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&spares->lock);
    const Session *oldest = g_queue_peek_head(&spares->sessions);
    if (++spares->taken > SESSIONS_BEFORE_SPARES && (!oldest || session_is_opening(oldest)))
        spares->wanted = MIN(spares->wanted + 1, MOST_SPARES);
    while (spares->sessions.length <= spares->wanted) {
        Session *session = session_new(spares->server, spares->kind);
        session_start_opening(session, spares->device);
        g_queue_push_tail(&spares->sessions, session);
    }
    return g_queue_pop_head(&spares->sessions);
}
