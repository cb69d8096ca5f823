// A generated class gets the expected score for everyone: in one run, after a kill, and in shards.
// GPUQUIZ_TEST_CLASS sets its size.
#include "grade/course.h"

#include "base/files.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#define ASSIGNED "--exercises", "arith,other,quiz/sum"

typedef enum { RIGHT, WRONG, ENDLESS, CRASHING, EMPTY, GARBAGE, ABSENT, WORK_KINDS } WorkKind;

static const char *const verdicts[WORK_KINDS] = {
    "pass", "wrong-output", "timeout", "out-of-bounds", "build-error", "build-error", "missing"};

static const struct {
    const char *id, *value;
    guint points;
} kernels[] = {{"arith/twice", "in[i] + in[i]", 2},
               {"arith/negate", "0 - in[i]", 1},
               {"arith/square", "(in[i] % 100) * (in[i] % 100)", 3},
               {"other/twice", "in[i] << 1", 1}};

static guint class_size(void)
{
    const char *size = g_getenv("GPUQUIZ_TEST_CLASS");
    return size ? (guint)g_ascii_strtoull(size, NULL, 10) : 20;
}

// Every kind turns up in each exercise, and about half the work is right.
static WorkKind work_of(guint student, guint exercise)
{
    const guint drawn = (student * 5 + exercise * 3 + student / 11) % 11;
    return drawn < WORK_KINDS ? (WorkKind)drawn : RIGHT;
}

static const char *answer_of(guint student)
{
    static const char *const answers[] = {"b", "5", "a", NULL};
    return answers[student % G_N_ELEMENTS(answers)];
}

static char *source_of(guint student, guint exercise)
{
    static const char *const slips[WORK_KINDS] = {[RIGHT] = "",
                                                  [WRONG] = "if (i == 3) out[i]++;",
                                                  [ENDLESS] = "while (n > 0) continue;",
                                                  [CRASHING] =
                                                      "if (n > 1000) out[(long)n << 32] = 0;"};
    // Some files are copies of others, as in any class.
    g_autofree char *body =
        g_strdup_printf("if (i < n) out[i] = %s; %s // %u", kernels[exercise].value,
                        slips[work_of(student, exercise)], student % 3 ? student : 0);
    return g_strdup(kernel(body));
}

static void put_student(guint student)
{
    for (guint i = 0; i < G_N_ELEMENTS(kernels); i++) {
        const WorkKind kind = work_of(student, i);
        g_autofree char *path = g_strdup_printf("class/s%03u/%s.cl", student, kernels[i].id);
        g_autofree char *source = kind < EMPTY ? source_of(student, i) : g_strdup("");
        if (kind == GARBAGE)
            put_file(path, "\177ELF\1 and no kernel");
        else if (kind != ABSENT)
            put_file(path, source);
    }
    g_autofree char *path = g_strdup_printf("class/s%03u/answers.json", student);
    g_autofree char *answers = answer_of(student)
                                   ? g_strdup_printf("{'quiz/sum': '%s'}", answer_of(student))
                                   : g_strdup("{}");
    put_json(path, answers);
}

static void put_class(void)
{
    put_bank();
    for (guint student = 0; student < class_size(); student++)
        put_student(student);
}

static void check_scores(const Outcome *outcome)
{
    assert_status(outcome, 0);
    g_assert_cmpint(cJSON_GetArraySize(json_get(outcome->json, "submissions")), ==, class_size());
    for (guint student = 0; student < class_size(); student++) {
        g_autofree char *name = g_strdup_printf("s%03u", student);
        guint score = student % 4 < 2;
        for (guint i = 0; i < G_N_ELEMENTS(kernels); i++) {
            const WorkKind kind = work_of(student, i);
            g_assert_cmpstr(verdict_of(outcome, name, kernels[i].id), ==, verdicts[kind]);
            score += kind == RIGHT ? kernels[i].points : 0;
        }
        g_autofree char *expected = g_strdup_printf("%u", score);
        g_assert_cmpstr(text_at(submission_named(outcome, name), "score"), ==, expected);
    }
}

static guint64 judged(const Outcome *outcome)
{
    const char *count = text_at(outcome->json, "judged");
    return count ? g_ascii_strtoull(count, NULL, 10) : G_MAXUINT64;
}

static guint64 distinct_pieces(const Outcome *outcome)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const cJSON *all = json_get(outcome->json, "submissions"), *submission = NULL, *result = NULL;
    cJSON_ArrayForEach (submission, all) {
        const cJSON *results = json_get(submission, "results");
        cJSON_ArrayForEach (result, results)
            if (text_at(result, "sha256"))
                g_hash_table_add(
                    seen, g_strconcat(text_at(result, "id"), text_at(result, "sha256"), NULL));
    }
    return g_hash_table_size(seen);
}

static void in_one_run_and_in_shards(void)
{
    put_class();
    g_autoptr(Outcome) whole = GRADE("--class", "class", ASSIGNED, "--out", "whole", "--json");
    check_scores(whole);
    g_assert_cmpuint(judged(whole), ==, distinct_pieces(whole));
    g_autoptr(Outcome) again = GRADE("--class", "class", ASSIGNED, "--out", "whole", "--json");
    check_scores(again);
    g_assert_cmpuint(judged(again), ==, 0);

    const char *seed = text_at(whole->json, "seed");
    g_autoptr(Outcome) first =
        GRADE("--class", "class", ASSIGNED, "--seed", seed, "--shard", "1/2", "--out", "first");
    g_autoptr(Outcome) second =
        GRADE("--class", "class", ASSIGNED, "--seed", seed, "--shard", "2/2", "--json");
    put_file("second.json", second->out);
    g_autoptr(Outcome) merged = GPUQUIZ("merge", "second.json", "first", "--out", "all", "--json");
    check_scores(merged);
    shell("cmp whole/gradebook.csv all/gradebook.csv; diff -r whole/feedback all/feedback");
}

static guint verdicts_in_log(void)
{
    g_autoptr(GBytes) log = file_read("grades/record.db-wal", G_MAXINT, NULL);
    gsize size = 0;
    const char *at = log ? g_bytes_get_data(log, &size) : NULL, *end = size ? at + size : at;
    guint count = 0;
    for (; size && (at = memmem(at, (gsize)(end - at), "\"share\"", 7)); at++)
        count++;
    return count;
}

// Stops a grading once it has saved some verdicts.
static void cut_short(int signal)
{
    const char *const argv[] = {gpuquiz_path(), "grade",  "--bank", "bank",   "--class",
                                "class",        ASSIGNED, "--out",  "grades", NULL};
    GPid pid = 0;
    int status = 0;
    g_assert_true(g_spawn_async(NULL, (char **)argv, NULL,
                                G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                                &pid, NULL));
    while (pid && waitpid(pid, &status, WNOHANG) == 0) {
        if (verdicts_in_log() >= class_size() && kill(pid, signal) == 0)
            pid = waitpid(pid, &status, 0) == pid ? 0 : pid;
        g_usleep(20000);
    }
    g_assert_true(WIFSIGNALED(status) && WTERMSIG(status) == signal);
}

static void after_interruptions(void)
{
    put_class();
    cut_short(SIGINT);
    // A worker's scratch folder lasts as long as the worker does.
    shell("test -z \"$(ls -A \"$TMPDIR\")\"; test \"$(ls -A grades)\" = record.db");
    g_autoptr(Outcome) early = GPUQUIZ("report", "grades");
    assert_status(early, 2);
    assert_contains(early->err, "did not finish");
    cut_short(SIGKILL);
    g_autoptr(Outcome) resumed = GRADE("--class", "class", ASSIGNED, "--out", "grades", "--json");
    check_scores(resumed);
    g_assert_cmpuint(judged(resumed) + 2, <=, distinct_pieces(resumed));
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/class/in-one-run-and-in-shards", in_one_run_and_in_shards);
    harness_add("/class/after-interruptions", after_interruptions);
    return harness_run();
}
