#include "cli/student/commands.h"

#include "report/command_json.h"
#include "report/markdown.h"

// A topic, or the topic of an exercise.
static char *chosen_topic(Invocation *call, GError **error)
{
    if (call->arg_count == 0) {
        const char *id = chosen_id(call, error);
        return id ? id_topic(id) : NULL;
    }
    const Bank *bank = invocation_work(call, error) ? invocation_bank(call, error) : NULL;
    g_autoptr(GPtrArray) ids =
        bank ? bank_select(bank, (const char *const *)call->args, error) : NULL;
    return ids ? id_topic(ids->pdata[0]) : NULL;
}

static int run(Invocation *call, GError **error)
{
    g_autofree char *topic = chosen_topic(call, error);
    if (!topic)
        return FAILURE_USAGE;
    g_autofree char *lesson = bank_lesson(call->bank, topic);
    if (!lesson)
        return fail(error, FAILURE_USAGE, "the topic \"%s\" has no lesson", topic);
    if (call->json) {
        print_lesson_json(topic, lesson);
    } else {
        g_auto(Page) page = page_for(stdout);
        page_add_markdown(&page, "", lesson);
        page_flush(&page, stdout);
    }
    return work_record_lesson(call->work, topic, error) ? EXIT_PASSED : FAILURE_MACHINE;
}

const Command lesson_command = {"lesson",  "[TOPIC]", "Read a topic's lesson.",
                                0,         1,         USES_BANK | USES_WORK | USES_JSON,
                                .run = run};
