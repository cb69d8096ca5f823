#include "support/harness.h"

#include "base/files.h"

#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>

typedef struct {
    GTestFunc plain;
    GTestDataFunc with_data;
    gconstpointer data;
} Test;

static char *root;

void harness_init(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    g_test_set_nonfatal_assertions();
    root = g_dir_make_tmp("gpuquiz-test-XXXXXX", NULL);
    static const char *const folders[] = {"XDG_CACHE_HOME", "XDG_STATE_HOME", "TMPDIR", "HOME"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *path = g_build_filename(root, folders[i], NULL);
        g_mkdir(path, 0700);
        g_setenv(folders[i], path, TRUE);
    }
    static const char *const inherited[] = {"GPUQUIZ_BANK", "NO_COLOR", "GITHUB_ACTIONS",
                                            "GITHUB_STEP_SUMMARY"};
    for (size_t i = 0; i < G_N_ELEMENTS(inherited); i++)
        g_unsetenv(inherited[i]);
    // Other drivers that are installed must not change what the tests see.
    if (g_file_test(POCL_ICD, G_FILE_TEST_EXISTS))
        g_setenv("OCL_ICD_VENDORS", POCL_ICD, FALSE);
    // Warm servers end when `root` is removed, and soon after a test program has crashed.
    g_setenv("GPUQUIZ_KEEP_WARM", "15", FALSE);
}

static void run_in_fresh_folder(gconstpointer data)
{
    const Test *test = data;
    g_autofree char *folder = g_build_filename(root, "test-XXXXXX", NULL);
    g_assert_nonnull(g_mkdtemp(folder));
    g_assert_cmpint(g_chdir(folder), ==, 0);
    if (test->plain)
        test->plain();
    else
        test->with_data(test->data);
}

static void add(const char *path, Test test)
{
    g_test_add_data_func_full(path, g_memdup2(&test, sizeof test), run_in_fresh_folder, g_free);
}

void harness_add(const char *path, GTestFunc test)
{
    add(path, (Test){.plain = test});
}

void harness_add_data(const char *path, gconstpointer data, GTestDataFunc test)
{
    add(path, (Test){.with_data = test, .data = data});
}

int harness_run(void)
{
    const int status = g_test_run();
    folder_remove(root);
    return status;
}

const char *gpuquiz_path(void)
{
    return BUILD_ROOT "/gpuquiz";
}

const char *source_path(const char *relative)
{
    g_autofree char *path = g_build_filename(SOURCE_ROOT, relative, NULL);
    return g_intern_string(path);
}

Outcome *run_program(const char *const *argv, const char *const *environment)
{
    return run_prepared(argv, environment, NULL);
}

Outcome *run_prepared(const char *const *argv, const char *const *environment,
                      GSpawnChildSetupFunc prepare)
{
    g_auto(GStrv) variables = g_get_environ();
    for (; environment && *environment; environment++) {
        g_auto(GStrv) parts = g_strsplit(*environment, "=", 2);
        variables = g_environ_setenv(variables, parts[0], parts[1], TRUE);
    }
    Outcome *outcome = g_new0(Outcome, 1);
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)argv, variables, G_SPAWN_SEARCH_PATH, prepare, NULL,
                      &outcome->out, &outcome->err, &status, &error))
        g_error("%s", error->message);
    outcome->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    g_autoptr(GBytes) bytes = g_bytes_new_static(outcome->out, strlen(outcome->out));
    g_autoptr(JsonFile) parsed = json_parse(bytes, "output", NULL);
    outcome->json = parsed ? g_steal_pointer(&parsed->root) : NULL;
    return outcome;
}

void outcome_free(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    cJSON_Delete(outcome->json);
    g_free(outcome);
}

void put_file(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    g_remove(path); // in this mode GLib does not shorten a longer file
    g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
}

void put_json(const char *path, const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    put_file(path, json);
}

char *get_file(const char *path)
{
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
}

const cJSON *json_at(const cJSON *node, const char *route)
{
    g_auto(GStrv) steps = g_strsplit(route, ".", -1);
    for (char **step = steps; *step; step++)
        node = cJSON_IsArray(node) ? cJSON_GetArrayItem(node, (int)g_ascii_strtoll(*step, NULL, 10))
                                   : json_get(node, *step);
    return node;
}

const char *text_at(const cJSON *node, const char *route)
{
    node = json_at(node, route);
    return node ? node->valuestring : NULL;
}

void check_status(const Outcome *outcome, int wanted, const char *place)
{
    if (outcome->status == wanted)
        return;
    g_printerr("%s: exit status %d, not %d\n%s%s\n", place, outcome->status, wanted, outcome->out,
               outcome->err);
    g_test_fail();
}

void check_contains(const char *text, const char *part, bool wanted, const char *place)
{
    if (text && (strstr(text, part) != NULL) == wanted)
        return;
    g_printerr("%s: \"%s\" should %sbe in:\n%s\n", place, part, wanted ? "" : "not ",
               text ? text : "(nothing)");
    g_test_fail();
}

void assert_file_contains(const char *path, const char *part)
{
    g_autofree char *text = get_file(path);
    check_contains(text, part, true, path);
}
