// An exercise, read and checked. docs/format.md describes its definition.
#pragma once

#include "bank/bank.h"
#include "bank/value.h"
#include "base/json.h"
#include "run/verdict.h"

typedef enum { KIND_CODE, KIND_PREDICT, KIND_STATEMENTS } Kind;
// Indexed by Kind, and NULL-terminated.
extern const char *const kind_names[];

enum { SOURCE_SIZE_LIMIT = 1024 * 1024 };

typedef enum { CHOICE_VALUE, CHOICE_OUTCOME, CHOICE_NONE } ChoiceKind;

typedef struct {
    ChoiceKind kind;
    char *text;      // as it is shown
    Verdict outcome; // of CHOICE_OUTCOME
    char *mistake;   // the misconception that leads to it, or NULL
    GBytes *values;  // what that misconception gives
    bool is_right;   // known once the question is solved
} Choice;

GArray *choices_new(void);

// A wrong way to read a quiz's kernel, as the kernel that would be right for it.
typedef struct {
    char *mistake, *source;
} Misconception;

typedef struct {
    char *text;
    char *path, *source; // of its probe
    Verdict true_if;
    char *error; // text that the probe's finding must hold, or NULL
    guint32 language;
    const cJSON *node;
} Claim;

// A param that a submission may set.
typedef struct {
    const char *name;
    gint64 low, high;
} Tunable;

typedef enum { PICTURE_BALLOT, PICTURE_SHUFFLE, PICTURE_TABLE, PICTURE_NONE } PictureKind;

// What `explain` draws from a quiz's run.
typedef struct {
    PictureKind kind;
    const char *buffer;
    const char *source; // PICTURE_SHUFFLE: the buffer with the values before it
    GStrv columns;      // PICTURE_TABLE: a heading for each element of a row
} Picture;

typedef struct {
    const Bank *bank;
    char *id;
    Kind kind;
    const char *title;
    double points;

    // The rest is empty in a summary.
    char *prompt;
    GStrv hints, requires;
    guint32 language;  // 120, 200 or 300
    char *source;      // kernels/ID.cl; NULL for `statements`
    char *support;     // kernels/ID.support.cl: setup and checker kernels, or NULL
    char *reference;   // answers/ID.cl, or NULL
    char *explanation; // or NULL
    char *stored_key;  // the `answer` of answers/ID.json, or NULL
    GArray *tunables;  // Tunable
    const char *ask;
    Show show;
    bool has_variants;
    GArray *choices;        // Choice
    GArray *misconceptions; // Misconception
    GArray *claims;         // Claim
    Picture picture;

    JsonFile *definition, *answers; // the second may be NULL
} Exercise;

// The error lists every fault, one to a line.
Exercise *exercise_load(const Bank *bank, const char *id, GError **error);
// Reads only what a listing needs.
Exercise *exercise_load_summary(const Bank *bank, const char *id, GError **error);
void exercise_free(Exercise *exercise);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exercise, exercise_free)

// A hash of everything in the bank that a verdict on this exercise depends on. The caller frees it.
char *exercise_digest(const Exercise *exercise);

// A kernel's text, with the line ends and marks of any editor removed.
char *source_read(const char *path, GError **error);
