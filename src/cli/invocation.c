#include "cli/command.h"

#include "report/command_json.h"
#include "report/terminal.h"

const Work *invocation_work(Invocation *call, GError **error)
{
    if (!call->work)
        call->work = work_open(call->work_root, error);
    return call->work;
}

const char *invocation_bank_root(Invocation *call)
{
    const char *from_environment = g_getenv("GPUQUIZ_BANK");
    if (call->bank_root)
        return call->bank_root;
    if (from_environment && *from_environment)
        return from_environment;
    const Work *work = invocation_work(call, NULL);
    if (work && work->is_initialised)
        return work->bank;
    return g_file_test("exercises", G_FILE_TEST_IS_DIR) &&
                   g_file_test("kernels", G_FILE_TEST_IS_DIR)
               ? "."
               : NULL;
}

const char *authors_bank_root(const Invocation *call)
{
    const char *root = call->bank_root ? call->bank_root : g_getenv("GPUQUIZ_BANK");
    return root && *root ? root : ".";
}

const Bank *invocation_bank(Invocation *call, GError **error)
{
    if (call->bank)
        return call->bank;
    const char *root = invocation_bank_root(call);
    call->bank = bank_open(root, error);
    const Work *work = call->language ? NULL : invocation_work(call, NULL);
    const SourceLanguage *language = work ? work->language : call->language;
    if (call->bank && language)
        call->bank->language = language;
    if (!call->bank && root && call->work && root == call->work->bank)
        g_prefix_error(error,
                       "cannot use the bank that this work folder was made from. If it has moved: "
                       "gpuquiz init %s --bank DIR\n",
                       call->work->root);
    return call->bank;
}

const Judge *invocation_judge(Invocation *call, GError **error)
{
    if (!call->judge)
        call->judge = judge_new(&call->judging, error);
    return call->judge;
}

void invocation_clear(Invocation *call)
{
    judge_free(call->judge);
    bank_free(call->bank);
    g_clear_pointer(&call->work, work_free);
    g_strfreev(call->args);
    g_free(call->bank_root);
    g_free(call->work_root);
    g_free((char *)call->judging.device);
}

int verdict_status(Verdict verdict)
{
    return verdict == VERDICT_PASS        ? EXIT_PASSED
           : verdict_is_unjudged(verdict) ? (int)FAILURE_MACHINE
                                          : EXIT_NOT_PASSED;
}

int results_status(const GPtrArray *results)
{
    int status = EXIT_PASSED;
    for (guint i = 0; i < results->len; i++)
        status = MAX(status, verdict_status(((const Result *)results->pdata[i])->verdict));
    return status;
}

int print_results(const Invocation *call, const GPtrArray *results)
{
    if (call->json) {
        const Result *first = results->pdata[0];
        const bool alone = results->len == 1;
        print_results_json(
            results, alone && first->device ? first->device : device_label(call->judge->device),
            alone && first->cases->len ? first->seed : call->judging.seed, false);
        return results_status(results);
    }
    g_auto(Page) page = page_for(stdout);
    for (guint i = 0; i < results->len; i++)
        (results->len == 1 ? page_add_result_in_view : page_add_result)(&page, results->pdata[i]);
    if (results->len > 1)
        page_add_total(&page, results);
    page_flush(&page, stdout);
    return results_status(results);
}
