// A *set-up* is all that it takes to run a kernel without an exercise: a value for each parameter,
// a size and a start for each buffer, and a launch. What the user has not given is guessed. It
// becomes an exercise's definition, which the bank then reads like any other.
#pragma once

#include "base/json.h"
#include "run/outline.h"

enum { MOST_ENTRANTS = 2 };

// What the user has said. Any of it may be NULL.
typedef struct {
    GStrv settings; // NAME=VALUE, NAME:SIZE or NAME:SIZE=VALUES
    GStrv defines;  // NAME=NUMBER
    char *global, *local;
} Wishes;

// Up to three sizes. Those beyond `dimensions` are 1.
typedef struct {
    guint32 dimensions; // 0 when it is not set
    guint64 size[3];
} Extent;

typedef struct {
    ParameterOutline parameter; // with the uses of both kernels
    char *value;                // a value, or a buffer's start, as a setting spells it
    bool value_is_given, size_is_given;
    bool is_size;   // an integer that says how large the data is
    gint64 number;  // of an integer
    Extent extent;  // of a buffer: its count, or its width and height
    char *count;    // the same count as an expression over the sizes, or NULL
    guint64 needed; // the count that the kernel's accesses ask for
} Argument;

// One kernel's launch. Its local memory is its own, and not part of what two kernels share.
typedef struct {
    const KernelOutline *kernel;
    Extent global, local;
    Guard guards[3][MOST_GUARDS]; // in terms of the arguments
    Parameters limits[3];         // the arguments whose product the launch covers
    bool by_group[3];             // with a work-group for each, not a work-item
    guint64 local_bytes[MOST_PARAMETERS];
    bool local_is_given[MOST_PARAMETERS];
} Entrant;

typedef struct {
    const Wishes *wishes;
    Extent global, local; // as the user gave them
    guint argument_count, entrant_count;
    Argument arguments[MOST_PARAMETERS]; // for every parameter that is no local pointer
    Entrant entrants[MOST_ENTRANTS];     // the kernel, and the one that it is compared with
    bool any_order;                      // outputs are compared as multisets
} Setup;

// settings.c: holds only what the user has given. `other` may be NULL.
Setup *setup_new(const KernelOutline *kernel, const KernelOutline *other, const Wishes *wishes,
                 GError **error);
void setup_free(Setup *setup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Setup, setup_free)
// settings.c: whether a setting names a parameter of this kernel.
bool setting_fits(const char *setting, const KernelOutline *kernel);
guint64 extent_volume(const Extent *extent);
// As in "64x32". The caller frees it.
char *extent_text(const Extent *extent);
bool argument_is_integer(const Argument *argument);
bool argument_is_buffer(const Argument *argument);
bool argument_is_output(const Argument *argument);

// launch.c: the work-group sizes that the kernel may be written for, as Extents, likeliest first.
GArray *likely_groups(const Setup *setup);
// launch.c: guesses the integers and the launches. With `is_ragged`, the sizes are no multiples of
// the group's, which tries the kernel's guards. False when it has none to try.
bool guess_launch(Setup *setup, const Extent *group, bool is_ragged);

// values.c: sorts the integers into sizes and others, and guesses all that is not a size.
void guess_values(Setup *setup);
// values.c: gives the buffer this count, and a start that suits it.
void buffer_resize(Argument *buffer, guint64 count, const char *expression);
// values.c: whether it holds the positions at which rows start.
bool holds_offsets(const Argument *argument);

// counts.c: gives each buffer the count that is most likely meant, once `needed` is known.
void guess_counts(Setup *setup);

// definition.c: the exercise that launches this entrant.
cJSON *setup_definition(const Setup *setup, guint entrant);
// definition.c: the user's defines, as a case has them. NULL when one is no whole number.
char *wishes_defines(const Wishes *wishes, GError **error);
