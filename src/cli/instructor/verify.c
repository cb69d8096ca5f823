#include "cli/instructor/commands.h"

#include "author/verify.h"
#include "base/parallel.h"
#include "base/text.h"
#include "report/command_json.h"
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
    if (call->json)
        print_verify_json(call->judge, file_faults, done, ids->len);
    guint verified = 0;
    bool faulty = file_faults->len > 0;
    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Verification) verification = done[i];
        verified += verification_is_ok(verification);
        faulty |= verification->faults->len > 0;
    }
    if (!call->json)
        print_summary(call, verified, ids->len, file_faults);
    return faulty ? FAILURE_USAGE : verified < ids->len ? FAILURE_MACHINE : (int)EXIT_PASSED;
}

const Command verify_command = {
    "verify",  "[ID|TOPIC...]", "Prove a bank right: its definitions, keys and kernels.",
    0,         ANY_NUMBER,      USES_BANK | USES_JUDGE | USES_SEED | USES_JOBS | USES_JSON,
    .run = run};
