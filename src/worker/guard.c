#include "worker/guard.h"

#include <string.h>

enum { GUARD_BYTE = 0xC9 };

void guard_fill(guint8 zone[GUARD_SIZE])
{
    memset(zone, GUARD_BYTE, GUARD_SIZE);
}

void guard_check(const guint8 zone[GUARD_SIZE], size_t offset, const PlanBuffer *buffer,
                 GArray *findings)
{
    for (size_t i = 0; i < GUARD_SIZE; i++) {
        if (zone[i] == GUARD_BYTE)
            continue;
        const gint64 element = (gint64)type_size(buffer->type);
        const gint64 byte = (gint64)(offset + i) - GUARD_SIZE;
        const gint64 index = (byte < 0 ? byte - element + 1 : byte) / element;
        finding_advise(findings_add(findings, VERDICT_OUT_OF_BOUNDS, 0,
                                    "The kernel wrote %s[%ld], but %s has %lu elements.",
                                    buffer->name, index, buffer->name, buffer->count),
                       "Compare each index with the size before you use it.");
        return;
    }
}
