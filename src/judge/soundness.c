// Probes of an answer key itself: what it lets through, and what it might wrongly refuse.
#include "judge/code.h"
#include "judge/trial.h"

// Calls `passes` for each case, and returns the first that does not, or NULL. A case that cannot
// be worked out counts as `unknown`.
static const Case *first_failure(AnswerKey *key, bool (*passes)(const Trial *, const Hearing *),
                                 bool unknown)
{
    g_autoptr(GArray) findings = findings_new();
    const Exercise *exercise = key->exercise;
    g_autoptr(Program) support =
        exercise->support ? program_new(key->judge, exercise->support, exercise->language, true)
                          : NULL;
    const Trial trial = {
        .key = key, .device = judge_device_for(key->judge, exercise, findings), .support = support};
    for (guint i = 0; i < key->cases->len; i++) {
        const Hearing hearing = {
            .index = i,
            .test = key->cases->pdata[i],
            .part = trial.device ? answer_key_case(key, i, trial.device, findings, NULL) : NULL};
        if (hearing.part ? !passes(&trial, &hearing) : !unknown)
            return hearing.test;
    }
    return NULL;
}

static bool passes_idle(const Trial *trial, const Hearing *hearing, bool writes_zeros)
{
    g_autoptr(Run) run = run_new();
    for (guint i = 0; i < hearing->test->buffers->len; i++) {
        const BufferSpec *buffer = case_buffer(hearing->test, i);
        const size_t size = plan_buffer_size(&buffer->shape);
        g_ptr_array_add(run->buffers,
                        writes_zeros && buffer->role != ROLE_INPUT
                            ? g_bytes_new_take(g_malloc0(size), size)
                            : g_bytes_ref(hearing->part->starts->pdata[buffer->storage]));
    }
    g_auto(Mismatch) mismatch = {0};
    return trial_accepts(trial, hearing, run, hearing->part->reference, &mismatch);
}

static bool passes_nothing(const Trial *trial, const Hearing *hearing)
{
    return passes_idle(trial, hearing, false);
}

static bool passes_zeros(const Trial *trial, const Hearing *hearing)
{
    return passes_idle(trial, hearing, true);
}

bool key_accepts_idle_kernel(AnswerKey *key, bool writes_zeros)
{
    return !first_failure(key, writes_zeros ? passes_zeros : passes_nothing, false);
}

// Rounding every step upwards gathers about the most error that an order of operations can.
static bool passes_rounded_up(const Trial *trial, const Hearing *hearing)
{
    const Case *test = hearing->test;
    bool has_floats = false;
    for (guint i = 0; i < test->buffers->len; i++) {
        const BufferSpec *buffer = case_buffer(test, i);
        has_floats |= buffer->shape.type.kind == NUMBER_FLOAT && buffer->role != ROLE_INPUT;
    }
    if (!has_floats || !trial->key->reference ||
        trusted_target(trial->key->judge, trial->device, test).device)
        return true;
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&trial->key->lock);
    g_autoptr(Run) run = program_run(trial->key->reference, test, test->main, hearing->part->starts,
                                     (Target){.precision = PRECISION_ROUNDS_UP});
    return run->findings->len > 0 ||
           outputs_match(test, hearing->part->starts, run, hearing->part->reference, NULL);
}

const char *key_too_tight_case(AnswerKey *key)
{
    const Case *test = first_failure(key, passes_rounded_up, true);
    return test ? test->name : NULL;
}
