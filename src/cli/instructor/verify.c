#include "cli/instructor/commands.h"

#include "author/verify.h"
#include "base/parallel.h"
#include "base/text.h"
#include "report/json.h"
#include "report/terminal.h"

typedef struct {
    const Invocation *call;
    GPtrArray *ids;
    Verification **done;
    GMutex lock;
    guint printed; // exercises are printed in order, as soon as they can be
} Verifying;

// A message's further lines are indented, to set it off from the next.
static void add_messages(Page *page, Style style, const char *label, const GPtrArray *messages)
{
    for (guint i = 0; i < messages->len; i++) {
        g_auto(GStrv) parts = g_strsplit(messages->pdata[i], "\n", 2);
        page_add_lines(page, style, label, parts[0]);
        if (parts[1])
            page_add_lines(page, style, "      ", parts[1]);
    }
}

static void print_one(const Verification *verification)
{
    const bool ok = verification_is_ok(verification);
    const guint kernels = verification->kernels->len;
    g_auto(Page) page = page_for(stdout);
    page_add(&page, ok ? STYLE_GOOD : STYLE_BAD, "%-6s",
             ok                          ? "ok"
             : verification->faults->len ? "FAULT"
                                         : "ERROR");
    page_add(&page, STYLE_PLAIN, "%s", verification->id);
    if (verification->answer)
        page_add(&page, STYLE_FAINT, "  %.60s", verification->answer);
    else if (kernels > 0)
        page_add(&page, STYLE_FAINT, "  %u kernel%s", kernels, text_plural(kernels));
    page_add(&page, STYLE_PLAIN, "\n");
    add_messages(&page, STYLE_PLAIN, "    ", verification->faults);
    add_messages(&page, STYLE_PLAIN, "    ", verification->troubles);
    add_messages(&page, STYLE_WARNING, "    warning: ", verification->warnings);
    page_flush(&page, stdout);
}

static void verify_task(guint index, gpointer data)
{
    Verifying *verifying = data;
    const Invocation *call = verifying->call;
    // With fewer exercises than cores, an exercise's kernels share those that are left.
    const guint jobs = parallel_jobs(call->jobs);
    Verification *verification = verify_exercise(
        call->judge, call->bank, verifying->ids->pdata[index], MAX(jobs / verifying->ids->len, 1));
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&verifying->lock);
    verifying->done[index] = verification;
    while (!call->json && verifying->done[verifying->printed])
        print_one(verifying->done[verifying->printed++]);
}

static void add_json(cJSON *list, const Verification *verification)
{
    cJSON *entry = json_append_object(list);
    json_add_text(entry, "id", verification->id);
    cJSON_AddBoolToObject(entry, "ok", verification_is_ok(verification));
    json_add_text(entry, "answer", verification->answer);
    json_add_texts(entry, "faults", verification->faults);
    json_add_texts(entry, "errors", verification->troubles);
    json_add_texts(entry, "warnings", verification->warnings);
    cJSON *kernels = cJSON_AddArrayToObject(entry, "kernels");
    for (guint i = 0; i < verification->kernels->len; i++) {
        const KernelVerdict *judged = &g_array_index(verification->kernels, KernelVerdict, i);
        cJSON *kernel = json_append_object(kernels);
        json_add_text(kernel, "file", judged->path);
        json_add_text(kernel, "verdict", verdict_names[judged->verdict]);
    }
}

static void print_summary(const Invocation *call, guint verified, guint count,
                          const GPtrArray *file_faults)
{
    g_auto(Page) page = page_for(stdout);
    if (file_faults->len > 0) {
        page_add(&page, STYLE_BAD, "FAULT ");
        page_add(&page, STYLE_PLAIN, "the bank's files\n");
        add_messages(&page, STYLE_PLAIN, "    ", file_faults);
    }
    page_add(&page, STYLE_PLAIN, "%u of %u verified on %s\n%s", verified, count,
             device_label(call->judge->device),
             call->judging.outputs_only ? OUTPUTS_ONLY_WARNING "\n" : "");
    page_flush(&page, stdout);
}

static int run(Invocation *call, GError **error)
{
    g_autoptr(GPtrArray) ids = select_for_author(call, call->args, error);
    if (!ids)
        return FAILURE_USAGE;
    g_autofree Verification **done = g_new0(Verification *, ids->len + 1);
    Verifying verifying = {.call = call, .ids = ids, .done = done};
    parallel_for(ids->len, call->jobs, verify_task, &verifying);
    g_autoptr(GPtrArray) file_faults =
        call->arg_count ? g_ptr_array_new() : verify_bank_files(call->bank);
    g_autoptr(cJSON) root = report_json_new();
    json_add_text(root, "device", device_label(call->judge->device));
    cJSON_AddBoolToObject(root, "outputs_only", call->judging.outputs_only);
    json_add_texts(root, "faults", file_faults);
    cJSON *list = cJSON_AddArrayToObject(root, "exercises");
    guint verified = 0;
    bool faulty = file_faults->len > 0;
    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Verification) verification = done[i];
        verified += verification_is_ok(verification);
        faulty |= verification->faults->len > 0;
        add_json(list, verification);
    }
    if (call->json)
        report_json_print(root);
    else
        print_summary(call, verified, ids->len, file_faults);
    return faulty ? FAILURE_USAGE : verified < ids->len ? FAILURE_MACHINE : (int)EXIT_PASSED;
}

const Command verify_command = {
    "verify",  "[ID|TOPIC...]", "Prove a bank right: its definitions, keys and kernels.",
    0,         ANY_NUMBER,      USES_BANK | USES_JUDGE | USES_SEED | USES_JOBS | USES_JSON,
    .run = run};
