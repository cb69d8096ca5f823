// The work folder: init, reset, hints and progress, and that nothing in it is ever lost.
#include "course.h"
#include "suites.h"

#include <glib/gstdio.h>

static void init_lays_out_starters(void)
{
    enter_work_folder();
    assert_file("first/double.cl", DOUBLE_STARTER);
    assert_file("first/sum.cl", NULL);
    g_assert_cmpint(g_chdir("second"), ==, 0);
    g_autoptr(Outcome) progress = GPUQUIZ("progress", "--json");
    g_assert_cmpstr(text_at(progress->json, "student"), ==, "ada");
    g_assert_cmpstr(text_at(progress->json, "count"), ==, "4");
    g_assert_cmpstr(text_at(progress->json, "next"), ==, "first/double");
}

static void init_again_keeps_work(void)
{
    enter_work_folder();
    put_file("first/double.cl", "mine");
    g_remove("second/negate.cl");
    g_autoptr(Outcome) again = GPUQUIZ("init", "--json");
    g_assert_cmpstr(text_at(again->json, "added"), ==, "1");
    g_assert_cmpstr(text_at(again->json, "student"), ==, "ada");
    assert_file("first/double.cl", "mine");
}

static void students_get_their_own_numbers(void)
{
    write_course();
    assert_runs(0, "init", "one", "--bank", "bank");
    assert_runs(0, "init", "two", "--bank", "bank");
    g_autoptr(Outcome) one = GPUQUIZ("hint", "minus", "--work", "one");
    g_autoptr(Outcome) again = GPUQUIZ("hint", "minus", "--work", "one");
    g_autoptr(Outcome) two = GPUQUIZ("hint", "minus", "--work", "two");
    assert_lacks(one->out, "{{");
    g_assert_cmpstr(one->out, ==, again->out);
    g_assert_cmpstr(one->out, !=, two->out);
}

static void id_stays_once_variants_are_answered(void)
{
    enter_work_folder();
    put_json("answers.json", "{'first/sum': 'b'}");
    assert_runs(0, "init", "--student", "grace");
    put_json("answers.json", "{'second/minus': 'b'}");
    g_autoptr(Outcome) refused = GPUQUIZ("init", "--student", "ada");
    assert_status(refused, 2);
    assert_contains(refused->err, "answers.json");
    g_autofree char *student = get_file("student.json");
    assert_contains(student, "grace");
}

static void moved_bank_is_explained(void)
{
    enter_work_folder();
    g_rename("../bank", "bank");
    g_autoptr(Outcome) lost = GPUQUIZ("list");
    assert_status(lost, 2);
    assert_contains(lost->err, "gpuquiz init . --bank DIR");
    assert_runs(0, "init", ".", "--bank", "bank");
    g_rename("../work", "../moved"); // with its bank inside
    g_assert_cmpstr(standing_of("double"), ==, "new");
}

static void reset_keeps_every_version(void)
{
    enter_work_folder();
    put_file("first/double.cl", "one\r\n");
    assert_runs(0, "reset", "double");
    put_file("first/double.cl", "");
    g_autoptr(Outcome) second = GPUQUIZ("reset", "double");
    assert_contains(second->out, ".gpuquiz/copies/first/double.cl.2");
    assert_runs(0, "reset", "double");
    assert_file("first/double.cl", DOUBLE_STARTER);
    assert_file(".gpuquiz/copies/first/double.cl.1", "one\r\n");
    assert_file(".gpuquiz/copies/first/double.cl.2", "");
    assert_file(".gpuquiz/copies/first/double.cl.3", NULL);
}

static void reset_withdraws_an_answer(void)
{
    enter_work_folder();
    assert_runs(0, "answer", "sum", "b");
    g_assert_cmpstr(standing_of("sum"), ==, "passed");
    g_autoptr(Outcome) reset = GPUQUIZ("reset", "sum");
    assert_contains(reset->out, "Your answer was b");
    g_assert_cmpstr(standing_of("sum"), ==, "new");
    g_autofree char *answers = get_file("answers.json");
    assert_lacks(answers, "sum");
}

static void full_disk_loses_nothing(void)
{
    enter_work_folder();
    assert_runs(0, "answer", "sum", "b");
    put_file("first/double.cl", "mine");
    g_autofree char *answers = get_file("answers.json"),
                    *progress = get_file(".gpuquiz/progress.json");
    static const char *const commands[] = {"reset double", "reset sum", "answer sum a", "hint sum",
                                           "init --student grace"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Outcome) outcome = run_in_shell(FULL_DISK, commands[i]);
        assert_status(outcome, 3);
        assert_contains(outcome->err, "cannot write");
    }
    assert_file("first/double.cl", "mine");
    assert_file("answers.json", answers);
    assert_file(".gpuquiz/progress.json", progress);
}

static void hints_come_one_at_a_time(void)
{
    enter_work_folder();
    g_autoptr(Outcome) first = GPUQUIZ("hint"), second = GPUQUIZ("hint", "double");
    assert_contains(first->out, "Look at i.");
    assert_lacks(first->out, "in[i]");
    assert_contains(second->out, "Hint 2 of 2");
    assert_contains(second->out, "the last hint");
    g_assert_cmpint(g_chdir(".."), ==, 0);
    g_autoptr(Outcome) outside = GPUQUIZ("hint", "double", "2", "--bank", "bank", "--json");
    g_assert_cmpstr(text_at(outside->json, "hints.1"), ==, "Use `in[i]`.");
    g_assert_false(g_file_test(".gpuquiz", G_FILE_TEST_EXISTS));
}

enum { CROWD = 24 };

static void terminals_keep_each_others_progress(void)
{
    g_autofree char *script = g_strdup_printf("for i in $(seq %d); do", CROWD);
    for (int i = 1; i <= CROWD; i++) {
        g_autofree char *path = g_strdup_printf("bank/exercises/q%d.json", i);
        put_json(path, "{'format': 1, 'kind': 'statements', 'title': 'T', 'prompt': 'P',"
                       " 'hints': ['H'], 'claims': [{'text': 'C'}]}");
    }
    put_json("bank/published.json", "{'format': 1}");
    assert_runs(0, "init", ".", "--bank", "bank");
    g_autoptr(Outcome) all = run_in_shell(script, "answer q$i 1 & \"$0\" hint q$i & done; wait");
    g_assert_cmpstr(all->err, ==, "");
    g_autoptr(JsonFile) answers = json_read("answers.json", NULL);
    g_autoptr(JsonFile) progress = json_read(".gpuquiz/progress.json", NULL);
    g_assert_cmpint(cJSON_GetArraySize(answers->root), ==, CROWD);
    g_assert_cmpint(cJSON_GetArraySize(json_get(progress->root, "exercises")), ==, CROWD);
}

static void unreadable_progress_is_left_alone(void)
{
    static const char *const texts[] = {"{\"format\": 2}", "{\"exercises\": {", "[]",
                                        "{\"exercises\": {\"first/sum\": {\"hints\": \"x\"}}}"};
    enter_work_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        put_file(".gpuquiz/progress.json", texts[i]);
        g_autoptr(Outcome) hint = GPUQUIZ("hint", "sum", "1");
        assert_status(hint, 2);
        assert_contains(hint->err, ".gpuquiz/progress.json:1:");
        assert_file(".gpuquiz/progress.json", texts[i]);
    }
}

static void list_follows_the_bank(void)
{
    enter_work_folder();
    g_autoptr(Outcome) before = GPUQUIZ("list");
    assert_contains(before->out, "  first/sum      predict     A sum\n");
    put_json("../bank/exercises/first/sum.json",
             "{'format': 1, 'kind': 'predict', 'title': 'Renamed \\u001b[31m', 'prompt': ''}");
    g_autoptr(Outcome) after = GPUQUIZ("list", "first");
    assert_contains(after->out, "Renamed \\x1b[31m");
    assert_lacks(after->out, "second/");
}

void add_folder_tests(void)
{
    harness_add("/folder/init", init_lays_out_starters);
    harness_add("/folder/init-again", init_again_keeps_work);
    harness_add("/folder/own-numbers", students_get_their_own_numbers);
    harness_add("/folder/id-stays", id_stays_once_variants_are_answered);
    harness_add("/folder/moved-bank", moved_bank_is_explained);
    harness_add("/folder/reset-kernel", reset_keeps_every_version);
    harness_add("/folder/reset-answer", reset_withdraws_an_answer);
    harness_add("/folder/full-disk", full_disk_loses_nothing);
    harness_add("/folder/hints", hints_come_one_at_a_time);
    harness_add("/folder/many-terminals", terminals_keep_each_others_progress);
    harness_add("/folder/unreadable-progress", unreadable_progress_is_left_alone);
    harness_add("/folder/list", list_follows_the_bank);
}
