#include "author/verify.h"

static Exercise *load(Verification *verification, const Bank *bank, const SourceLanguage *language)
{
    g_autoptr(GError) error = NULL;
    Exercise *exercise = exercise_load_in(bank, verification->id, language, &error);
    if (!exercise)
        add_lines(verification->faults, error->message);
    return exercise;
}

// As the readers of each of its languages meet it.
static void verify_forms(Verification *verification, const Judge *judge, const Exercise *exercise)
{
    g_autoptr(GPtrArray) first = NULL;
    verify_forms_are_whole(verification, exercise);
    FOR_EACH_LANGUAGE (language) {
        const bool is_other =
            language != exercise->language && exercise_has_language(exercise, language);
        g_autoptr(Exercise) other = is_other ? load(verification, exercise->bank, language) : NULL;
        const Exercise *form = language == exercise->language ? exercise : other;
        if (form)
            verify_terms(verification, form);
        if (!form || form->kind == KIND_CODE)
            continue;
        g_autoptr(GPtrArray) outlines = g_ptr_array_new_with_free_func(g_free);
        verify_quiz(verification, judge, form, outlines);
        if (first)
            verify_same_answers(verification, form, outlines, first);
        else
            first = g_steal_pointer(&outlines);
    }
}

static Exercise *verify(Verification *verification, const Judge *judge, const Bank *bank,
                        guint jobs, bool with_examples)
{
    Exercise *exercise = load(verification, bank, bank->language);
    if (exercise)
        verify_forms(verification, judge, exercise);
    if (exercise && exercise->kind == KIND_CODE)
        verify_code(verification, judge, exercise, jobs, with_examples);
    for (guint i = 0; exercise && i < exercise->warnings->len; i++)
        add_lines(verification->warnings, exercise->warnings->pdata[i]);
    return exercise;
}

Verification *verify_exercise(const Judge *judge, const Bank *bank, const char *id, guint jobs)
{
    Verification *verification = verification_new(id);
    exercise_free(verify(verification, judge, bank, jobs, true));
    for (guint i = 0; i < verification->imprecisions->len; i++)
        notes_add(verification->faults, "%s", (const char *)verification->imprecisions->pdata[i]);
    return verification;
}

Exercise *exercise_load_verified(const Judge *judge, const Bank *bank, const char *id,
                                 GError **error)
{
    g_autoptr(Verification) verification = verification_new(id);
    g_autoptr(Exercise) exercise = verify(verification, judge, bank, 1, false);
    if (verification_is_ok(verification))
        return g_steal_pointer(&exercise);
    const bool faulty = verification->faults->len > 0;
    g_autofree char *all =
        g_strjoinv("\n", (char **)(faulty ? verification->faults : verification->troubles)->pdata);
    fail(error, faulty ? FAILURE_USAGE : FAILURE_MACHINE, "%s", all);
    return NULL;
}

bool bank_check_is_full(const Bank *bank, GError **error)
{
    return !bank->is_published ||
           fail(error, FAILURE_USAGE,
                "%s is a published copy; use the bank that it was published from", bank->root);
}
