#include "cli/student/commands.h"

#include "bank/student.h"
#include "judge/code.h"
#include "judge/tuning.h"
#include "report/output_pictures.h"
#include "report/setting.h"
#include "run/signature.h"

#include <string.h>

const Command *const student_commands[] = {&init_command,
                                           &watch_command,
                                           &track_command,
                                           &skip_command,
                                           &quiz_command,
                                           &exam_command,
                                           &list_command,
                                           &lesson_command,
                                           &show_command,
                                           &hint_command,
                                           &check_command,
                                           &answer_command,
                                           &explain_command,
                                           &progress_command,
                                           &reset_command,
                                           &run_command,
                                           &try_command,
                                           &trace_command,
                                           &profile_command,
                                           &bench_command,
                                           &devices_command,
                                           &doctor_command,
                                           NULL};

bool need_work_folder(Invocation *call, GError **error)
{
    return invocation_work(call, error) && invocation_bank(call, error) &&
           (call->work->is_initialised ||
            fail(error, FAILURE_USAGE, "this needs a work folder; `gpuquiz init` makes one"));
}

Course *open_course(Invocation *call, GError **error)
{
    const Bank *bank = invocation_work(call, error) ? invocation_bank(call, error) : NULL;
    return bank ? course_open(bank, call->work, error) : NULL;
}

const char *kernel_file(const char *name)
{
    return name && source_language_of(name) && g_file_test(name, G_FILE_TEST_IS_REGULAR) ? name
                                                                                         : NULL;
}

const char *find_id(Invocation *call, const char *name, GError **error)
{
    const Bank *bank = invocation_work(call, error) ? invocation_bank(call, error) : NULL;
    if (!bank || !kernel_file(name))
        return bank ? bank_find(bank, name, error) : NULL;
    // The longest tail of the path that means an exercise.
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    const char *last = strrchr(path, '/');
    for (const char *slash = path; slash < last; slash = strchr(slash + 1, '/')) {
        const char *id = bank_find(bank, slash + 1, NULL);
        if (id)
            return id;
    }
    const char *id = bank_find(bank, last + 1, NULL);
    if (!id)
        fail(error, FAILURE_USAGE,
             "the name of %s does not tell its exercise; give the ID, and --file %s. If it has no "
             "exercise, use: gpuquiz try %s",
             name, name, name);
    return id;
}

const char *chosen_id(Invocation *call, GError **error)
{
    if (call->arg_count > 0)
        return find_id(call, call->args[0], error);
    g_autoptr(Course) course = open_course(call, error);
    const CourseEntry *next = course ? course_next(course) : NULL;
    if (course && !next)
        fail(error, FAILURE_USAGE, "no exercise is left to do; name one from `gpuquiz list`");
    return next ? next->id : NULL;
}

Exercise *chosen_exercise(Invocation *call, GError **error)
{
    const char *id = chosen_id(call, error);
    return id ? exercise_load(call->bank, id, error) : NULL;
}

char *submitted_path(Invocation *call, const Exercise *exercise, const char *file, GError **error)
{
    if (exercise->kind != KIND_CODE) {
        fail(error, FAILURE_USAGE, "%s is a quiz; use `gpuquiz answer %s VALUE`", exercise->id,
             exercise->id);
        return NULL;
    }
    if (file && (!g_file_test(file, G_FILE_TEST_EXISTS) || g_file_test(file, G_FILE_TEST_IS_DIR))) {
        fail(error, FAILURE_USAGE, "%s: no such file", file);
        return NULL;
    }
    const SourceLanguage *language =
        file ? exercise_language_of(exercise, file) : exercise->language;
    if (!exercise_has_language(exercise, language)) {
        fail(error, FAILURE_USAGE, "%s is %s, and %s takes only %s, in a %s file", file,
             language->name, exercise->id, exercise->language->name, exercise->language->extension);
        return NULL;
    }
    return file ? g_strdup(file) : work_kernel_path(call->work, exercise);
}

char *path_or_starter(Invocation *call, const Exercise *exercise, const char *file, GError **error)
{
    g_autofree char *path =
        submitted_path(call, exercise, file ? file : kernel_file(call->args[0]), error);
    if (!path || g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    g_auto(Page) page = page_for(stderr);
    page_say(&page, STYLE_WARNING, "There is no %s, so this is the starter.", path);
    page_flush(&page, stderr);
    return g_strdup(exercise->source->path);
}

// An exercise may leave the size of a work-group open, and a kernel may then demand one.
static void append_open_group(GString *text, const PlanLaunch *launch, const char *source)
{
    size_t local[3];
    signature_group_size((const size_t[3]){0}, launch, local);
    if (!launch->local[0] && local[0] < launch->global[0] && !strstr(source, "reqd_work_group"))
        g_string_append_printf(text, ", %zu to a group", local[0]);
}

static char *describe_launches(const Case *test, const Result *result)
{
    enum { MOST_LAUNCHES = 3 };
    const guint count = test->main->launches->len;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(count, MOST_LAUNCHES); i++) {
        g_autoptr(Styled) launch = launch_text(test, i, result_language(result));
        g_string_append_printf(text, "%s%s", i ? "\n" : "", launch->text->str);
        append_open_group(text, &g_array_index(test->main->launches, PlanLaunch, i),
                          result->source);
    }
    if (count > MOST_LAUNCHES)
        g_string_append_printf(text, ", and %u more", count - MOST_LAUNCHES);
    return g_string_free(text, FALSE);
}

// A case's name alone does not give its sizes. A tuned kernel's launch may not be the key's.
static void name_failed_launch(Result *result, const AnswerKey *key)
{
    if (result->verdict == VERDICT_BUILD_ERROR || !result->failed_case)
        return;
    g_autoptr(GArray) findings = findings_new();
    g_autoptr(GPtrArray) cases = cases_for_source(key, key->seed, result->source, findings);
    for (guint i = 0; i < cases->len && !result->launches; i++) {
        const Case *test = cases->pdata[i];
        if (g_str_equal(test->name, result->failed_case) &&
            (!test->hidden || key->shows_hidden_failure))
            result->launches = describe_launches(test, result);
    }
}

Result *judge_submitted(AnswerKey *key, const char *path, GError **error)
{
    key->shows_hidden_failure = key->exercise->bank->shows_hidden;
    Result *result = judge_file(key, path, error);
    if (result) {
        name_failed_launch(result, key);
        result_save_pictures(result);
    }
    if (result && result->verdict == VERDICT_MISSING && result->findings->len > 0)
        finding_advise(
            &g_array_index(result->findings, Finding, 0),
            "`gpuquiz init` lays out the starters, and --file names a kernel elsewhere.");
    return result;
}

int print_result(const Invocation *call, Result *result)
{
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    g_ptr_array_add(results, result);
    return print_results(call, results);
}

Question *pose_variant(Invocation *call, const Exercise *exercise, const char *student, bool solve,
                       GError **error)
{
    g_autoptr(Question) question = question_new(exercise, student, error);
    if (!question || (!solve && !question_needs_solving_to_show(question)))
        return g_steal_pointer(&question);
    const Judge *judge = invocation_judge(call, error);
    return judge && question_solve(question, judge, error) ? g_steal_pointer(&question) : NULL;
}

Question *pose_question(Invocation *call, const Exercise *exercise, bool solve, GError **error)
{
    return pose_variant(call, exercise, call->work->student, solve, error);
}

bool keep_answer(const Invocation *call, const char *id, const char *given, GError **error)
{
    g_autofree char *path = work_path(call->work, ANSWERS_FILE);
    const bool is_wanted = call->bank->is_published || call->work->is_initialised ||
                           call->work_root || g_file_test(path, G_FILE_TEST_EXISTS);
    return !is_wanted || work_record_answer(call->work, id, given, error);
}

bool may_reveal(const Exercise *exercise, GError **error)
{
    return !exercise->bank->is_published ||
           fail(error, FAILURE_USAGE,
                "this bank is published for a course, and keeps its answers back; "
                "`gpuquiz hint %s` still works",
                exercise->id);
}
