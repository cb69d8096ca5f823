#include "author/verify.h"

static Exercise *verify(Verification *verification, const Judge *judge, const Bank *bank,
                        guint jobs, bool with_examples)
{
    g_autoptr(GError) error = NULL;
    Exercise *exercise = exercise_load(bank, verification->id, &error);
    if (!exercise)
        add_lines(verification->faults, error->message);
    else if (exercise->kind == KIND_CODE)
        verify_code(verification, judge, exercise, jobs, with_examples);
    else
        verify_quiz(verification, judge, exercise);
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
