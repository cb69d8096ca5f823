#include "base/error.h"

bool fail(GError **error, Failure failure, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_propagate_error(error, g_error_new_valist(FAILURE_DOMAIN, (int)failure, format, args));
    va_end(args);
    return false;
}
