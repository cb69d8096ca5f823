// What the tests share: running the real program, and folders to run it in.
#pragma once

#include "base/json.h"

#define POCL_ICD "/etc/OpenCL/vendors/pocl.icd"

// Call first in main. Each test then runs in a fresh, empty current folder, and the test program
// has a cache and a folder for temporary files of its own.
void harness_init(int *argc, char ***argv);
void harness_add(const char *path, GTestFunc test);
void harness_add_data(const char *path, gconstpointer data, GTestDataFunc test);
int harness_run(void);

// The program under test, and a path in the source tree. Both are interned.
const char *gpuquiz_path(void);
const char *source_path(const char *relative);

typedef struct {
    int status; // the exit status, or 128 + the signal
    char *out, *err;
    cJSON *json; // `out` parsed, or NULL when it is not JSON
} Outcome;

// Runs any program, with no standard input. `environment` is NAME=VALUE additions, or NULL.
Outcome *run_program(const char *const *argv, const char *const *environment);
// The same, with `prepare` called in the child before the program starts.
Outcome *run_prepared(const char *const *argv, const char *const *environment,
                      GSpawnChildSetupFunc prepare);
#define GPUQUIZ(...) run_program((const char *const[]){gpuquiz_path(), __VA_ARGS__, NULL}, NULL)
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

// Writes a file, making its folders. put_json turns ' into ", which keeps JSON in C readable.
void put_file(const char *path, const char *text);
void put_json(const char *path, const char *text);
char *get_file(const char *path);

// Follows a route such as "results.0.verdict". NULL when it leads nowhere.
const cJSON *json_at(const cJSON *root, const char *route);
// The string or number there, as text.
const char *text_at(const cJSON *root, const char *route);

// These print the whole outcome when they fail.
#define assert_status(outcome, wanted) check_status(outcome, wanted, G_STRLOC)
#define assert_contains(text, part) check_contains(text, part, true, G_STRLOC)
#define assert_lacks(text, part) check_contains(text, part, false, G_STRLOC)
void assert_file_contains(const char *path, const char *part);
void check_status(const Outcome *outcome, int wanted, const char *place);
void check_contains(const char *text, const char *part, bool wanted, const char *place);
