// `track` and `skip`: which exercises make up the student's course.
#include "cli/student/commands.h"

#include "report/json.h"
#include "report/standing.h"
#include "study/init.h"

static gboolean takes_up;

static bool change_track(Invocation *call, const char *name, GError **error)
{
    guint added = 0;
    Work *work =
        need_work_folder(call, error)
            ? work_init(call->work->root, call->bank,
                        (WorkChoices){.language = call->language, .track = name}, &added, error)
            : NULL;
    if (!work)
        return false;
    work_free(call->work);
    call->work = work;
    return true;
}

static int track(Invocation *call, GError **error)
{
    if (call->arg_count > 0 && !change_track(call, call->args[0], error))
        return FAILURE_USAGE;
    g_autoptr(Course) course = open_course(call, error);
    if (!course)
        return FAILURE_USAGE;
    if (call->json) {
        g_autoptr(cJSON) root = tracks_json(course);
        report_json_print(root);
        return EXIT_PASSED;
    }
    g_auto(Page) page = page_for(stdout);
    const CourseEntry *next = course_next(course);
    page_add_tracks(&page, call->bank);
    page_add_gap(&page);
    page_say(&page, STYLE_PLAIN, "Your track is `%s`, in %s.",
             course->track ? course->track->name : WHOLE_COURSE, call->bank->language->name);
    if (call->arg_count == 0)
        page_say(&page, STYLE_PLAIN, "`gpuquiz track NAME` changes it, and keeps all your work.");
    else if (next)
        page_say(&page, STYLE_PLAIN, "Next: %s. Plain `gpuquiz` takes you there.", next->id);
    page_flush(&page, stdout);
    return EXIT_PASSED;
}

// NULL unless `name` is a whole topic.
static char *whole_topic(const Bank *bank, const char *name, GError **error)
{
    g_autofree char *topic = id_topic(name);
    const char *wanted = g_str_has_suffix(name, "/") ? topic : name;
    g_autoptr(GPtrArray) topics = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (guint i = 0; i < bank->ids->len; i++) {
        g_autofree char *own = id_topic(bank->ids->pdata[i]);
        if (g_str_equal(own, wanted))
            return g_steal_pointer(&own);
        if (*own && !g_ptr_array_find_with_equal_func(topics, own, g_str_equal, NULL))
            g_ptr_array_add(topics, g_steal_pointer(&own));
    }
    g_autofree char *known = g_strjoinv(", ", (char **)topics->pdata);
    fail(error, FAILURE_USAGE, "no topic \"%s\"; the topics are: %s", name, known);
    return NULL;
}

static int skip(Invocation *call, GError **error)
{
    g_autoptr(Progress) progress =
        need_work_folder(call, error) ? progress_begin(call->work, error) : NULL;
    if (!progress)
        return FAILURE_USAGE;
    if (takes_up && call->arg_count == 0)
        return fail(error, FAILURE_USAGE, "--undo takes the topics that you want back");
    for (guint i = 0; i < call->arg_count; i++) {
        g_autofree char *topic = takes_up && progress_skips(progress, call->args[i])
                                     ? g_strdup(call->args[i])
                                     : whole_topic(call->bank, call->args[i], error);
        if (!topic)
            return FAILURE_USAGE;
        progress_set_skipped(progress, topic, !takes_up);
    }
    if (!progress_commit(progress, error))
        return FAILURE_MACHINE;
    if (call->json) {
        g_autoptr(cJSON) root = report_json_new();
        json_add_texts(root, "skipped", progress_skipped(progress));
        report_json_print(root);
        return EXIT_PASSED;
    }
    g_auto(Page) page = page_for(stdout);
    if (!page_add_skipped(&page, progress))
        page_say(&page, STYLE_PLAIN, "No topic is skipped.");
    page_flush(&page, stdout);
    return EXIT_PASSED;
}

static const GOptionEntry skip_options[] = {
    {"undo", 0, 0, G_OPTION_ARG_NONE, &takes_up, "Take these topics up again", NULL},
    G_OPTION_ENTRY_NULL};

const Command track_command = {
    "track",     "[NAME]", "Show the ways through the course, or change to one.",
    0,           1,        USES_BANK | USES_WORK | USES_JSON,
    .run = track};
const Command skip_command = {"skip",
                              "[TOPIC...]",
                              "Leave topics out of your course, or take them up again.",
                              0,
                              ANY_NUMBER,
                              USES_BANK | USES_WORK | USES_JSON,
                              skip_options,
                              skip};
