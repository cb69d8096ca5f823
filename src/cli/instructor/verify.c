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

static void add_messages(Page *page, Style style, const GPtrArray *messages)
{
    for (guint i = 0; i < messages->len; i++)
        page_add_lines(page, style, "    ", messages->pdata[i]);
}

static void print_one(const Verification *verification)
{
    const bool ok = verification->faults->len + verification->troubles->len == 0;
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
    add_messages(&page, STYLE_PLAIN, verification->faults);
    add_messages(&page, STYLE_PLAIN, verification->troubles);
    for (guint i = 0; i < verification->warnings->len; i++)
        page_add_lines(&page, STYLE_WARNING, "    warning: ", verification->warnings->pdata[i]);
    page_flush(&page, stdout);
}

static void verify_task(guint index, gpointer data)
{
    Verifying *verifying = data;
    const Invocation *call = verifying->call;
    Verification *verification =
        verify_exercise(call->judge, call->bank, verifying->ids->pdata[index]);
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&verifying->lock);
    verifying->done[index] = verification;
    while (!call->json && verifying->done[verifying->printed])
        print_one(verifying->done[verifying->printed++]);
}

static void add_texts(cJSON *object, const char *name, const GPtrArray *texts)
{
    cJSON *list = cJSON_AddArrayToObject(object, name);
    for (guint i = 0; i < texts->len; i++)
        json_add_text(list, NULL, texts->pdata[i]);
}

static void add_json(cJSON *list, const Verification *verification)
{
    cJSON *entry = json_append_object(list);
    json_add_text(entry, "id", verification->id);
    cJSON_AddBoolToObject(entry, "ok",
                          verification->faults->len + verification->troubles->len == 0);
    json_add_text(entry, "answer", verification->answer);
    add_texts(entry, "faults", verification->faults);
    add_texts(entry, "errors", verification->troubles);
    add_texts(entry, "warnings", verification->warnings);
    cJSON *kernels = cJSON_AddArrayToObject(entry, "kernels");
    for (guint i = 0; i < verification->kernels->len; i++) {
        const KernelVerdict *judged = &g_array_index(verification->kernels, KernelVerdict, i);
        cJSON *kernel = json_append_object(kernels);
        json_add_text(kernel, "file", judged->path);
        json_add_text(kernel, "verdict", verdict_names[judged->verdict]);
    }
}

static int run(Invocation *call, GError **error)
{
    call->judging.reveal_hidden = true;
    const Bank *bank = invocation_bank(call, error);
    g_autoptr(GPtrArray) ids =
        bank ? bank_select(bank, (const char *const *)call->args, error) : NULL;
    if (!ids || !invocation_judge(call, error))
        return FAILURE_USAGE;
    g_autofree Verification **done = g_new0(Verification *, ids->len + 1);
    Verifying verifying = {.call = call, .ids = ids, .done = done};
    parallel_for(ids->len, call->jobs, verify_task, &verifying);
    g_autoptr(cJSON) root = report_json_new();
    json_add_text(root, "device", device_label(call->judge->device));
    cJSON_AddBoolToObject(root, "outputs_only", call->judging.outputs_only);
    cJSON *list = cJSON_AddArrayToObject(root, "exercises");
    guint faulty = 0, unjudged = 0;
    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Verification) verification = done[i];
        faulty += verification->faults->len > 0;
        unjudged += verification->faults->len == 0 && verification->troubles->len > 0;
        add_json(list, verification);
    }
    if (call->json)
        report_json_print(root);
    else
        printf("%u of %u verified on %s\n%s", ids->len - faulty - unjudged, ids->len,
               device_label(call->judge->device),
               call->judging.outputs_only ? OUTPUTS_ONLY_WARNING "\n" : "");
    if (call->arg_count == 0 && !bank_check_course(bank, error))
        return FAILURE_USAGE;
    return faulty ? FAILURE_USAGE : unjudged ? FAILURE_MACHINE : (int)EXIT_PASSED;
}

const Command verify_command = {
    "verify",  "[ID|TOPIC...]", "Prove a bank right: its definitions, keys and kernels.",
    0,         ANY_NUMBER,      USES_BANK | USES_JUDGE | USES_SEED | USES_JOBS | USES_JSON,
    .run = run};
