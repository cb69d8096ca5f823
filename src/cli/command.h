// A command, and what it is given. Each has a short file; three tables list them.
#pragma once

#include "judge/judge.h"
#include "judge/result.h"
#include "study/work.h"

enum { EXIT_PASSED = 0, EXIT_NOT_PASSED = 1 }; // the others are Failure's

// The shared options that a command's help lists. Every command accepts them all.
typedef enum {
    USES_BANK = 1 << 0,
    USES_JUDGE = 1 << 1, // --device, --timeout, --outputs-only
    USES_SEED = 1 << 2,
    USES_JOBS = 1 << 3,
    USES_JSON = 1 << 4,
    USES_WORK = 1 << 5,
    USES_LANGUAGE = 1 << 6,
} SharedOptions;

typedef struct {
    GStrv args; // after the command's name, without the options
    guint arg_count;
    char *bank_root, *work_root;
    const SourceLanguage *language; // from --language, or NULL
    JudgeOptions judging;           // change it before the first call of invocation_judge
    bool seed_given, timeout_given;
    guint jobs; // 0 for one on each core
    gboolean json;

    Bank *bank;
    Judge *judge;
    Work *work;
} Invocation;

// From --bank, GPUQUIZ_BANK, the work folder or the current folder. NULL is the stock bank.
const char *invocation_bank_root(Invocation *call);
// For a command that adds to a bank. Never the stock bank, which is not the user's to change.
const char *authors_bank_root(const Invocation *call);
// Each is opened on first use and belongs to the invocation.
const Bank *invocation_bank(Invocation *call, GError **error);
const Judge *invocation_judge(Invocation *call, GError **error);
const Work *invocation_work(Invocation *call, GError **error);
void invocation_clear(Invocation *call);

// Prints Results as text or JSON, and returns the exit status that they call for.
int print_results(const Invocation *call, const GPtrArray *results);
int results_status(const GPtrArray *results);
int verdict_status(Verdict verdict);

enum { ANY_NUMBER = G_MAXINT };

typedef struct {
    const char *name, *arguments, *summary;
    guint fewest_args, most_args;
    SharedOptions shared;
    const GOptionEntry *options; // its own, or NULL
    // Returns the exit status. If it sets `error`, the error's code is the status instead.
    int (*run)(Invocation *call, GError **error);
    const GOptionEntry *more_options; // those that it shares with another command, or NULL
} Command;

// NULL-terminated.
extern const Command *const student_commands[];
extern const Command *const instructor_commands[];
extern const Command *const grading_commands[];
// What plain `gpuquiz` runs.
extern const Command default_command;

// options.c: the command's own GOptionEntry values and the shared ones, which fill in `call`.
GArray *command_options(const Command *command, Invocation *call);
// options.c: takes the options out of `args`, which starts with the program's name.
bool parse_options(const Command *command, GStrv args, Invocation *call, GError **error);
// options.c: the index of the command's name in `args`, or 0 when there is none.
guint find_command_name(const char *const *args);
