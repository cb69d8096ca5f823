#include "author/verify.h"

#include "base/files.h"
#include "judge/code.h"
#include "judge/question.h"

#include <string.h>

enum { VARIANTS_TRIED = 16 };

G_GNUC_PRINTF(2, 3) static void add(GPtrArray *list, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_ptr_array_add(list, g_strdup_vprintf(format, args));
    va_end(args);
}

static void add_error(Verification *verification, const GError *error)
{
    add(error->code == FAILURE_MACHINE ? verification->troubles : verification->faults, "%s",
        error->message);
}

static char *describe(const Result *result)
{
    GString *text = g_string_new(verdict_names[result->verdict]);
    if (result->failed_case)
        g_string_append_printf(text, " in \"%s\"", result->failed_case);
    const Finding *finding =
        result->findings->len ? &g_array_index(result->findings, Finding, 0) : NULL;
    if (finding && finding->line)
        g_string_append_printf(text, ", line %u", finding->line);
    if (finding)
        g_string_append_printf(text, ": %s", finding->message);
    return g_string_free(text, FALSE);
}

#define ANY_FAILURE VERDICT_COUNT

// False when it could not be judged at all, so that no other kernel can be either.
static bool expect_verdict(Verification *verification, AnswerKey *key, const char *path,
                           const char *source, Verdict wanted, const char *role)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Result) result =
        source ? judge_source(key, path, source, &error) : judge_file(key, path, &error);
    if (!result) {
        add_error(verification, error);
        return false;
    }
    const KernelVerdict judged = {g_strdup(path), result->verdict};
    g_array_append_val(verification->kernels, judged);
    g_autofree char *outcome = describe(result);
    if (verdict_is_unjudged(result->verdict))
        add(verification->troubles, "%s: %s", path, outcome);
    else if (wanted == ANY_FAILURE && result->verdict == VERDICT_PASS)
        add(verification->faults, "%s: the starter passes; leave the student something to do",
            path);
    else if (wanted != ANY_FAILURE && result->verdict != wanted)
        add(verification->faults, "%s: %s must get %s, but gets %s", path, role,
            verdict_names[wanted], outcome);
    return true;
}

static void verify_examples(Verification *verification, AnswerKey *key, bool right)
{
    const Exercise *exercise = key->exercise;
    g_autofree char *folder =
        bank_path(exercise->bank, "answers", exercise->id, right ? ".right" : ".wrong");
    g_autoptr(GPtrArray) names = folder_files(folder, ".cl");
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        g_auto(GStrv) parts = g_strsplit(names->pdata[i], "--", 2);
        Verdict wanted = VERDICT_PASS;
        if (right || (verdict_parse(parts[0], &wanted) && wanted <= VERDICT_OVER_BUDGET))
            expect_verdict(verification, key, path, NULL, wanted,
                           right ? "a right solution" : "by its name, this kernel");
        else
            add(verification->faults, "%s: name it VERDICT--WHAT.cl, such as race--no-barrier.cl",
                path);
    }
}

static void verify_tuning(Verification *verification, AnswerKey *key, const char *path)
{
    const Exercise *exercise = key->exercise;
    for (guint i = 0; i < exercise->tunables->len * 2; i++) {
        const Tunable *tunable = &g_array_index(exercise->tunables, Tunable, i / 2);
        const gint64 bound = i % 2 ? tunable->high : tunable->low;
        g_autofree char *source = g_strdup_printf("// tune %s = %ld\n#line 1\n%s", tunable->name,
                                                  bound, exercise->reference);
        g_autofree char *role =
            g_strdup_printf("with %s = %ld, the reference", tunable->name, bound);
        expect_verdict(verification, key, path, source, VERDICT_PASS, role);
    }
}

static void verify_cases(Verification *verification, AnswerKey *key)
{
    const char *path = key->exercise->definition->path;
    bool inspects = false;
    for (guint i = 0; i < key->cases->len; i++) {
        const Case *test = key->cases->pdata[i];
        inspects |= test->inspect && !test->hidden;
    }
    if (!inspects)
        add(verification->faults, "%s: cases: none is inspected; add a small one", path);
    if (key_accepts_idle_kernel(key, false))
        add(verification->faults,
            "%s: a kernel that does nothing passes; add a case that needs work", path);
    else if (key_accepts_idle_kernel(key, true))
        add(verification->faults,
            "%s: a kernel that writes all zeros passes; use larger values or a smaller tolerance",
            path);
    const char *tight = key_too_tight_case(key);
    if (tight)
        add(verification->warnings,
            "%s: in \"%s\", rounding alone can exceed the tolerance, so a right kernel that "
            "computes "
            "in another order may fail; widen \"tolerance\"",
            path, tight);
}

static void verify_code(Verification *verification, const Judge *judge, const Exercise *exercise)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AnswerKey) key = answer_key_new(judge, exercise, &error);
    if (!key) {
        add_error(verification, error);
        return;
    }
    g_autofree char *reference = bank_path(exercise->bank, "answers", exercise->id, ".cl");
    g_autofree char *starter = bank_path(exercise->bank, "kernels", exercise->id, ".cl");
    if (!exercise->reference && !exercise->bank->is_published)
        add(verification->warnings, "%s: missing, so nothing shows that the exercise can be solved",
            reference);
    if (exercise->reference && !expect_verdict(verification, key, reference, exercise->reference,
                                               VERDICT_PASS, "the reference"))
        return;
    if (!expect_verdict(verification, key, starter, exercise->source, ANY_FAILURE, ""))
        return;
    if (exercise->reference)
        verify_tuning(verification, key, reference);
    verify_examples(verification, key, true);
    verify_examples(verification, key, false);
    verify_cases(verification, key);
}

static Question *solved(Verification *verification, const Judge *judge, const Exercise *exercise,
                        const char *student)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Question) question = question_new(exercise, student, &error);
    if (question && question_solve(question, judge, &error))
        return g_steal_pointer(&question);
    if (student)
        g_prefix_error(&error, "for the student id \"%s\": ", student);
    add_error(verification, error);
    return NULL;
}

static void note_mistakes(const Question *question, GHashTable *offered)
{
    for (guint i = 0; i < question->choices->len; i++)
        if (g_array_index(question->choices, Choice, i).mistake)
            g_hash_table_add(offered,
                             g_strdup(g_array_index(question->choices, Choice, i).mistake));
}

static void verify_variants(Verification *verification, const Judge *judge, const Question *first)
{
    const Exercise *exercise = first->exercise;
    Judge quick = *judge;
    quick.options.quiz_on_simulator = true;
    g_autoptr(GHashTable) offered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    note_mistakes(first, offered);
    bool varies = false;
    for (guint i = 0; exercise->has_variants && i < VARIANTS_TRIED; i++) {
        g_autofree char *student = g_strdup_printf("verify-%u", i);
        g_autoptr(Question) question = solved(verification, &quick, exercise, student);
        if (!question)
            return;
        varies |= !g_str_equal(question->answer, first->answer);
        note_mistakes(question, offered);
    }
    if (exercise->has_variants && !varies)
        add(verification->warnings, "%s: variants: all have the same answer",
            exercise->definition->path);
    for (guint i = 0; i < exercise->misconceptions->len; i++)
        if (!g_hash_table_contains(
                offered, g_array_index(exercise->misconceptions, Misconception, i).mistake))
            add(verification->faults,
                "%s: misconceptions[%u]: never gives a choice of its own; change it or the values",
                exercise->definition->path, i);
}

static void verify_quiz(Verification *verification, const Judge *judge, const Exercise *exercise)
{
    g_autoptr(Question) question = solved(verification, judge, exercise, NULL);
    if (!question)
        return;
    const char letter = question_right_letter(question);
    verification->answer =
        letter ? g_strdup_printf("%c: %s", letter, question->answer) : g_strdup(question->answer);
    g_autoptr(Result) stored =
        exercise->stored_key ? question_judge(question, exercise->stored_key) : NULL;
    if (stored && stored->verdict != VERDICT_PASS) {
        g_autofree char *place =
            json_place(exercise->answers, json_get(exercise->answers->root, "answer"));
        add(verification->faults,
            "%s: the stored key is %.200s, but the machine's answer is %.200s", place,
            exercise->stored_key, verification->answer);
    }
    for (guint i = 0; i < exercise->claims->len; i++) {
        const Claim *claim = &g_array_index(exercise->claims, Claim, i);
        const Finding *found = &g_array_index(question->findings, Finding, i);
        if (found->verdict == VERDICT_BUILD_ERROR && !claim->error)
            add(verification->warnings,
                "%s: does not build (%s); if that is its point, put part of the message in "
                "\"error\"",
                claim->path, found->message);
    }
    verify_variants(verification, judge, question);
}

static void clear_kernel_verdict(gpointer data)
{
    g_free(((KernelVerdict *)data)->path);
}

Verification *verify_exercise(const Judge *judge, const Bank *bank, const char *id)
{
    Verification *verification = g_new(Verification, 1);
    *verification = (Verification){.id = g_strdup(id),
                                   .faults = g_ptr_array_new_with_free_func(g_free),
                                   .troubles = g_ptr_array_new_with_free_func(g_free),
                                   .warnings = g_ptr_array_new_with_free_func(g_free),
                                   .kernels = g_array_new(FALSE, FALSE, sizeof(KernelVerdict))};
    g_array_set_clear_func(verification->kernels, clear_kernel_verdict);
    g_autoptr(GError) error = NULL;
    g_autoptr(Exercise) exercise = exercise_load(bank, id, &error);
    g_auto(GStrv) faults = exercise ? NULL : g_strsplit(error->message, "\n", -1);
    for (char **fault = faults; fault && *fault; fault++)
        add(verification->faults, "%s", *fault);
    if (exercise && exercise->kind == KIND_CODE)
        verify_code(verification, judge, exercise);
    else if (exercise)
        verify_quiz(verification, judge, exercise);
    return verification;
}

void verification_free(Verification *verification)
{
    g_free(verification->id);
    g_free(verification->answer);
    g_ptr_array_unref(verification->faults);
    g_ptr_array_unref(verification->troubles);
    g_ptr_array_unref(verification->warnings);
    g_array_unref(verification->kernels);
    g_free(verification);
}
