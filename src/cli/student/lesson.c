#include "cli/student/commands.h"

#include "report/command_json.h"
#include "report/markdown.h"
#include "study/search.h"

enum { MOST_OTHERS = 4 };

// With nothing named, it is the topic of the exercise that comes next.
static GPtrArray *chosen_topics(Invocation *call, GError **error)
{
    if (!invocation_work(call, error) || !invocation_bank(call, error))
        return NULL;
    if (call->arg_count > 0)
        return search_lessons(call->bank, (const char *const *)call->args, error);
    const char *id = chosen_id(call, error);
    return id ? search_lessons(call->bank, (const char *const[]){id, NULL}, error) : NULL;
}

static void add_others(Page *page, const GPtrArray *topics)
{
    if (topics->len < 2)
        return;
    g_autoptr(GString) others = g_string_new(NULL);
    for (guint i = 1; i < MIN(topics->len, MOST_OTHERS + 1); i++)
        g_string_append_printf(others, "%s%s", i > 1 ? ", " : "", (const char *)topics->pdata[i]);
    page_add_gap(page);
    page_say(page, STYLE_FAINT, "This is the lesson `%s`. See also: %s.",
             (const char *)topics->pdata[0], others->str);
}

static int run(Invocation *call, GError **error)
{
    g_autoptr(GPtrArray) topics = chosen_topics(call, error);
    if (!topics)
        return FAILURE_USAGE;
    const char *topic = topics->pdata[0];
    g_autofree char *lesson = bank_lesson(call->bank, topic);
    if (!lesson)
        return fail(error, FAILURE_USAGE, "the topic \"%s\" has no lesson", topic);
    if (call->json) {
        print_lesson_json(topic, lesson);
    } else {
        g_auto(Page) page = page_for(stdout);
        page_add_markdown(&page, "", lesson);
        add_others(&page, topics);
        page_flush(&page, stdout);
    }
    return work_record_lesson(call->work, topic, error) ? EXIT_PASSED : FAILURE_MACHINE;
}

const Command lesson_command = {
    "lesson",  "[TOPIC...]", "Read a topic's lesson, or the one about some words.",
    0,         ANY_NUMBER,   USES_BANK | USES_WORK | USES_JSON,
    .run = run};
