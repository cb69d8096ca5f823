#include "judge/profile.h"

#include "judge/gather.h"
#include "judge/support.h"
#include "judge/tuning.h"
#include "run/vocabulary.h"

// Takes the run.
static Profile *profile_new(const Case *test, Run *run)
{
    Profile *profile = g_new(Profile, 1);
    *profile = (Profile){g_strdup(test->name), run};
    return profile;
}

void profile_free(Profile *profile)
{
    if (!profile)
        return;
    g_free(profile->case_name);
    run_free(profile->run);
    g_free(profile);
}

Profile *profile_case(Program *program, const Case *test, const GPtrArray *starts,
                      const RunFacts *reference)
{
    const Target target = {.profiles = true, .steps = MOST_ALLOWANCE};
    Profile *profile = profile_new(test, program_run(program, test, test->main, starts, target));
    if (findings_verdict(profile->run->findings) != VERDICT_BUILD_ERROR)
        reword_findings(program_language(program), profile->run->findings, 0);
    profile->has_reference = reference && reference->steps > 0;
    if (profile->has_reference)
        profile->reference = *reference;
    return profile;
}

static guint64 case_size(const Case *test)
{
    guint64 size = plan_work_items(test->main);
    for (guint i = 0; i < test->buffers->len; i++)
        size += plan_buffer_cells(&case_buffer(test, i)->shape);
    return size;
}

static bool is_better_case(const Case *test, const Case *other)
{
    return test->inspect != other->inspect ? test->inspect : case_size(test) > case_size(other);
}

static const Case *largest_case(const AnswerKey *key, GError **error)
{
    const Case *best = NULL;
    for (guint i = 0; i < key->cases->len; i++) {
        const Case *test = key->cases->pdata[i];
        if (!test->hidden && case_fits_inspector(test) && (!best || is_better_case(test, best)))
            best = test;
    }
    if (!best)
        fail(error, FAILURE_USAGE, "%s has no visible case that the inspector can run",
             key->exercise->id);
    return best;
}

Profile *profile_source(AnswerKey *key, const Source *source, const char *case_name, GError **error)
{
    const Case *usual = case_name ? find_visible_case(key->cases, case_name, true, error)
                                  : largest_case(key, error);
    guint index = 0;
    if (!usual || !g_ptr_array_find(key->cases, usual, &index))
        return NULL;
    g_autoptr(Run) refusal = run_new();
    g_autoptr(GPtrArray) cases = cases_for_source(key, key->seed, source->text, refusal->findings);
    const Device *device =
        cases ? judge_device_for(key->judge, key->exercise, refusal->findings) : NULL;
    const KeyCase *part =
        device ? answer_key_case(key, index, device, refusal->findings, error) : NULL;
    if (!part)
        return refusal->findings->len ? profile_new(usual, g_steal_pointer(&refusal)) : NULL;
    g_autoptr(Run) inspected =
        key->reference && !is_inspected(key->judge, usual)
            ? program_run(key->reference, usual, usual->main, part->starts, (Target){0})
            : NULL;
    const Run *reference = inspected && inspected->buffers->len ? inspected : part->reference;
    g_autoptr(Program) program = program_of_submission(key->judge, key->exercise, source);
    const Case *test = cases->pdata[index];
    const Run *costs = answer_key_costs(key, index, program_language(program), reference);
    Profile *profile = profile_case(program, test, part->starts, costs ? &costs->facts : NULL);
    const Run *run = profile->run;
    profile->output_is_wrong = run->findings->len == 0 &&
                               !outputs_match(test, part->starts, run, reference, NULL) &&
                               !outputs_are_near(test, part->starts, run, reference, false);
    return profile;
}
