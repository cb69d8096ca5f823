#include "course.h"

#include <glib/gstdio.h>
#include <string.h>

static void write_code(const char *id, const char *title, const char *kernel, const char *starter,
                       const char *reference)
{
    g_autofree char *definition = g_strdup_printf(
        "{'format': 1, 'kind': 'code', 'title': '%s', 'points': 2,"
        " 'prompt': 'Work on **each** value of `in`.', 'hints': ['Look at i.', 'Use `in[i]`.'],"
        " 'buffers': {'in': {'type': 'int', 'values': [5, 6, 7, 8]},"
        "             'out': {'type': 'int', 'count': 4, 'output': true}},"
        " 'launches': [{'kernel': '%s', 'global': [4], 'args': ['in', 'out']}]}",
        title, kernel);
    g_autofree char *exercise = g_strdup_printf("bank/exercises/%s.json", id);
    g_autofree char *shown = g_strdup_printf("bank/kernels/%s.cl", id);
    g_autofree char *solution = g_strdup_printf("bank/answers/%s.cl", id);
    g_autofree char *answers = g_strdup_printf("bank/answers/%s.json", id);
    put_json(exercise, definition);
    put_file(shown, starter);
    put_file(solution, reference);
    put_json(answers, "{'explanation': 'Every work-item takes one cell.'}");
}

static void write_quizzes(void)
{
    put_json("bank/exercises/first/sum.json",
             "{'format': 1, 'kind': 'predict', 'title': 'A sum', 'prompt': 'What is left?',"
             " 'hints': ['Add them.'], 'buffers': {'out': {'type': 'int', 'count': 1}},"
             " 'launches': [{'kernel': 'sum', 'global': [1], 'args': ['out']}],"
             " 'ask': 'out', 'choices': ['41', '42', '43']}");
    put_file("bank/kernels/first/sum.cl", "kernel void sum(global int *out) { *out = 40 + 2; }\n");
    put_json("bank/answers/first/sum.json", "{'answer': 'b', 'explanation': 'Forty and two.'}");
    put_json("bank/exercises/second/minus.json",
             "{'format': 1, 'kind': 'predict', 'title': 'A difference',"
             " 'prompt': 'Here a is {{a}} and b is 7.', 'hints': ['Start from {{a}}.'],"
             " 'variants': {'a': [10, 2000000000]},"
             " 'buffers': {'out': {'type': 'int', 'count': 1}}, 'ask': 'out',"
             " 'launches': [{'kernel': 'minus', 'global': [1], 'args': ['out', {'int': 'a'}]}],"
             " 'misconceptions': [{'mistake': 'the operands are swapped',"
             "                     'replace': 'a - 7', 'with': '7 - a'}]}");
    put_file("bank/kernels/second/minus.cl",
             "kernel void minus(global int *out, int a) { *out = a - 7; }\n");
    put_json("bank/answers/second/minus.json", "{'explanation': 'It is {{a}} less seven.'}");
}

void write_course(void)
{
    write_code("first/double", "Double it", "twice", DOUBLE_STARTER,
               KERNEL("twice", "out[i] = 2 * in[i];"));
    write_code("second/negate", "Negate it", "negate", KERNEL("negate", "out[i] = 0;"),
               NEGATE_RIGHT);
    write_quizzes();
    put_file("bank/lessons/second.md", "# Signs\n\nA minus turns a number round.\n");
    put_json("bank/course.json", "{'format': 1, 'order': ['first/double', 'first/sum',"
                                 " 'second/negate', 'second/minus']}");
}

static void enter(const char *bank)
{
    assert_runs(0, "init", "work", "--bank", bank, "--student", "ada");
    g_assert_cmpint(g_chdir("work"), ==, 0);
}

void enter_work_folder(void)
{
    write_course();
    enter("bank");
}

void enter_published_work_folder(void)
{
    static char *published; // publishing verifies the bank, so it is done once
    if (!published) {
        write_course();
        published = g_canonicalize_filename("published", NULL);
        assert_runs(0, "publish", published, "--bank", "bank");
    }
    enter(published);
}

const char *standing_of(const char *id)
{
    g_autoptr(Outcome) list = GPUQUIZ("list", id, "--json");
    return g_intern_string(text_at(list->json, "exercises.0.standing"));
}

int difference_in(const char *text)
{
    const char *mention = g_strrstr(text, "Here a is ");
    g_assert_nonnull(mention);
    return mention ? (int)g_ascii_strtoll(mention + strlen("Here a is "), NULL, 10) - 7 : 0;
}

Outcome *run_in_shell(const char *before, const char *arguments)
{
    g_autofree char *script = g_strdup_printf("%s \"$0\" %s", before, arguments);
    return run_program((const char *const[]){"sh", "-c", script, gpuquiz_path(), NULL}, NULL);
}

void check_file(const char *path, const char *wanted, const char *place)
{
    g_autofree char *text = get_file(path);
    if (g_strcmp0(text, wanted) != 0)
        g_test_fail_printf("%s: %s holds %s", place, path, text ? text : "nothing");
}
