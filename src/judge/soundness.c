// Probes of an answer key itself: what it lets through, and what it might wrongly refuse.
#include "judge/code.h"
#include "judge/support.h"

typedef struct {
    AnswerKey *key;
    const Device *device;
    Program *support;
    guint index;
    const Case *test;
    const KeyCase *part;
} Probe;

// Calls `passes` for each case, and returns the first that does not, or NULL. A case that cannot
// be worked out counts as `unknown`.
static const Case *first_failure(AnswerKey *key, bool (*passes)(const Probe *), bool unknown)
{
    g_autoptr(GArray) findings = findings_new();
    g_autoptr(Program) support = program_of_bank(key->judge, key->exercise, key->exercise->support);
    const Device *device = judge_device_for(key->judge, key->exercise, findings);
    for (guint i = 0; i < key->cases->len; i++) {
        const Probe probe = {key,
                             device,
                             support,
                             i,
                             key->cases->pdata[i],
                             device ? answer_key_case(key, i, device, findings, NULL) : NULL};
        if (probe.part ? !passes(&probe) : !unknown)
            return probe.test;
    }
    return NULL;
}

static bool passes_idle(const Probe *probe, bool writes_zeros)
{
    const Case *test = probe->test;
    g_autoptr(Run) run = run_new();
    for (guint i = 0; i < test->buffers->len; i++) {
        const BufferSpec *buffer = case_buffer(test, i);
        const size_t size = plan_buffer_size(&buffer->shape);
        g_ptr_array_add(run->buffers,
                        writes_zeros && buffer->role != ROLE_INPUT
                            ? g_bytes_new_take(g_malloc0(size), size)
                            : g_bytes_ref(probe->part->starts->pdata[buffer->storage]));
    }
    return outputs_match(test, probe->part->starts, run, probe->part->reference, NULL) &&
           checker_accepts(probe->support, probe->device, test, run, probe->part->reference,
                           run->findings);
}

static bool passes_nothing(const Probe *probe)
{
    return passes_idle(probe, false);
}

static bool passes_zeros(const Probe *probe)
{
    return passes_idle(probe, true);
}

bool key_accepts_idle_kernel(AnswerKey *key, bool writes_zeros)
{
    return !first_failure(key, writes_zeros ? passes_zeros : passes_nothing, false);
}

static bool is_exact(const Probe *probe)
{
    return !probe->key->reference || !is_inspected(probe->key->judge, probe->test) ||
           !answer_key_may_be_inexact(probe->key, probe->index);
}

const Case *key_inexact_case(AnswerKey *key)
{
    return first_failure(key, is_exact, true);
}

// Rounding every step upwards gathers about the most error that an order of operations can.
static bool passes_rounded_up(const Probe *probe)
{
    const Case *test = probe->test;
    AnswerKey *key = probe->key;
    bool has_floats = false;
    for (guint i = 0; i < test->buffers->len; i++) {
        const BufferSpec *buffer = case_buffer(test, i);
        has_floats |= type_has_floats(buffer->shape.type) && buffer->role != ROLE_INPUT;
    }
    if (!has_floats || !key->reference || !is_inspected(key->judge, test))
        return true;
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&key->lock);
    g_autoptr(Run) run = program_run(key->reference, test, test->main, probe->part->starts,
                                     (Target){.precision = PRECISION_ROUNDS_UP});
    return run->findings->len > 0 ||
           outputs_match(test, probe->part->starts, run, probe->part->reference, NULL);
}

const char *key_too_tight_case(AnswerKey *key)
{
    const Case *test = first_failure(key, passes_rounded_up, true);
    return test ? test->name : NULL;
}
