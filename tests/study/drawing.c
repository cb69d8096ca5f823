// Markdown, code and pictures, in pipes and in terminals of all sorts.
#include "course.h"
#include "screen.h"
#include "suites.h"

#include "report/map.h"
#include "report/markdown.h"

#include <string.h>

static const struct Layout {
    const char *name, *markdown, *text;
} layouts[] = {
    {"wraps", "one two\nthree four five six seven", "one two three four five\nsix seven\n"},
    {"keeps-code-whole", "the value of this `a + b` is", "the value of this\n`a + b` is\n"},
    {"lists", "9. nine and some more words here\n10. ten\n    - inner",
     "9. nine and some more\n   words here\n10. ten\n    - inner\n"},
    {"numbers-code", "```c\nint a;\n\n\tint a_long_name = 1;\n```",
     "   1 | int a;\n   2 |\n   3 |     int a_long_name = 1;\n"},
    {"leaves-drawings", "    a   b\n      c", "    a   b\n      c\n"},
    {"keeps-angles", "see <stdio.h>, 1 < 2 &", "see <stdio.h>, 1 < 2 &\n"},
    {"links", "[spec](http://a.b)", "spec (http://a.b)\n"},
    {"tables", "| a | b c |\n|---|---|\n| `x` y | 1 |\n| z |", "  a      b c\n  `x` y  1\n  z\n"},
    {"wide-characters", "並列並列並列並列並列並列並列", "並列並列並列並列並列並列\n並列\n"},
    {"escapes", "a\033[2Jb &#27;c", "a\\x1b[2Jb \\x1bc\n"},
};

static void lays_out(gconstpointer data)
{
    const struct Layout *layout = data;
    g_auto(Page) page = page_for(NULL);
    page.width = 24;
    page_add_markdown(&page, "", layout->markdown);
    g_assert_cmpstr(page.text->str, ==, layout->text);
}

static void survives_deep_nesting(void)
{
    g_autofree char *marks = g_strnfill(5000, '>'), *markdown = g_strconcat(marks, " core", NULL);
    g_auto(Page) page = page_for(NULL);
    page_add_markdown(&page, "", markdown);
    assert_contains(page.text->str, "> core\n");
}

static char *shown_on(guint columns, const char *arguments, bool raw)
{
    g_autoptr(Screen) screen = screen_start(columns, 24, arguments);
    g_assert_cmpint(screen_finish(screen), <=, 1);
    return raw ? g_strdup(screen->raw->str) : screen_text(screen);
}

static void colour_is_for_terminals(void)
{
    enter_work_folder();
    g_autofree char *coloured = shown_on(80, "show double", true);
    assert_contains(coloured, "\033[35mkernel\033[0m \033[32mvoid\033[0m");
    assert_contains(coloured, "Work on \033[1meach\033[0m value of \033[36min\033[0m.");
    g_autofree char *refused = shown_on(80, "NO_COLOR=1 show double", true);
    g_autofree char *dumb = shown_on(80, "TERM=dumb LC_ALL=C progress", true);
    g_autoptr(Outcome) piped = GPUQUIZ("show", "double");
    assert_lacks(refused, "\033");
    assert_lacks(dumb, "\033");
    assert_lacks(piped->out, "\033");
    g_assert_true(g_str_is_ascii(dumb) && g_str_is_ascii(piped->out));
}

static void assert_fits(guint columns, const char *arguments)
{
    g_autofree char *text = shown_on(columns, arguments, false);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), >, 3);
    for (char **line = lines; *line; line++)
        if (g_utf8_strlen(*line, -1) > columns)
            g_test_fail_printf("%s: too wide: %s", arguments, *line);
}

static void narrow_terminal_is_not_overrun(void)
{
    enter_work_folder();
    put_file("first/double.cl", DOUBLE_STRAY);
    static const char *const commands[] = {
        "list", "progress", "show double", "show sum", "explain double", "explain sum", "check"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        assert_fits(30, commands[i]);
}

static char *explain_picture(const char *fields, guint items, const char *kernel)
{
    g_autofree char *definition = g_strdup_printf(
        "{'format': 1, 'kind': 'predict', 'title': 'T', 'prompt': 'P', 'ask': 'out',"
        " 'launches': [{'kernel': 'k', 'global': [%u], 'args': ['aid', 'out']}], %s}",
        items, fields);
    put_json("exercises/q.json", definition);
    put_file("kernels/q.cl", kernel);
    g_autoptr(Outcome) explained = GPUQUIZ("explain", "q");
    assert_status(explained, 0);
    return g_steal_pointer(&explained->out);
}

static void draws_a_ballot(void)
{
    g_autofree char *text = explain_picture(
        "'buffers': {'aid': {'type': 'int', 'values': [35]}, 'out': {'type': 'uint', 'count': 64}},"
        " 'picture': {'kind': 'ballot'}",
        64,
        "#include \"warp.h\"\nkernel void k(global int *aid, global uint *out) { WARP_BEGIN;\n"
        "int i = get_global_id(0); out[i] = warp_ballot(WARP_FULL, i < *aid && i % 2 == 0); }");
    assert_contains(text,
                    "out[0..31]    1.1.1.1. 1.1.1.1. 1.1.1.1. 1.1.1.1.  0x55555555, 16 set\n");
    assert_contains(text, "out[32..63]   1.1..... ........ ........ ........  0x00000005, 2 set\n");
    assert_fits(40, "explain q");
}

static void draws_a_shuffle(void)
{
    g_autofree char *text = explain_picture(
        "'buffers': {'aid': {'type': 'int4', 'values': [10, 20, 30, 400]},"
        " 'out': {'type': 'int2', 'count': 1}}, 'picture': {'kind': 'shuffle', 'source': 'aid'}",
        1,
        "kernel void k(global int4 *aid, global int2 *out) { *out = shuffle(*aid, (uint2)(3, 0)); "
        "}");
    assert_contains(text, "  lane    0   1   2   3\n"
                          "  aid    10  20  30 400\n\n"
                          "  lane    0   1\n"
                          "  out   400  10\n"
                          "  from    3   0\n");
}

static void draws_a_table(gconstpointer type)
{
    g_autofree char *fields = g_strdup_printf(
        "'buffers': {'aid': {'type': '%s', 'count': 20}, 'out': {'type': 'int', 'count': 1}},"
        " 'picture': {'kind': 'table', 'buffer': 'aid', 'columns': ['i', 'x']}",
        (const char *)type);
    g_autofree char *text = explain_picture(
        fields, 1,
        "kernel void k(global int *aid, global int *out) { int i = 0;\n"
        "for (int x = 100; x; x /= 10, i++) { *aid++ = i; *aid++ = x; } *out = i; }");
    assert_contains(text, "left out = 3");
    g_assert_true(
        g_str_has_suffix(text, "  row  i    x\n  0    0  100\n  1    1   10\n  2    2    1\n"));
}

static void buffer_keeps_its_own_show(void)
{
    g_autofree char *text =
        explain_picture("'buffers': {'aid': {'type': 'int', 'values': [26], 'show': 'dec'},"
                        " 'out': {'type': 'int', 'values': [0]}}, 'show': 'hex'",
                        1, "kernel void k(global int *aid, global int *out) { *out = *aid; }");
    assert_contains(text, "The answer is 0x0000001a");
    g_autoptr(Outcome) shown = GPUQUIZ("show", "q");
    assert_contains(shown->out, "  int aid[1] = 26\n  int out[1] = 0x00000000\n");
}

static void maps_a_wrong_output(void)
{
    put_json("exercises/m.json",
             "{'format': 1, 'kind': 'code', 'title': 'T', 'prompt': 'P',"
             " 'buffers': {'out': {'type': 'int', 'count': 12, 'width': 4, 'output': true}},"
             " 'launches': [{'kernel': 'k', 'global': [4, 4], 'local': [2, 2], 'args': ['out']}]}");
#define GRID(body)                                                                                 \
    "kernel void k(global int *out) { int x = get_global_id(0), y = get_global_id(1); " body " }"
    put_file("kernels/m.cl", GRID("if (y < 2) out[y * 4 + x] = get_local_id(0);"));
    put_file("answers/m.cl", GRID("if (y < 3) out[y * 4 + x] = x;"));
    g_autoptr(Outcome) checked = GPUQUIZ("check", "m", "--file", "kernels/m.cl");
    assert_contains(checked->out, "      0     2\n"
                                  "    0 . . | X X\n"
                                  "    1 . . | X X\n"
                                  "      ----+----\n"
                                  "    2 _ _ | _ _\n");
}

static void large_map_shows_the_fault(void)
{
    enum { SIDE = 128 };
    g_autofree char *cells = g_strnfill(SIDE * SIDE, MAP_RIGHT);
    cells[100 * SIDE + 90] = MAP_WRONG;
    g_auto(Page) page = page_for(NULL);
    page.width = page.columns = 24;
    page_add_map(&page, &(OutputMap){"out", SIDE, SIDE, 8, 8, cells}, "large", OPENCL_LANGUAGE);
    assert_contains(page.text->str, "  100 ..X.....|........\n");
    assert_lacks(page.text->str, "   95 ");
}

void add_drawing_tests(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        g_autofree char *path = g_strconcat("/drawing/markdown/", layouts[i].name, NULL);
        harness_add_data(path, &layouts[i], lays_out);
    }
    harness_add("/drawing/markdown/deep", survives_deep_nesting);
    harness_add("/drawing/colour", colour_is_for_terminals);
    harness_add("/drawing/narrow", narrow_terminal_is_not_overrun);
    harness_add("/drawing/ballot", draws_a_ballot);
    harness_add("/drawing/shuffle", draws_a_shuffle);
    harness_add_data("/drawing/table", "int", draws_a_table);
    harness_add_data("/drawing/table-by-lane", "int2", draws_a_table);
    harness_add("/drawing/own-show", buffer_keeps_its_own_show);
    harness_add("/drawing/map", maps_a_wrong_output);
    harness_add("/drawing/large-map", large_map_shows_the_fault);
}
