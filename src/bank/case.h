// A case: an exercise's buffers and launches with every override applied and every size worked out.
// A `predict` quiz has one case, and a `statements` quiz one for each claim.
#pragma once

#include "bank/exercise.h"
#include "bank/reader.h"
#include "bank/sparse.h"
#include "run/protocol.h"

typedef enum {
    ROLE_INPUT,   // must end unchanged
    ROLE_EXPECT,  // compared with literal values
    ROLE_OUTPUT,  // compared with the reference's result
    ROLE_CHECKED, // judged by the checker kernel
    ROLE_SCRATCH,
} Role;

typedef enum {
    START_POISON,
    START_VALUES,
    START_FILL,
    START_RANDOM,
    START_SETUP,
    START_SPARSE,
    START_FIELDS
} StartKind;

// What a buffer may miss by as a whole. Each bound must hold.
typedef struct {
    double outliers;           // the share of cells that may miss the tolerance
    double mean_abs, mean_rel; // NO_BOUND unless given
} OverallTolerance;

enum { NO_BOUND = -1 };

typedef struct {
    PlanBuffer shape;
    guint storage; // which of the plan's buffers bears this name after the swaps
    guint64 width; // of a row, when it is two-dimensional; else 0
    Show show;
    bool has_show;   // else a quiz shows it as it shows its answer
    guint channels;  // the cells of a pixel
    bool is_picture; // an output that is drawn, or an input from a picture's file

    StartKind start;
    GBytes *values;
    guint64 low, high;  // bits; `low` is also the fill
    guint64 sorted_run; // 0 when it is not sorted
    guint matrix;       // START_SPARSE: which of the case's
    SparsePart part;    // START_SPARSE
    GArray *fields;     // START_FIELDS: for each, a BufferSpec of scalars that has its start

    Role role;
    GBytes *expect, *expect_marks;
    Tolerance tolerance;
    bool has_overall;
    OverallTolerance overall;
    bool any_order;
    bool checker_sees_reference;
} BufferSpec;

// An empty list of BufferSpec.
GArray *buffer_specs_new(void);
// Whether its start differs from seed to seed.
bool buffer_is_random(const BufferSpec *buffer);
// Whether judging it takes what the reference leaves in it.
bool buffer_needs_reference(const BufferSpec *buffer);

// The bytes that a list of them takes.
guint64 buffers_size(const GArray *buffers);

enum { NO_BUDGET = -1, MOST_BUFFERS = 64, MOST_LAUNCHES_IN_CASE = 10000 };

typedef struct OwnPlan OwnPlan;

typedef struct {
    const Exercise *exercise;
    char *name;
    bool hidden, inspect;
    guint64 seed; // of its random values
    Params *params;
    char *defines;    // "#define" lines for the top of the source
    GArray *buffers;  // BufferSpec
    GArray *matrices; // SparseShape
    GPtrArray *files; // the paths of the data files that it reads, as its definition has them
    // Only their launches and args are filled in. The last two may be NULL.
    Plan *main, *setup, *checker;
    char *checker_message;
    GArray *references; // guint: the buffers whose reference results the checker is given
    gint64 budget[COUNT_KINDS];

    double weight;
    bool is_tiered; // it is measured against the tiers' budgets
    gint64 tier_budgets[MOST_TIERS][COUNT_KINDS];
    guint most_launches; // this and the next limit a submission's own plan
    guint64 most_scratch_bytes;
    OwnPlan *own; // NULL until it has been given one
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
// A buffer of the main plan: the case's, and then those of an own plan. NULL after the last.
const BufferSpec *case_plan_buffer(const Case *test, guint index);
// Which of those bears the name of the case's buffer `index` after the swaps.
guint case_end(const Case *test, guint index);
// -1 when there is none of that name.
int case_find_buffer(const Case *test, const char *name);
// The buffer that a prediction asks for. A count is like a buffer of one `ulong`.
const BufferSpec *asked_buffer(const Exercise *exercise, const Case *test);
// Replaces each {{expression}} by its value. The caller frees it.
char *case_expand(const Case *test, const char *text);

// starts.c: each buffer's contents before the setup, as GBytes.
GPtrArray *case_starts(const Case *test);
// starts.c: `stage` is one of the case's three, and `starts` its buffers' contents. A checker's
// plan has one more buffer, for its objection, and then the case's `references`, whose contents
// follow the others in `starts`.
Plan *case_plan(const Case *test, const Plan *stage, const GPtrArray *starts);
#define CHECKER_BUFFER "wrong"

// The most that the inspector is given.
enum { INSPECTED_ITEMS_LIMIT = 1 << 26, INSPECTED_BYTES_LIMIT = 64 << 20 };
bool case_fits_inspector(const Case *test);
// The case that `--case` means, by its name or its number from 1. The error lists the choices.
const Case *find_visible_case(const GPtrArray *cases, const char *name, bool for_inspector,
                              GError **error);

// The readers behind exercise_cases. `override` is a case's own part, and may be NULL.
GPtrArray *read_cases(Reader *reader, const Exercise *exercise, const CaseOptions *options);
void read_buffers(Reader *reader, const cJSON *base, const cJSON *override, Case *test);
Plan *read_launches(Reader *reader, const cJSON *list, Case *test, bool is_checker);
Plan *read_few_launches(Reader *reader, const cJSON *list, Case *test, guint most);
void read_define(Reader *reader, const cJSON *node, Case *test);
int read_buffer_name(Reader *reader, const cJSON *node, const Case *test);
// cells.c: a literal, or for a string that is none, an expression.
guint64 read_cell(Reader *reader, const cJSON *node, Type type, Params *params);
// cells.c: one element: a value for all its cells, a flat list, or for a struct an object by field.
void read_element(Reader *reader, const cJSON *node, Type type, Params *params, void *data);
