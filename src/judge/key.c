#include "judge/key.h"

#include "bank/own_plan.h"
#include "judge/support.h"

static bool needs_reference(const Case *test)
{
    for (guint i = 0; i < test->buffers->len; i++)
        if (buffer_needs_reference(case_buffer(test, i)))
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

static bool take_reference_plan(const AnswerKey *key, GError **error)
{
    const Source *reference = exercise_key_reference(key->exercise);
    g_autoptr(GArray) found = findings_new();
    return !reference || own_plan_apply(key->exercise, reference->text, key->cases, found) ||
           fail(error, FAILURE_USAGE, "%s:%u: %s", reference->path, findings_first(found)->line,
                findings_first(found)->message);
}

AnswerKey *answer_key_new(const Judge *judge, const Exercise *exercise, GError **error)
{
    g_autoptr(AnswerKey) key = g_new0(AnswerKey, 1);
    *key = (AnswerKey){.judge = judge, .exercise = exercise, .seed = judge->options.seed};
    g_mutex_init(&key->lock);
    key->reference = program_of_bank(judge, exercise, exercise_key_reference(exercise));
    if (!key->reference && exercise->bank->is_published && !read_published(key, error))
        return NULL;
    key->cases = exercise_cases(exercise, &(CaseOptions){.seed = key->seed}, error);
    if (!key->cases || !take_reference_plan(key, error))
        return NULL;
    key->parts = g_new0(KeyCase, key->cases->len);
    for (guint i = 0; i < key->cases->len && !key->reference && !key->published; i++) {
        if (!needs_reference(key->cases->pdata[i]))
            continue;
        g_autofree char *path =
            form_path(exercise->bank, "answers", exercise->id, "", exercise->language);
        fail(error, FAILURE_USAGE,
             "%s: missing, and \"output\": true needs this reference solution, as does a "
             "checker's \"reference\"",
             path);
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
        run_free(key->parts[i].other);
        for (int tool = 0; tool < TOOL_KINDS; tool++)
            run_free(key->parts[i].seconds[tool]);
    }
    g_free(key->parts);
    g_clear_pointer(&key->cases, g_ptr_array_unref);
    program_free(key->reference);
    program_free(key->other_reference);
    json_file_free(key->published);
    g_mutex_clear(&key->lock);
    g_free(key);
}

// Passes on what the machine could not do; anything else is the bank's fault.
static void blame(const Case *test, const Source *kernel, const GArray *found, GArray *findings,
                  GError **error)
{
    const Verdict verdict = findings_verdict(found);
    if (verdict_is_unjudged(verdict)) {
        g_array_append_vals(findings, found->data, found->len);
        return;
    }
    const Finding *finding = findings_first(found);
    const char *path = kernel->path;
    g_autofree char *place =
        finding->line ? g_strdup_printf("%s:%u", path, finding->line) : g_strdup(path);
    fail(error, FAILURE_USAGE, "%s: the bank's own kernel fails \"%s\" with %s: %s", place,
         test->name, verdict_names[verdict], finding->message);
}

static bool work_out(AnswerKey *key, guint index, const Device *device, GArray *findings,
                     GError **error)
{
    const Case *test = key->cases->pdata[index];
    g_autoptr(GArray) found = findings_new();
    g_autoptr(GPtrArray) starts = prepare_starts(key->judge, device, key->exercise, test, found);
    if (!starts) {
        blame(test, key->exercise->support, found, findings, error);
        return false;
    }
    if (key->published)
        return published_part(key, index, starts, &key->parts[index], error);
    g_autoptr(Run) run = NULL;
    Target target = {0};
    if (key->reference && (needs_reference(test) || is_inspected(key->judge, test)))
        run = run_trusted(key->reference, device, test, test->main, starts, &target);
    if (run && run->findings->len > 0) {
        blame(test, exercise_key_reference(key->exercise), run->findings, findings, error);
        return false;
    }
    key->parts[index] = (KeyCase){
        .starts = g_steal_pointer(&starts), .reference = g_steal_pointer(&run), .target = target};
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
    if (!key->reference || !needs_reference(test))
        return part->seconds[0];
    // A card that ran CUDA runs an OpenCL C reference as the judge's device, and the other way
    // round.
    if (device)
        device = program_device(key->reference,
                                device == key->judge->card ? key->judge->device : device);
    const int tool = !device ? TOOL_INSPECTOR : device_is_pocl(device) ? TOOL_POCL : TOOL_GPU;
    if (part->was_asked[tool] || (device == part->target.device && !part->target.optimised))
        return part->seconds[tool];
    const Target target = {
        .device = device,
        .may_emulate_warps = !part->target.device && !part->reference->program.uses_warps,
        // What the inspector has finished does not take long, unless it was miscompiled.
        .seconds = part->target.device ? DEFAULT_TIMEOUT * 10 : DEFAULT_TIMEOUT / 2};
    g_autoptr(Run) run = program_run(key->reference, test, test->main, part->starts, target);
    part->was_asked[tool] = true;
    run_borrow_marks(run, part->reference);
    if (run->findings->len == 0)
        part->seconds[tool] = g_steal_pointer(&run);
    return part->seconds[tool];
}

const Run *answer_key_costs(AnswerKey *key, guint index, const SourceLanguage *language,
                            const Run *usual)
{
    const Exercise *exercise = key->exercise;
    const Source *source = forms_choose(&exercise->references, language);
    // The key's cases hold the plan of its own reference, which the other need not share.
    if (!usual || usual->facts.steps == 0 || source == exercise_key_reference(exercise) ||
        exercise->plan_rules)
        return usual;
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&key->lock);
    const Case *test = key->cases->pdata[index];
    KeyCase *part = &key->parts[index];
    if (!key->other_reference)
        key->other_reference = program_of_bank(key->judge, exercise, source);
    if (!part->other)
        part->other =
            program_run(key->other_reference, test, test->main, part->starts, (Target){0});
    return part->other->findings->len ? usual : part->other;
}

static bool reference_is_inexact(const AnswerKey *key, const Case *test, const GPtrArray *starts)
{
    g_autoptr(Run) exact = program_run(key->reference, test, test->main, starts, (Target){0});
    const guint32 cuts = exact->findings->len ? 0 : exact->program.cut_count;
    const Precision last = cuts > 1 ? PRECISION_HIGH_LOW : PRECISION_HIGH;
    for (Precision precision = PRECISION_LOW; cuts > 0 && precision <= last; precision++) {
        g_autoptr(Run) run =
            program_run(key->reference, test, test->main, starts, (Target){.precision = precision});
        if (run->findings->len == 0 && run->facts.conversions != exact->facts.conversions &&
            !outputs_match(test, starts, run, exact, NULL))
            return true;
    }
    return false;
}

bool answer_key_may_be_inexact(AnswerKey *key, guint index)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&key->lock);
    const Case *test = key->cases->pdata[index];
    KeyCase *part = &key->parts[index];
    if (!needs_reference(test))
        return false;
    if (key->reference && !part->knows_precision) {
        part->is_inexact = reference_is_inexact(key, test, part->starts);
        part->knows_precision = true;
    }
    return part->is_inexact || !part->knows_precision;
}

void answer_key_rest(AnswerKey *key)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&key->lock);
    if (key->reference)
        program_rest(key->reference);
    if (key->other_reference)
        program_rest(key->other_reference);
}
