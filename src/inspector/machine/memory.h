// Loads and stores. The lanes of one access are split by the region that they point into, which is
// nearly always the same for all. Each such *target* is checked, counted and then carried out.
#pragma once

#include "inspector/machine/machine.h"

// Lanes whose access lies inside one region.
typedef struct {
    const Access *access;
    Region *region;
    Lanes lanes;
    guint32 size;
    bool by_group; // an async copy, which no one work-item makes
    guint32 offsets[WARP_SIZE];
} Target;

// NULL when the number is no region's.
Region *memory_region(Machine *machine, guint64 number);
// A region in global memory takes `start`; any other is given NULL.
Region *region_new(Region shape, guint32 copies, guint8 *start);
void region_free(Region *region);

static inline guint64 region_number(guint64 address)
{
    // A negative index borrows from the region's number, and rounding to the nearest undoes that.
    return (address + ((guint64)1 << (OFFSET_BITS - 1))) >> OFFSET_BITS;
}

static inline guint64 region_bit(guint64 number)
{
    return (guint64)1 << number % 64;
}

// Takes the next target out of `*remaining`, given its access, size and `by_group`. Stray lanes are
// reported and dropped. False when no lane is left.
bool memory_next_target(Machine *machine, const Register *address, Lanes *remaining,
                        Target *target);
// Tells the checks that the target's lanes touch `size` bytes, `skip` bytes after their offsets.
// `unchanged` has the lanes of a write that stored what was there already.
void memory_touch(Machine *machine, const Target *target, guint32 skip, guint32 size,
                  Lanes unchanged);

// Where a lane's bytes, and their states, are within the region's.
static inline size_t target_place(const Machine *machine, const Target *target, unsigned lane)
{
    return (machine->warp->first + lane) * target->region->stride + target->offsets[lane];
}

// One scalar for each of the target's lanes.
void memory_read(Machine *machine, const Target *target, Part part, Register *to);
void memory_write(Machine *machine, const Target *target, Part part, const Register *from);
// Copies `size` bytes for each lane. `op` has the two accesses.
void memory_copy(Machine *machine, const Op *op, const Register *to, const Register *from,
                 Target lanes_and_size);

// The address comes first, then a register for each of the access's parts.
Handler run_load, run_store;
// Their inputs are the destination, the source or the byte, and the size. A copy's number says
// whether the two must not overlap.
Handler run_copy, run_fill;
// Its input is a private variable, which loses its value.
Handler run_forget;
// Gives 1 where its input points into the Space that is its number.
Handler run_is_in_space;
