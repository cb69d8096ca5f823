// An exercise, read and checked. docs/format.md describes its definition. One definition serves
// every language, and an Exercise is that definition as the reader of one language meets it.
#pragma once

#include "bank/data_files.h"
#include "bank/forms.h"
#include "base/json.h"
#include "run/protocol.h"
#include "run/value.h"

typedef enum { KIND_CODE, KIND_PREDICT, KIND_STATEMENTS } Kind;
// Indexed by Kind, and NULL-terminated.
extern const char *const kind_names[];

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
    char *mistake;
    Source *source;
} Misconception;

typedef struct {
    char *text;
    Forms probes;
    const Source *source; // the probe to run; NULL in a published bank
    Verdict true_if;
    char *error; // text that the probe's finding must hold, or NULL
    guint32 opencl_version;
    const cJSON *node;
} Claim;

// A param that a submission may set.
typedef struct {
    const char *name;
    gint64 low, high;
} Tunable;

// Points for a right kernel that also keeps a budget, or a time.
typedef struct {
    const char *name;
    double points;
    const cJSON *budget; // or NULL; each case works it out
    double time;         // the most, as a multiple of the reference's; or 0
    int after;           // an earlier tier that must be met, or -1
} Tier;

enum { MOST_TIERS = 8 };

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
    char *title;
    double points;
    bool is_without_bank;
    Languages languages;            // those in which it has a form: for code, a starter
    const SourceLanguage *language; // the one that it was read in

    // The rest is empty in a summary.
    char *prompt;
    GStrv keywords, hints, requires;
    guint32 opencl_version; // 120, 200 or 300
    Forms kernels;          // kernels/ID
    Forms supports;         // kernels/ID.support: setup and checker kernels
    Forms references;       // answers/ID
    // The forms for the reader, or NULL. Expected values come from exercise_key_reference.
    const Source *source, *reference;
    const Source *support;   // the same for every reader
    char *explanation;       // or NULL
    char *stored_key;        // the `answer` of answers/ID.json, or NULL
    GArray *tunables;        // Tunable
    const cJSON *plan_rules; // "own_plan", or NULL when a submission cannot have one
    Tier tiers[MOST_TIERS];
    guint tier_count;
    const char *ask; // a buffer's name, or a count's
    bool asks_count;
    CountKind asked_count;
    GArray *structs;     // Type
    DataFiles *files;    // those that its cases read
    GPtrArray *warnings; // text: what may not mean what its author thinks
    Show show;
    bool has_variants;
    GArray *choices;        // Choice
    GArray *misconceptions; // Misconception
    GArray *claims;         // Claim
    Picture picture;

    JsonFile *definition, *answers; // the second may be NULL
} Exercise;

// In the language of the bank's reader, if it has a form in it. The error lists every fault, one to
// a line.
Exercise *exercise_load(const Bank *bank, const char *id, GError **error);
Exercise *exercise_load_in(const Bank *bank, const char *id, const SourceLanguage *language,
                           GError **error);
// An exercise that is in no bank, with `source` as its starter. It need not compare any buffer, nor
// fit the inspector. Its faults name no file.
Exercise *exercise_without_bank(const cJSON *definition, const Source *source, GError **error);
// Reads only what a listing needs.
Exercise *exercise_load_summary(const Bank *bank, const char *id, GError **error);
void exercise_free(Exercise *exercise);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exercise, exercise_free)

// A hash of everything in the bank that a verdict on this exercise depends on. The caller frees it.
char *exercise_digest(const Exercise *exercise);

bool exercise_has_language(const Exercise *exercise, const SourceLanguage *language);
// The same for every reader, so that the language of a submission does not change its key.
const Source *exercise_key_reference(const Exercise *exercise);
// The language that a file's extension says, or else the exercise's.
const SourceLanguage *exercise_language_of(const Exercise *exercise, const char *path);
// A kernel in that language.
Source *exercise_submission(const Exercise *exercise, const char *path, const char *text);
// Puts this file in the place of its kernel.
bool exercise_replace_kernel(Exercise *exercise, const char *path, GError **error);
// A reader of its definition.
Reader exercise_reader(const Exercise *exercise);
