// Bytes as the student knows them: `tile[2][3]`, `float`, `1.5`.
#pragma once

#include "compile/source_types.h"
#include "inspector/machine/machine.h"

typedef struct {
    Machine *machine;
    GHashTable *types; // of regions, by their buffers or variables
} Describer;

// `size` bytes that lie `offset` bytes into something, and a ByteState for each.
typedef struct {
    gint64 offset;
    guint64 size;
    const guint8 *bytes, *states; // NULL when there is no value to show
} Bytes;

// Those of the work-item at `index` in the running group.
Bytes region_bytes(const Region *region, guint32 index, gint64 offset, guint64 size);
const SourceType *region_type(Describer *describer, const Region *region);

// Each fills in the record's name, type and value.
void describe_variable(Describer *describer, const char *name, const SourceType *type, Bytes bytes,
                       TraceRecord *record);
// It also fills in the cell.
void describe_memory(Describer *describer, const Region *region, Bytes bytes, TraceRecord *record);

// The cell of this region that has a name such as "tile[2][3]". Its region is 0 when none has.
TraceCell find_cell(Describer *describer, const Region *region, const char *name);
