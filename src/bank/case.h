// A case: an exercise's buffers and launches with every override applied and every size worked out.
// A `predict` quiz has one case, and a `statements` quiz one for each claim.
#pragma once

#include "bank/exercise.h"
#include "bank/reader.h"
#include "run/protocol.h"

typedef enum {
    ROLE_INPUT,   // must end unchanged
    ROLE_EXPECT,  // compared with literal values
    ROLE_OUTPUT,  // compared with the reference's result
    ROLE_CHECKED, // judged by the checker kernel
    ROLE_SCRATCH,
} Role;

typedef enum { START_POISON, START_VALUES, START_FILL, START_RANDOM, START_SETUP } StartKind;

typedef struct {
    PlanBuffer shape;
    guint storage; // which of the plan's buffers bears this name after the swaps
    guint64 width; // of a row, when it is two-dimensional; else 0
    Show show;
    bool has_show; // else a quiz shows it as it shows its answer

    StartKind start;
    GBytes *values;
    guint64 low, high;  // bits; `low` is also the fill
    guint64 sorted_run; // 0 when it is not sorted

    Role role;
    GBytes *expect, *expect_marks;
    Tolerance tolerance;
    bool any_order;
} BufferSpec;

enum { NO_BUDGET = -1 };

typedef struct {
    char *name;
    bool hidden, inspect;
    guint64 seed; // of its random values
    Params *params;
    char *defines;   // "#define" lines for the top of the source
    GArray *buffers; // BufferSpec
    // Only their launches and args are filled in. The last two may be NULL.
    Plan *main, *setup, *checker;
    char *checker_message;
    gint64 budget[COUNT_KINDS];
} Case;

typedef struct {
    guint64 seed;
    Params *tuning; // a submission's values for tunable params, or NULL
} CaseOptions;

// Visible cases come first.
GPtrArray *exercise_cases(const Exercise *exercise, const CaseOptions *options, GError **error);
// The seed of a quiz's values: from its id, and from the student's if it has variants.
guint64 exercise_quiz_seed(const Exercise *exercise, const char *student);

const BufferSpec *case_buffer(const Case *test, guint index);
// -1 when there is none of that name.
int case_find_buffer(const Case *test, const char *name);
// The buffer that a prediction asks for. A count is like a buffer of one `ulong`.
const BufferSpec *asked_buffer(const Exercise *exercise, const Case *test);
// Replaces each {{expression}} by its value. The caller frees it.
char *case_expand(const Case *test, const char *text);

// starts.c: each buffer's contents before the setup, as GBytes.
GPtrArray *case_starts(const Case *test);
// starts.c: `stage` is one of the case's three, and `starts` its buffers' contents. A checker's
// plan has one more buffer at the end, for its objection.
Plan *case_plan(const Case *test, const Plan *stage, const GPtrArray *starts);
#define CHECKER_BUFFER "wrong"

// The most that the inspector is given.
enum { INSPECTED_ITEMS_LIMIT = 1 << 26, INSPECTED_BYTES_LIMIT = 64 << 20 };
bool case_fits_inspector(const Case *test);

// The readers behind exercise_cases. `override` is a case's own part, and may be NULL.
GPtrArray *read_cases(Reader *reader, const Exercise *exercise, const CaseOptions *options);
void read_buffers(Reader *reader, const cJSON *base, const cJSON *override, Case *test);
Plan *read_launches(Reader *reader, const cJSON *list, Case *test, bool is_checker);
int read_buffer_name(Reader *reader, const cJSON *node, const Case *test);
// A literal, or for a string that is none, an expression.
guint64 read_cell(Reader *reader, const cJSON *node, Type type, Params *params);
