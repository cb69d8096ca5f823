#include "judge/trial.h"

enum { SHOWN_CELLS = 4096 };

void hearing_conclude(Hearing *hearing, const GArray *findings, const char *ran_on)
{
    CaseResult *result = hearing->result;
    result->verdict = findings_verdict(findings);
    result->ran_on = ran_on;
    g_array_set_size(result->findings, 0);
    g_clear_pointer(&result->map, output_map_free);
    // The others are most often its consequences.
    for (guint i = 0; i < findings->len; i++)
        if (g_array_index(findings, Finding, i).verdict == result->verdict)
            g_array_append_vals(result->findings, &g_array_index(findings, Finding, i), 1);
    // But a race can be what sent an index astray.
    for (guint i = 0; i < findings->len && result->verdict == VERDICT_OUT_OF_BOUNDS; i++) {
        if (g_array_index(findings, Finding, i).verdict == VERDICT_RACE) {
            g_array_append_vals(result->findings, &g_array_index(findings, Finding, i), 1);
            break;
        }
    }
}

static void keep_outputs(Hearing *hearing, const Run *run)
{
    g_ptr_array_set_size(hearing->result->buffers, 0);
    for (guint i = 0; i < run->buffers->len; i++) {
        const BufferSpec *buffer = case_buffer(hearing->test, i);
        if (buffer->role == ROLE_SCRATCH)
            continue;
        const Type type = buffer->shape.type;
        g_autofree char *values =
            values_format(run->buffers->pdata[i], type, buffer->show, SHOWN_CELLS);
        g_autoptr(GString) text = g_string_new(values), poison = g_string_new(NULL);
        value_append(poison, type_poison(type), type, buffer->show);
        if (buffer->shape.poisoned && type.bytes >= 4)
            g_string_replace(text, poison->str, "unwritten", 0);
        case_result_add_values(hearing->result, buffer->shape.name, text->str,
                               buffer->role == ROLE_INPUT);
    }
}

void hearing_conclude_run(const Trial *trial, Hearing *hearing, const Run *run, Mismatch *mismatch,
                          const char *ran_on)
{
    const bool compared = run->findings->len == 0 && mismatch && mismatch->findings;
    hearing_conclude(hearing, compared ? mismatch->findings : run->findings, ran_on);
    if (compared && mismatch->map) {
        OutputMap *map = g_memdup2(mismatch->map, sizeof *map);
        map->buffer = g_strdup(map->buffer);
        map->cells = g_strdup(map->cells);
        hearing->result->map = map;
    }
    g_free(hearing->result->printed);
    hearing->result->printed = g_strdup(run->printed);
    if (trial->key->judge->options.keep_outputs)
        keep_outputs(hearing, run);
}

static bool checker_accepts(const Trial *trial, const Hearing *hearing, const Run *run,
                            GArray *findings)
{
    const Case *test = hearing->test;
    g_autoptr(Run) check = program_run(trial->support, test, test->checker, run->buffers,
                                       trusted_target(trial->key->judge, trial->device, test));
    const Verdict verdict = findings_verdict(check->findings);
    if (verdict_is_unjudged(verdict) || verdict == VERDICT_BUILD_ERROR) {
        findings_add(findings, VERDICT_ERROR, 0, "The exercise's checker failed: %s",
                     g_array_index(check->findings, Finding, 0).message);
        return false;
    }
    // A checker that goes astray has followed an index in the submission's output.
    if (verdict == VERDICT_PASS &&
        *(const gint32 *)g_bytes_get_data(check->buffers->pdata[test->buffers->len], NULL) == 0)
        return true;
    findings_add(findings, VERDICT_WRONG_OUTPUT, 0, "%s", test->checker_message);
    return false;
}

bool trial_accepts(const Trial *trial, const Hearing *hearing, const Run *run, const Run *reference,
                   Mismatch *mismatch)
{
    return run->findings->len == 0 &&
           outputs_match(hearing->test, hearing->part->starts, run, reference, mismatch) &&
           (!hearing->test->checker || checker_accepts(trial, hearing, run, mismatch->findings));
}
