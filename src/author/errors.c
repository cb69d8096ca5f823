#include "author/errors.h"

bool errors_gather(GError **errors, guint count, GError **error)
{
    g_autoptr(GString) all = g_string_new(NULL);
    Failure failure = FAILURE_MACHINE;
    for (guint i = 0; i < count; i++) {
        if (!errors[i])
            continue;
        g_string_append_printf(all, "%s%s", all->len ? "\n" : "", errors[i]->message);
        failure = errors[i]->code == FAILURE_USAGE ? FAILURE_USAGE : failure;
        g_clear_error(&errors[i]);
    }
    return all->len == 0 || fail(error, failure, "%s", all->str);
}
