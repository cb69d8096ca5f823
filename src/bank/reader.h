// Reads typed fields from a definition. A field that is wrong is noted, with its file, line and
// JSON path, and reading goes on with a harmless value, so that one pass finds every fault.
// A NULL node is a field that was left out, and gives the fallback.
#pragma once

#include "bank/expression.h"
#include "base/json.h"
#include "run/source.h"

typedef struct {
    const JsonFile *files[2]; // the definition, and its answers if there are any
    GPtrArray *faults;        // NULL until there is one
    guint fault_count;        // repeats included
    GPtrArray *warnings;      // where to put them, or NULL
    // Prose is read for this language, and with `rewords` gets its terms. NULL leaves it as it is.
    const SourceLanguage *language;
    bool rewords;
    bool is_plan; // its author gets no warnings, so a likely slip is a fault
} Reader;

// Frees the faults. Returns false, with all of them in `error`, if there were any.
bool reader_finish(Reader *reader, GError **error);

void reader_fault(Reader *reader, const cJSON *node, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Warns if the number looks meant as a float, but was worked out in integers.
void reader_check_float(Reader *reader, const cJSON *node, Number number);
void reader_unknown(Reader *reader, const cJSON *node, const char *what, const char *name,
                    const char *const *known);

// `known` is the allowed keys, separated by spaces; NULL allows any. False unless it is an object.
bool read_object(Reader *reader, const cJSON *node, const char *known);
bool read_list(Reader *reader, const cJSON *node, int fewest, int most);
const cJSON *read_required(Reader *reader, const cJSON *object, const char *key);
// Refuses a version that this release does not know.
bool read_format(Reader *reader, const cJSON *root);

const char *read_string(Reader *reader, const cJSON *node);
// A C identifier that fits a plan's names.
bool read_name(Reader *reader, const cJSON *node, const char *name);
// One string, or a list of lines. The caller frees it.
char *read_prose(Reader *reader, const cJSON *node);
bool read_flag(Reader *reader, const cJSON *node, bool fallback);
// The index in `words`, which is NULL-terminated.
guint read_word(Reader *reader, const cJSON *node, const char *const *words, guint fallback);
// A language's key. NULL is the fallback.
const SourceLanguage *read_language(Reader *reader, const cJSON *node);
// A number that is not negative.
double read_amount(Reader *reader, const cJSON *node, double fallback);
double read_up_to(Reader *reader, const cJSON *node, double fallback, int most);
// A number or an expression, from `low` to `high`. `low` is the fallback.
gint64 read_size(Reader *reader, const cJSON *node, Params *params, gint64 low, gint64 high);
// A number or an expression, whole or not. The fallback is 1.
Number read_quantity(Reader *reader, const cJSON *node, Params *params);
