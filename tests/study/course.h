// The small course that these tests study. In order, it has first/double (code), first/sum (a quiz
// with choices), second/negate (code) and second/minus (a quiz with variants and a misconception).
#pragma once

#include "support/harness.h"

#define KERNEL(name, body)                                                                         \
    "kernel void " name "(global const int *in, global int *out)\n{\n"                             \
    "    int i = get_global_id(0);\n    " body "\n}\n"
#define DOUBLE_STARTER KERNEL("twice", "out[i] = 0;")
#define DOUBLE_RIGHT KERNEL("twice", "out[i] = in[i] + in[i];")
#define DOUBLE_WRONG KERNEL("twice", "out[i] = in[i] + 2;")
#define DOUBLE_STRAY KERNEL("twice", "out[i + 1] = 2 * in[i];")
#define NEGATE_RIGHT KERNEL("negate", "out[i] = -in[i];")

// Writes it to ./bank.
void write_course(void);
// The same, with ./work made from it for the student "ada". That becomes the current folder.
void enter_work_folder(void);
// As above, but ./work is made from a published copy.
void enter_published_work_folder(void);

// The standing that `list` gives. Interned.
const char *standing_of(const char *id);
// In second/minus as `text` shows it, the right answer. Its misconception gives the negative.
int difference_in(const char *text);
// Runs gpuquiz with these arguments, as a shell reads them.
Outcome *run_in_shell(const char *before, const char *arguments);
// What goes `before` that, for a disk with no room.
#define FULL_DISK "trap '' XFSZ; ulimit -f 0;"

#define assert_file(path, wanted) check_file(path, wanted, G_STRLOC)
void check_file(const char *path, const char *wanted, const char *place);
#define assert_runs(status, ...)                                                                   \
    do {                                                                                           \
        g_autoptr(Outcome) outcome_ = GPUQUIZ(__VA_ARGS__);                                        \
        assert_status(outcome_, status);                                                           \
    } while (0)
