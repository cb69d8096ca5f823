#include "report/class/replay.h"

#include "report/json.h"
#include "report/terminal.h"

static void add_buffers(Page *page, const char *heading, const GPtrArray *buffers, bool inputs)
{
    for (guint i = 0; i < buffers->len; i++) {
        const NamedValues *buffer = buffers->pdata[i];
        if (buffer->is_input != inputs)
            continue;
        page_add(page, STYLE_BOLD, "%s %s", heading, buffer->name);
        page_add(page, STYLE_PLAIN, "\n");
        page_add_wrapped(page, STYLE_PLAIN, "  ", buffer->values);
    }
}

void page_add_replay(Page *page, const Replay *replay, const Result *graded)
{
    const CaseResult *test = replay->result->cases->pdata[0];
    page_add(page, STYLE_PLAIN, "The %s case \"%s\", with seed %" G_GUINT64_FORMAT "%s\n",
             test->hidden ? "hidden" : "visible", test->name, graded->seed,
             test->ran_on ? ":" : ", did not run, because of this:");
    page_add_result(page, replay->result);
    add_buffers(page, "Input", replay->expected->len ? replay->expected : test->buffers, true);
    add_buffers(page, "Output", test->buffers, false);
    add_buffers(page, "The reference's", replay->expected, false);
    if (replay->verdict != graded->verdict)
        page_add(page, STYLE_WARNING, "The exercise was graded as %s, and is now %s.\n",
                 verdict_names[graded->verdict], verdict_names[replay->verdict]);
}

cJSON *replay_json(const Replay *replay, const Result *graded)
{
    cJSON *root = report_json_new();
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    g_ptr_array_add(results, replay->result);
    report_json_add_results(root, results, replay->result->device, graded->seed);
    json_add_text(root, "graded_verdict", verdict_names[graded->verdict]);
    json_add_text(root, "replayed_verdict", verdict_names[replay->verdict]);
    cJSON *expected = cJSON_AddObjectToObject(root, "reference");
    for (guint i = 0; i < replay->expected->len; i++) {
        const NamedValues *buffer = replay->expected->pdata[i];
        json_add_text(expected, buffer->name, buffer->values);
    }
    return root;
}
