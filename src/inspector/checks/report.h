// Findings, and the words for them: work-items, variables and elements as the student knows them.
#pragma once

#include "compile/ir.h"
#include "inspector/machine/machine.h"

// False when a finding of this verdict has these lines already, so that no text need be built.
bool report_is_new(const Machine *machine, Verdict verdict, LLVMValueRef site, LLVMValueRef other);
void report(Machine *machine, Verdict verdict, LLVMValueRef site, LLVMValueRef other,
            const char *advice, const char *format, ...) G_GNUC_PRINTF(6, 7);

// Before a report: it is about this lane of the running warp.
static inline void report_about_lane(Machine *machine, unsigned lane)
{
    machine->subject = (Subject){1, item_identity(machine, machine->warp->first + lane)};
}

// The caller frees each of these.
char *describe_item(const Machine *machine, guint32 identity);
// A lane of the running warp.
char *describe_lane(const Machine *machine, unsigned lane);
// Such as ".y", or nothing when the type is no vector.
char *describe_component(LLVMTypeRef type, guint64 component);
char *describe_element(const Machine *machine, const Region *region, gint64 offset);
// The same for a byte inside the region, down to the component of a vector.
char *describe_part(const Machine *machine, const Region *region, gint64 offset);
