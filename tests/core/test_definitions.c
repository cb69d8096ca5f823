// A faulty definition exits 2 and names the file, the place and the cause.
#include "base/files.h"
#include "core/fixture.h"

#include <unistd.h>

// The doubling exercise with one replacement, and what the message must then hold.
typedef struct {
    const char *name, *replace, *with, *place, *cause;
} Fault;

static const Fault faults[] = {
    {"trailing-text", "]}]}", "]}]} x", ":2:", "after"},
    {"trailing-comma", "]}]}", "]}],}", ":2:", "comma"},
    {"comment", "'title'", "// a note\n'title'", ":1:31", "comment"},
    {"markdown-fence", "{", "```json\n{", ":1:1", "Markdown"},
    {"curly-quotes", "'T'", "\u201CT\u201D", ":1:40", "quote"},
    {"duplicate-key", "'title': 'T'", "'title': 'T', 'title': 'U'", "title", "duplicate"},
    {"misspelt-key", "'launches'", "'lanches'", "lanches", "\"launches\""},
    {"key-in-capitals", "'count'", "'Count'", "buffers.in.Count", "\"count\""},
    {"bad-escape", "'P'", "'C:\\users'", ":1:", "\\\\"},
    {"nul-escape", "'P'", "'a\\u0000b'", ":1:", "u0000"},
    {"newer-format", "'format': 1", "'format': 2", "format", "newer"},
    {"no-title", "'title': 'T', ", "", ":1:1", "title"},
    {"unknown-kind", "'code'", "'coed'", "kind", "\"code\""},
    {"unknown-type", "'int'", "'int5'", "buffers.in.type", "int5"},
    {"outside-its-type", "[1, 99]", "[1, 2147483648]", "buffers.in.random[1]", "int"},
    {"fraction-for-int", "[1, 99]", "[1.5, 99]", "buffers.in.random[0]", "1.5"},
    {"empty-range", "[1, 99]", "[99, 1]", "buffers.in.random", "low"},
    {"two-starts", "'random'", "'fill': 0, 'random'", "buffers.in", "fill"},
    {"too-few-values", "'random': [1, 99]", "'values': [1, 2]", "buffers.in.values", "8"},
    {"division-by-zero", "'count': 'n'", "'count': 'n / (n - 8)'", "buffers.in.count", "by zero"},
    {"overflow", "'count': 'n'", "'count': 'n << 62'", "buffers.in.count", "overflow"},
    {"unknown-param", "['n']", "['nn']", "launches[0].global[0]", "\"n\""},
    {"negative-size", "['n']", "['n - 9']", "launches[0].global[0]", "-1"},
    {"four-dimensions", "['n']", "[1, 1, 1, 1]", "launches[0].global", "3"},
    {"ragged-groups", "['n']", "['n'], 'local': [3]", "launches[0]", "round_up"},
    {"unknown-buffer", "['in', 'out']", "['in', 'ot']", "launches[0].args[1]", "\"out\""},
    {"huge-buffer", "'count': 'n'", "'count': '1 << 40'", "buffers.in", "536870912"},
    {"too-many-launches", "[{'kernel': 'k', 'global': ['n'], 'args': ['in', 'out']}]",
     "[{'repeat': 9000, 'launches': [{'repeat': 9000, 'launches':"
     " [{'kernel': 'k', 'global': ['n'], 'args': ['in', 'out']}]}]}]",
     "launches[0]", "10000"},
    {"nothing-compared", "'output': true", "'scratch': true", ":1:1", "output"},
};

static void rewrite(const char *path, const char *old, const char *new, guint limit)
{
    g_autofree char *before = get_file(path);
    g_autoptr(GString) text = g_string_new(g_strdelimit(before, "\"", '\''));
    g_assert_cmpuint(g_string_replace(text, old, new, limit), >, 0);
    put_json(path, text->str);
}

static void assert_refused(const char *place, const char *cause)
{
    g_autoptr(Outcome) outcome = check_source(DOUBLES, NULL);
    assert_status(outcome, 2);
    assert_contains(outcome->err, DEFINITION);
    assert_contains(outcome->err, place);
    assert_contains(outcome->err, cause);
}

static void test_fault(gconstpointer data)
{
    const Fault *fault = data;
    put_exercise(DOUBLING, DOUBLES);
    rewrite(DEFINITION, fault->replace, fault->with, 1);
    assert_refused(fault->place, fault->cause);
}

static void test_limits_of_a_file(void)
{
    put_exercise(DOUBLING, DOUBLES);
    g_autofree char *deep = g_strnfill(100000, '[');
    put_file(DEFINITION, deep);
    assert_refused(":1:65", "64");
    g_assert_cmpint(truncate(DEFINITION, 1 << 30), ==, 0);
    assert_refused("", "larger than the limit");
    put_file(DEFINITION, "");
    assert_refused(":1:1", "empty");
    g_assert_true(file_write(DEFINITION, "{\0}\0", 4, NULL));
    assert_refused("", "UTF-16");
}

static void test_files_from_windows(void)
{
    put_exercise(DOUBLING, DOUBLES);
    rewrite(DEFINITION, "\n", "\r\n", 0);
    rewrite(DEFINITION, "{", "\uFEFF{", 1);
    assert_judged(
        "\uFEFF// gr\xF6\xDF"
        "er\r\n#define TWICE(x) \\\r\n (2 * (x))\r\n" KERNEL("out[i] =\u00A0TWICE(in[i]);"),
        "pass");
    g_autoptr(Outcome) stray = check_source(KERNEL("\r\n\r\nout[i] = 3 \u2212 1;"), NULL);
    assert_verdict(stray, "build-error");
    g_assert_cmpstr(text_at(stray->json, "results.0.findings.0.line"), ==, "6");
    assert_contains(stray->out, "U+2212");
}

static void test_a_hundred_thousand_values(void)
{
    g_autoptr(GString) fields =
        g_string_new(DOUBLING ", 'cases': [{'name': 'long', 'inspect': false, 'params': {'n': "
                              "100000}, 'buffers': {'in': {'formula': 'i'}, 'out': {'expect': [0");
    for (int i = 1; i < 100000; i++)
        g_string_append_printf(fields, ",%d", 2 * i);
    put_exercise(g_string_append(fields, "]}}}]")->str, DOUBLES);
    assert_judged(DOUBLES, "pass");
    assert_judged(KERNEL("out[i] = 2 * in[i] + (i == 99999);"), "wrong-output");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *path = g_strconcat("/fault/", faults[i].name, NULL);
        harness_add_data(path, &faults[i], test_fault);
    }
    harness_add("/limits-of-a-file", test_limits_of_a_file);
    harness_add("/files-from-windows", test_files_from_windows);
    harness_add("/a-hundred-thousand-values", test_a_hundred_thousand_values);
    return harness_run();
}
