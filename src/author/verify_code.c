// Verifies a code exercise: each kernel gets the verdict that it should, and the cases have teeth.
#include "author/verify.h"

#include "base/files.h"
#include "base/parallel.h"
#include "base/text.h"
#include "judge/code.h"
#include "judge/tuning.h"

enum { LARGEST_PORTABLE_GROUP = 1024 };

#define ANY_FAILURE VERDICT_COUNT

// A kernel of the bank, and the verdict that it must get.
typedef struct {
    AnswerKey *key;
    char *path;
    char *source; // NULL for what the file holds
    Verdict wanted;
    char *role; // how a message names it
    const char *fix;
    bool is_reference;
    void (*verify_tiers)(Verification *, const Exercise *, const Result *); // or NULL

    Result *result;
    GError *error;
} Candidate;

static void candidate_clear(gpointer data)
{
    Candidate *candidate = data;
    g_free(candidate->path);
    g_free(candidate->source);
    g_free(candidate->role);
    g_clear_pointer(&candidate->result, result_free);
    g_clear_error(&candidate->error);
}

static void add_candidate(GArray *candidates, Candidate candidate)
{
    g_array_append_val(candidates, candidate);
}

// In each language that it is written in. The one that makes the key comes first. `tunable` may
// be NULL.
static void add_reference(GArray *candidates, AnswerKey *key, const Tunable *tunable, gint64 value,
                          const char *role, const char *fix)
{
    FOR_EACH_LANGUAGE (language) {
        const Source *reference = key->exercise->references.in[language->index];
        if (reference)
            add_candidate(candidates,
                          (Candidate){key, g_strdup(reference->path),
                                      tunable ? source_tuned(reference->text, tunable, value)
                                              : g_strdup(reference->text),
                                      VERDICT_PASS, g_strdup(role), fix,
                                      .is_reference = candidates->len == 0,
                                      .verify_tiers = tunable ? NULL : verify_reference_tiers});
    }
}

static void add_tunings(GArray *candidates, AnswerKey *key)
{
    const GArray *tunables = key->exercise->tunables;
    for (guint i = 0; i < tunables->len * 2; i++) {
        const Tunable *tunable = &g_array_index(tunables, Tunable, i / 2);
        const gint64 bound = i % 2 ? tunable->high : tunable->low;
        g_autofree char *role =
            g_strdup_printf("with %s = %ld, the reference", tunable->name, bound);
        add_reference(candidates, key, tunable, bound, role, "Fix it, or narrow \"tunable\".");
    }
}

static bool read_wanted_verdict(Verification *verification, const char *path, Verdict *wanted)
{
    g_autofree char *name = g_path_get_basename(path);
    g_auto(GStrv) parts = g_strsplit(name, "--", 2);
    if (verdict_parse(parts[0], wanted) && *wanted <= VERDICT_OVER_BUDGET)
        return true;
    const char *failures[VERDICT_OVER_BUDGET + 2] = {NULL};
    for (Verdict verdict = 0; verdict <= VERDICT_OVER_BUDGET; verdict++)
        failures[verdict] = verdict_names[verdict];
    g_autofree char *all = g_strjoinv(", ", (char **)failures);
    const char *nearest = text_nearest(parts[0], failures);
    notes_add(verification->faults, "%s: name it VERDICT--WHAT%s, where VERDICT is %s%s", path,
              source_language_of(path)->extension, nearest ? "perhaps " : "one of ",
              nearest ? nearest : all);
    return false;
}

static void add_examples(Verification *verification, GArray *candidates, AnswerKey *key, bool right)
{
    const Exercise *exercise = key->exercise;
    g_autofree char *folder =
        bank_path(exercise->bank, "answers", exercise->id, right ? ".right" : ".wrong");
    g_autoptr(GPtrArray) names = source_files(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        Verdict wanted = VERDICT_PASS;
        if (right || read_wanted_verdict(verification, path, &wanted))
            add_candidate(
                candidates,
                (Candidate){key, g_steal_pointer(&path), NULL, wanted,
                            g_strdup(right ? "a right solution" : "by its name, this kernel"),
                            right ? "Fix it, or loosen the tolerance or budget that refuses it."
                                  : "Rename the file, or add a case that shows its mistake.",
                            .verify_tiers = right ? verify_named_tiers : NULL});
    }
}

static void judge_candidate(guint index, gpointer data)
{
    Candidate *candidate = &g_array_index((GArray *)data, Candidate, index);
    candidate->result =
        candidate->source
            ? judge_source(candidate->key, candidate->path, candidate->source, &candidate->error)
            : judge_file(candidate->key, candidate->path, &candidate->error);
}

static char *describe(Verdict verdict, const char *case_name, const GArray *findings)
{
    GString *text = g_string_new(verdict_names[verdict]);
    if (case_name)
        g_string_append_printf(text, " in \"%s\"", case_name);
    const Finding *finding = findings->len ? &g_array_index(findings, Finding, 0) : NULL;
    if (finding && finding->line)
        g_string_append_printf(text, ", line %u", finding->line);
    if (finding)
        g_string_append_printf(text, ": %s", finding->message);
    return g_string_free(text, FALSE);
}

// Where a case is written. NULL for the one case of an exercise that lists none.
static const cJSON *case_node(const Exercise *exercise, guint index)
{
    const cJSON *visible = json_get(exercise->definition->root, "cases");
    const int visible_count = MAX(cJSON_GetArraySize(visible), 1);
    return (int)index < visible_count
               ? cJSON_GetArrayItem(visible, (int)index)
               : cJSON_GetArrayItem(json_get(exercise->answers->root, "cases"),
                                    (int)index - visible_count);
}

// Each wrong `expect` or budget is a fault of its own, in the case that holds it.
static void blame_cases(Verification *verification, const Candidate *reference)
{
    const Exercise *exercise = reference->key->exercise;
    for (guint i = 0; i < reference->result->cases->len; i++) {
        const CaseResult *test = reference->result->cases->pdata[i];
        if (!test->ran_on || test->verdict == VERDICT_PASS)
            continue;
        g_autofree char *outcome = describe(test->verdict, test->name, test->findings);
        add_message_at(verification->faults, exercise, case_node(exercise, i),
                       "the reference must get pass, but gets %s\nCorrect this case, or %s.",
                       outcome, reference->path);
    }
}

static bool passes_visible_cases(const Result *result)
{
    for (guint i = 0; i < result->cases->len; i++) {
        const CaseResult *test = result->cases->pdata[i];
        if (!test->hidden && test->verdict != VERDICT_PASS)
            return false;
    }
    return result->cases->len > 0;
}

static void report_starter(Verification *verification, const Candidate *starter)
{
    // In an optimisation lab it may be right, as long as that alone earns nothing.
    if (starter->result->verdict == VERDICT_PASS && starter->result->tiers->len > 0) {
        if (starter->result->score > 0)
            notes_add(verification->faults,
                      "%s: the starter earns %g points as it is; make it miss every tier, and give "
                      "the tiers all the points",
                      starter->path, starter->result->score);
    } else if (starter->result->verdict == VERDICT_PASS)
        notes_add(verification->faults, "%s: the starter passes; leave the student something to do",
                  starter->path);
    else if (passes_visible_cases(starter->result))
        notes_add(verification->warnings,
                  "%s: only hidden cases fail the starter, so it passes in a published copy; "
                  "add a visible case that it fails",
                  starter->path);
}

static void report_candidate(Verification *verification, const Candidate *candidate)
{
    const Result *result = candidate->result;
    if (!result) {
        verification_add_error(verification, candidate->error);
        return;
    }
    const KernelVerdict judged = {g_strdup(candidate->path), result->verdict};
    g_array_append_val(verification->kernels, judged);
    g_autofree char *outcome = describe(result->verdict, result->failed_case, result->findings);
    if (verdict_is_unjudged(result->verdict))
        notes_add(verification->troubles, "%s: %s", candidate->path, outcome);
    else if (candidate->wanted == ANY_FAILURE)
        report_starter(verification, candidate);
    else if (candidate->is_reference &&
             (result->verdict == VERDICT_WRONG_OUTPUT || result->verdict == VERDICT_OVER_BUDGET))
        blame_cases(verification, candidate);
    else if (result->verdict != candidate->wanted)
        notes_add(verification->faults, "%s: %s must get %s, but gets %s\n%s", candidate->path,
                  candidate->role, verdict_names[candidate->wanted], outcome, candidate->fix);
    else if (candidate->verify_tiers)
        candidate->verify_tiers(verification, candidate->key->exercise, result);
}

// Random inputs with a demand that does not follow the reference may hold for one seed alone.
static bool depends_on_seed(const Case *test)
{
    bool is_random = false, is_fixed = test->checker != NULL;
    for (guint i = 0; i < test->buffers->len; i++) {
        is_random |= buffer_is_random(case_buffer(test, i));
        is_fixed |= case_buffer(test, i)->role == ROLE_EXPECT;
    }
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++)
        is_fixed |= test->budget[kind] != NO_BUDGET;
    return is_random && (is_fixed || test->is_tiered);
}

static void add_other_seed(GArray *candidates, AnswerKey *other)
{
    bool depends = false;
    for (guint i = 0; other && i < other->cases->len; i++)
        depends |= depends_on_seed(other->cases->pdata[i]);
    if (!depends)
        return;
    g_autofree char *role = g_strdup_printf("with --seed %lu, the reference", other->seed);
    add_reference(candidates, other, NULL, 0, role,
                  "Grading draws a secret seed, so a case must hold for any random input.");
}

static void verify_kernels(Verification *verification, AnswerKey *key, guint jobs,
                           bool with_examples)
{
    const Exercise *exercise = key->exercise;
    Judge reseeded = *key->judge;
    reseeded.options.seed++;
    g_autoptr(AnswerKey) other = answer_key_new(&reseeded, exercise, NULL);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, candidate_clear);
    if (exercise->reference) {
        add_reference(candidates, key, NULL, 0, "the reference", "Fix it.");
        add_tunings(candidates, key);
        add_other_seed(candidates, other);
    }
    const guint references = candidates->len;
    FOR_EACH_LANGUAGE (language) {
        const Source *starter = exercise->kernels.in[language->index];
        if (starter)
            add_candidate(candidates, (Candidate){key, g_strdup(starter->path),
                                                  g_strdup(starter->text), ANY_FAILURE});
    }
    if (with_examples) {
        add_examples(verification, candidates, key, true);
        add_examples(verification, candidates, key, false);
    }
    parallel_for(candidates->len, jobs, judge_candidate, candidates);
    const Candidate *all = &g_array_index(candidates, Candidate, 0);
    const bool reference_fails = !all->result || all->result->verdict != VERDICT_PASS;
    // A reference that fails as it is would only repeat that when it is tuned or reseeded.
    for (guint i = 0; i < candidates->len; i++)
        if (i == 0 || i >= references || !reference_fails)
            report_candidate(verification, &all[i]);
}

static guint64 largest_group(const Case *test)
{
    guint64 largest = 0;
    for (guint i = 0; i < test->main->launches->len; i++) {
        const guint64 *local = g_array_index(test->main->launches, PlanLaunch, i).local;
        largest = MAX(largest, local[0] * local[1] * local[2]);
    }
    return largest;
}

static void verify_case_list(Verification *verification, const AnswerKey *key)
{
    const Exercise *exercise = key->exercise;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    bool inspects = false;
    for (guint i = 0; i < key->cases->len; i++) {
        const Case *test = key->cases->pdata[i];
        inspects |= test->inspect && !test->hidden;
        if (!g_hash_table_add(names, test->name))
            add_message_at(verification->faults, exercise, case_node(exercise, i),
                           "an earlier case is also named \"%s\"; rename one", test->name);
        if (exercise_has_language(exercise, CUDA_LANGUAGE) && !case_fits_inspector(test))
            add_message_at(verification->warnings, exercise, case_node(exercise, i),
                           "\"%s\" is too large for the inspector, so CUDA can be judged only on "
                           "an NVIDIA GPU; make it smaller",
                           test->name);
        if (largest_group(test) > LARGEST_PORTABLE_GROUP)
            add_message_at(verification->warnings, exercise, case_node(exercise, i),
                           "NVIDIA's GPUs cannot run work-groups of %lu; use at most %d",
                           largest_group(test), LARGEST_PORTABLE_GROUP);
    }
    if (!inspects)
        add_message_at(verification->faults, exercise,
                       json_get(exercise->definition->root, "cases"),
                       "none is inspected; add a small one without \"inspect\": false");
}

static void verify_strictness(Verification *verification, AnswerKey *key)
{
    const Exercise *exercise = key->exercise;
    const cJSON *buffers = json_get(exercise->definition->root, "buffers");
    if (key_accepts_idle_kernel(key, false))
        add_message_at(verification->faults, exercise, buffers,
                       "a kernel that does nothing passes; add a case that needs work");
    else if (key_accepts_idle_kernel(key, true))
        add_message_at(verification->faults, exercise, buffers,
                       "a kernel that writes all zeros passes; use larger values or a smaller "
                       "tolerance");
    const Case *inexact = key_inexact_case(key);
    if (inexact)
        add_message_at(verification->imprecisions, exercise, buffers,
                       "in \"%s\", the reference's output changes when a division, a root or the "
                       "like is off in its last bit, as on a GPU; leave a margin before converting "
                       "to an integer, or widen \"tolerance\"",
                       inexact->name);
    const char *tight = key_too_tight_case(key);
    if (tight)
        add_message_at(verification->warnings, exercise, buffers,
                       "in \"%s\", rounding alone can exceed the tolerance, so a right kernel that "
                       "computes in another order may fail; widen \"tolerance\"",
                       tight);
}

static void verify_cost(Verification *verification, const AnswerKey *key)
{
    for (guint i = 0; i < key->cases->len; i++) {
        const Case *test = key->cases->pdata[i];
        const Run *reference = key->parts[i].reference;
        if (test->inspect && reference && reference->facts.steps > STEPS_PER_SECOND)
            add_message_at(verification->warnings, key->exercise, case_node(key->exercise, i),
                           "inspecting \"%s\" takes about %.0f s in every check; make the case "
                           "smaller, or give it \"inspect\": false",
                           test->name, (double)reference->facts.steps / STEPS_PER_SECOND);
    }
}

void verify_code(Verification *verification, const Judge *judge, const Exercise *exercise,
                 guint jobs, bool with_examples)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AnswerKey) key = answer_key_new(judge, exercise, &error);
    if (!key) {
        verification_add_error(verification, error);
        return;
    }
    g_autofree char *reference =
        form_path(exercise->bank, "answers", exercise->id, "", exercise->language);
    if (!exercise->reference)
        notes_add(verification->warnings,
                  "%s: missing, so nothing shows that the exercise can be solved", reference);
    verify_case_list(verification, key);
    verify_kernels(verification, key, jobs, with_examples);
    verify_strictness(verification, key);
    verify_cost(verification, key);
}
