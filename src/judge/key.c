#include "judge/key.h"

static bool has_role(const Case *test, Role role)
{
    for (guint i = 0; i < test->buffers->len; i++)
        if (case_buffer(test, i)->role == role)
            return true;
    return false;
}

static bool read_published(AnswerKey *key, GError **error)
{
    g_autofree char *path = bank_path(key->exercise->bank, "results", key->exercise->id, ".json");
    key->published = json_read(path, error);
    if (!key->published)
        return false;
    Reader reader = {.files = {key->published}};
    const char *seed = json_get_text(key->published->root, "seed");
    if (read_format(&reader, key->published->root) &&
        (!seed || !g_ascii_string_to_unsigned(seed, 10, 0, G_MAXUINT64, &key->seed, NULL)))
        reader_fault(&reader, key->published->root, "has no seed; publish the bank again");
    return reader_finish(&reader, error);
}

AnswerKey *answer_key_new(const Judge *judge, const Exercise *exercise, GError **error)
{
    g_autoptr(AnswerKey) key = g_new0(AnswerKey, 1);
    *key = (AnswerKey){.judge = judge, .exercise = exercise, .seed = judge->options.seed};
    g_mutex_init(&key->lock);
    if (exercise->reference)
        key->reference = program_new(judge, exercise->reference, exercise->language, true);
    else if (exercise->bank->is_published && !read_published(key, error))
        return NULL;
    key->cases = exercise_cases(exercise, &(CaseOptions){.seed = key->seed}, error);
    if (!key->cases)
        return NULL;
    key->parts = g_new0(KeyCase, key->cases->len);
    for (guint i = 0; i < key->cases->len && !key->reference && !key->published; i++) {
        if (!has_role(key->cases->pdata[i], ROLE_OUTPUT))
            continue;
        g_autofree char *path = bank_path(exercise->bank, "answers", exercise->id, ".cl");
        fail(error, FAILURE_USAGE,
             "%s: missing, and \"output\": true needs this reference solution", path);
        return NULL;
    }
    return g_steal_pointer(&key);
}

void answer_key_free(AnswerKey *key)
{
    if (!key)
        return;
    for (guint i = 0; key->parts && i < key->cases->len; i++) {
        g_clear_pointer(&key->parts[i].starts, g_ptr_array_unref);
        run_free(key->parts[i].reference);
        run_free(key->parts[i].second);
    }
    g_free(key->parts);
    g_clear_pointer(&key->cases, g_ptr_array_unref);
    program_free(key->reference);
    json_file_free(key->published);
    g_mutex_clear(&key->lock);
    g_free(key);
}

// Passes on what the machine could not do; anything else is the bank's fault.
static void blame(const AnswerKey *key, const Case *test, const char *folder, const char *suffix,
                  const GArray *found, GArray *findings, GError **error)
{
    const Verdict verdict = findings_verdict(found);
    if (verdict_is_unjudged(verdict)) {
        g_array_append_vals(findings, found->data, found->len);
        return;
    }
    const Finding *finding = &g_array_index(found, Finding, 0);
    while (finding->verdict != verdict)
        finding++;
    g_autofree char *path = bank_path(key->exercise->bank, folder, key->exercise->id, suffix);
    g_autofree char *place =
        finding->line ? g_strdup_printf("%s:%u", path, finding->line) : g_strdup(path);
    fail(error, FAILURE_USAGE, "%s: the bank's own kernel fails \"%s\" with %s: %s", place,
         test->name, verdict_names[verdict], finding->message);
}

static bool needs_simulated_warps(const AnswerKey *key, const Case *test, const Device *device)
{
    return !device_has_warps(device) && program_uses_warps(key->reference, test);
}

static Run *run_reference(const AnswerKey *key, const Case *test, const GPtrArray *starts,
                          const Device *device)
{
    Target target = trusted_target(key->judge, device, test);
    if (target.device && needs_simulated_warps(key, test, device)) {
        if (key->judge->options.outputs_only || !case_fits_inspector(test)) {
            Run *refused = run_new();
            findings_add(refused->findings, VERDICT_UNSUPPORTED, 0, WARPS_UNSUPPORTED);
            return refused;
        }
        target = (Target){0};
    }
    target.optimised = target.device && is_worth_optimising(test);
    Target first = target;
    first.seconds = target.optimised ? DEFAULT_TIMEOUT : target.seconds; // it may be miscompiled
    g_autoptr(Run) run = program_run(key->reference, test, test->main, starts, first);
    if (run->findings->len == 0 || !target.optimised)
        return g_steal_pointer(&run);
    target.optimised = false;
    return program_run(key->reference, test, test->main, starts, target);
}

static bool work_out(AnswerKey *key, guint index, const Device *device, GArray *findings,
                     GError **error)
{
    const Case *test = key->cases->pdata[index];
    g_autoptr(GArray) found = findings_new();
    g_autoptr(GPtrArray) starts = prepare_starts(key->judge, device, key->exercise, test, found);
    if (!starts) {
        blame(key, test, "kernels", ".support.cl", found, findings, error);
        return false;
    }
    if (key->published)
        return published_part(key, index, starts, &key->parts[index], error);
    g_autoptr(Run) run = NULL;
    if (key->reference &&
        (has_role(test, ROLE_OUTPUT) || !trusted_target(key->judge, device, test).device))
        run = run_reference(key, test, starts, device);
    if (run && run->findings->len > 0) {
        blame(key, test, "answers", ".cl", run->findings, findings, error);
        return false;
    }
    key->parts[index] =
        (KeyCase){.starts = g_steal_pointer(&starts), .reference = g_steal_pointer(&run)};
    return true;
}

const KeyCase *answer_key_case(AnswerKey *key, guint index, const Device *device, GArray *findings,
                               GError **error)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&key->lock);
    return key->parts[index].starts || work_out(key, index, device, findings, error)
               ? &key->parts[index]
               : NULL;
}

const Run *answer_key_second_opinion(AnswerKey *key, guint index, const Device *device)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&key->lock);
    const Case *test = key->cases->pdata[index];
    KeyCase *part = &key->parts[index];
    if (part->asked_twice || !key->reference || !has_role(test, ROLE_OUTPUT))
        return part->second;
    const bool was_simulated = part->reference->marks->len > 0;
    const bool was_optimised = device_is_pocl(device) && is_worth_optimising(test);
    const bool emulation_may_err = part->reference->program.uses_warps && !device_has_warps(device);
    if ((!was_simulated && !was_optimised) || emulation_may_err)
        return NULL;
    const Target plain = {.device = device, .seconds = was_simulated ? 5 : DEFAULT_TIMEOUT * 10};
    g_autoptr(Run) run = program_run(key->reference, test, test->main, part->starts, plain);
    part->asked_twice = true;
    // The inspector alone knows which cells were written.
    for (guint i = 0; i < part->reference->marks->len; i++)
        g_ptr_array_add(run->marks, g_bytes_ref(part->reference->marks->pdata[i]));
    if (run->findings->len == 0)
        part->second = g_steal_pointer(&run);
    return part->second;
}

void answer_key_rest(AnswerKey *key)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&key->lock);
    if (key->reference)
        program_rest(key->reference);
}
