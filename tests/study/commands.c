// The commands that judge, as a student types them.
#include "course.h"
#include "suites.h"

#include <glib/gstdio.h>

static void check_judges_the_attempts(void)
{
    enter_work_folder();
    g_autoptr(Outcome) nothing = GPUQUIZ("check");
    assert_status(nothing, 2);
    assert_contains(nothing->err, "nothing has been attempted");
    put_file("first/double.cl", "\xEF\xBB\xBF" DOUBLE_RIGHT "\r\n");
    put_json("answers.json", "{'first/sum': 41}");
    g_autoptr(Outcome) all = GPUQUIZ("check");
    assert_status(all, 1);
    assert_contains(all->out, "1 of 2 passed, 2/3 points");
    assert_contains(all->out, "    global loads           8          4\n");
    g_autoptr(Outcome) progress = GPUQUIZ("progress");
    assert_contains(progress->out, "first   ############------------ 1/2\n");
    assert_contains(progress->out, "second  ------------------------ 0/2    Signs\n");
    assert_contains(progress->out, "brings back 1 missed question.");
    assert_contains(progress->out, "Next: first/sum.");
}

static void folder_made_by_hand(void)
{
    write_course();
    put_json("answers.json", "{'minus': 1, 'first/sun': 2}");
    assert_runs(0, "answer", "sum", "b", "--bank", "bank");
    g_autoptr(Outcome) outcome = GPUQUIZ("check", "--bank", "bank", "--json");
    g_assert_cmpstr(text_at(outcome->json, "results.0.id"), ==, "first/sum");
    assert_contains(outcome->err, "\"minus\" was not checked; write \"second/minus\"");
    assert_contains(outcome->err, "first/sun");
}

static void check_takes_paths(void)
{
    enter_work_folder();
    put_file("first/double.cl", DOUBLE_STRAY);
    put_file("elsewhere/double.cl", KERNEL("twice", "oops"));
    g_autoptr(Outcome) other = GPUQUIZ("check", "elsewhere/double.cl");
    assert_contains(other->out, "elsewhere/double.cl:4: error:");
    g_assert_cmpstr(standing_of("double"), ==, "new");
    g_autoptr(Outcome) own = GPUQUIZ("check", "../work/first/double.cl", "--json");
    g_assert_cmpstr(text_at(own->json, "results.0.verdict"), ==, "out-of-bounds");
    g_assert_cmpstr(standing_of("double"), ==, "tried");
    g_remove("second/negate.cl");
    g_autoptr(Outcome) missing = GPUQUIZ("check", "negate");
    assert_status(missing, 1);
    assert_contains(missing->out, "`gpuquiz init` lays out the starters");
}

static void slips_get_advice(void)
{
    static const char *const slips[][2] = {
        {"show duoble", "did you mean first/double?"},
        {"wacth", "did you mean watch?"},
        {"check sum", "use `gpuquiz answer first/sum VALUE`"},
        {"answer double 1", "use `gpuquiz check first/double`"},
        {"answer sum z", "they are a to c"},
        {"check double --file nowhere.cl", "nowhere.cl: no such file"},
        {"check --file first/double.cl", "exactly one ID"},
        {"hint double 0", "1 or more"},
        {"quiz double", "no quiz"},
        {"quiz --count 0", "1 or more"},
        {"lesson first", "has no lesson"},
        {"watch sum", "is a quiz"},
        {"init student.json", "cannot make student.json"}};
    enter_work_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_autoptr(Outcome) outcome = run_in_shell("", slips[i][0]);
        assert_status(outcome, 2);
        assert_contains(outcome->err, slips[i][1]);
    }
    assert_file("answers.json", NULL);
}

static void misconception_is_named(void)
{
    enter_work_folder();
    g_autoptr(Outcome) shown = GPUQUIZ("show", "minus", "--json");
    const int right = difference_in(shown->out);
    g_autofree char *typed = g_strdup_printf("%d", right), *hex = g_strdup_printf("-0x%x", right);
    const bool first_is_right = g_strcmp0(text_at(shown->json, "choices.0"), typed) == 0;
    g_autoptr(Outcome) by_letter = GPUQUIZ("answer", "minus", first_is_right ? "b" : "a");
    assert_status(by_letter, 1);
    assert_contains(by_letter->out, "the operands are swapped");
    g_autoptr(Outcome) by_value = GPUQUIZ("answer", "minus", hex, "--json");
    g_assert_cmpstr(text_at(by_value->json, "results.0.mistake"), ==, "the operands are swapped");
    assert_runs(0, "answer", "minus", typed);
}

static void reading_commands(void)
{
    enter_work_folder();
    g_autoptr(Outcome) shown = GPUQUIZ("show"), explained = GPUQUIZ("explain", "double");
    assert_contains(shown->out, "Work on each value of `in`.");
    assert_contains(shown->out, "   4 |     out[i] = 0;\n");
    assert_contains(shown->out, "twice(in, out) runs with 4 work-items");
    assert_lacks(shown->out, "2 * in[i]");
    assert_contains(explained->out, "Every work-item takes one cell.");
    assert_contains(explained->out, "2 * in[i]");
    g_autoptr(Outcome) lesson = GPUQUIZ("lesson", "negate");
    g_assert_cmpstr(lesson->out, ==, "Signs\n\nA minus turns a number round.\n");
    g_autoptr(Outcome) plain = run_in_shell("", "");
    assert_contains(plain->out, "0 of 4 passed");
}

static void run_and_bench(void)
{
    enter_work_folder();
    put_file("first/double.cl", KERNEL("twice", "if (i < 3) out[i] = i; else printf(\"hi\\n\");"));
    g_autoptr(Outcome) ran = GPUQUIZ("run", "double"), quiz = GPUQUIZ("run", "sum");
    assert_status(ran, 0);
    assert_contains(ran->out, "out = 0 1 2 unwritten");
    assert_contains(ran->out, "| hi");
    assert_contains(quiz->out, "out = 42");
    put_file("first/double.cl", DOUBLE_RIGHT);
    g_autoptr(Outcome) timed = GPUQUIZ("bench", "double", "--json");
    assert_status(timed, 0);
    g_assert_cmpfloat(cJSON_GetNumberValue(json_at(timed->json, "yours.seconds")), >, 0);
    g_assert_cmpstr(text_at(timed->json, "bytes"), ==, "32");
}

static void closed_pipe_leaves_nothing(void)
{
    enter_work_folder();
    g_mkdir("scratch", 0700);
    put_file("first/double.cl", DOUBLE_STRAY);
    g_autoptr(Outcome) outcome = run_in_shell("GPUQUIZ_KEEP_WARM=0 TMPDIR=scratch", "check | true");
    g_assert_cmpstr(outcome->err, ==, "");
    g_assert_cmpint(g_rmdir("scratch"), ==, 0);
    g_assert_cmpstr(standing_of("double"), ==, "tried");
}

static void doctor_names_what_is_missing(void)
{
    const char *const without[] = {"OCL_ICD_VENDORS=/nowhere", NULL};
    g_autoptr(Outcome) doctor =
        run_program((const char *const[]){gpuquiz_path(), "doctor", NULL}, without);
    assert_status(doctor, 3);
    assert_contains(doctor->out, "builds and runs a kernel");
    assert_contains(doctor->out, "\n  sudo apt-get install pocl-opencl-icd\n");
    g_autoptr(Outcome) devices = GPUQUIZ("devices", "--json");
    g_assert_true(cJSON_IsTrue(json_at(devices->json, "devices.0.default")));
}

static void published_bank_reveals_nothing(void)
{
    enter_published_work_folder();
    g_autoptr(Outcome) wrong = GPUQUIZ("answer", "sum", "a"), right = GPUQUIZ("answer", "sum", "b");
    assert_status(wrong, 0);
    wrong->out[strlen("Recorded ")] = 'b';
    g_assert_cmpstr(wrong->out, ==, right->out);
    g_autoptr(Outcome) json = GPUQUIZ("answer", "sum", "b", "--json");
    g_assert_true(cJSON_IsArray(json_get(json->json, "results")));
    static const char *const refused[] = {"explain", "run", "check"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(Outcome) outcome = GPUQUIZ(refused[i], "sum");
        assert_status(outcome, 2);
        assert_contains(outcome->err, "keeps its answers back");
    }
    put_file("first/double.cl", DOUBLE_RIGHT);
    g_autoptr(Outcome) checked = GPUQUIZ("check"), progress = GPUQUIZ("progress");
    assert_status(checked, 0);
    assert_lacks(checked->out, "first/sum");
    assert_contains(progress->out, "1 of 4 passed, 2/6 points\n1 answer recorded");
    g_assert_cmpstr(standing_of("sum"), ==, "answered");
}

void add_command_tests(void)
{
    harness_add("/commands/check-all", check_judges_the_attempts);
    harness_add("/commands/by-hand", folder_made_by_hand);
    harness_add("/commands/check-paths", check_takes_paths);
    harness_add("/commands/slips", slips_get_advice);
    harness_add("/commands/misconception", misconception_is_named);
    harness_add("/commands/reading", reading_commands);
    harness_add("/commands/run-and-bench", run_and_bench);
    harness_add("/commands/closed-pipe", closed_pipe_leaves_nothing);
    harness_add("/commands/doctor", doctor_names_what_is_missing);
    harness_add("/commands/published", published_bank_reveals_nothing);
}
