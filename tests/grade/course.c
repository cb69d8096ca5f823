#include "grade/course.h"

const char *kernel(const char *statement)
{
    g_autofree char *source =
        g_strdup_printf("kernel void map(global const int *in, global int *out, int n)\n{\n"
                        "    int i = get_global_id(0);\n    %s\n}\n",
                        statement);
    return g_intern_string(source);
}

static void put_exercise(const char *id, int points, const char *reference)
{
    g_autofree char *definition = g_strdup_printf(
        "{'format': 1, 'kind': 'code', 'title': 'Map <all>', 'prompt': 'Map.', 'points': %d,"
        " 'params': {'n': 32},"
        " 'buffers': {'in': {'type': 'int', 'count': 'n', 'random': [1000, 9000]},"
        "             'out': {'type': 'int', 'count': 'n', 'output': true}},"
        " 'launches': [{'kernel': 'map', 'global': ['round_up(n, 16)'], 'local': [16],"
        "               'args': ['in', 'out', {'int': 'n'}]}],"
        " 'cases': [{'name': 'whole'}, {'name': 'by hand', 'params': {'n': 16},"
        "                               'buffers': {'in': {'fill': 3}}}]}",
        points);
    g_autofree char *exercise = g_strdup_printf("bank/exercises/%s.json", id);
    g_autofree char *starter = g_strdup_printf("bank/kernels/%s.cl", id);
    g_autofree char *hidden = g_strdup_printf("bank/answers/%s.json", id);
    g_autofree char *answer = g_strdup_printf("bank/answers/%s.cl", id);
    put_json(exercise, definition);
    put_file(starter, kernel("out[i] = in[i] * 2; // mind the end"));
    put_json(hidden, "{'cases': [{'name': 'ragged secret', 'params': {'n': " HIDDEN_SIZE "},"
                     "            'buffers': {'in': {'fill': 424242}}},"
                     "           {'name': 'large', 'params': {'n': 4096}, 'inspect': false}]}");
    put_file(answer, reference);
}

static void put_quiz(const char *id, const char *input, const char *more)
{
    g_autofree char *definition = g_strdup_printf(
        "{'format': 1, 'kind': 'predict', 'title': 'Predict', 'prompt': 'What?', 'ask': 'out',"
        " 'buffers': {'in': {'type': 'int', 'count': 1, %s}, 'out': {'type': 'int', 'count': 1}},"
        " 'launches': [{'kernel': 'map', 'global': [1], 'args': ['in', 'out', {'int': 1}]}], %s}",
        input, more);
    g_autofree char *exercise = g_strdup_printf("bank/exercises/%s.json", id);
    g_autofree char *source = g_strdup_printf("bank/kernels/%s.cl", id);
    put_json(exercise, definition);
    put_file(source, kernel("out[i] = in[i] + n;"));
}

void put_bank(void)
{
    put_exercise("arith/twice", 2, TWICE);
    put_exercise("arith/negate", 1, NEGATE);
    put_exercise("arith/square", 3, kernel("if (i < n) out[i] = in[i] % 100 * (in[i] % 100);"));
    put_exercise("other/twice", 1, TWICE);
    put_quiz("quiz/sum", "'fill': 4", "'choices': ['4', '5', '6']");
    put_quiz("quiz/own", "'random': [0, 1000000]", "'variants': {}");
}

void shell(const char *command)
{
    g_autoptr(Outcome) outcome =
        run_program((const char *const[]){"sh", "-ec", command, NULL}, NULL);
    assert_status(outcome, 0);
}

static const cJSON *entry_with(const cJSON *list, const char *field, const char *value)
{
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, list)
        if (g_strcmp0(json_get_text(entry, field), value) == 0)
            break;
    return entry;
}

const cJSON *submission_named(const Outcome *outcome, const char *name)
{
    return entry_with(json_get(outcome->json, "submissions"), "name", name);
}

const cJSON *result_of(const Outcome *outcome, const char *name, const char *id)
{
    return entry_with(json_get(submission_named(outcome, name), "results"), "id", id);
}

const char *verdict_of(const Outcome *outcome, const char *name, const char *id)
{
    return json_get_text(result_of(outcome, name, id), "verdict");
}

const char *why_unmatched(const Outcome *outcome, const char *name, const char *file)
{
    const cJSON *owner = name ? submission_named(outcome, name) : outcome->json;
    return json_get_text(entry_with(json_get(owner, "unmatched"), "file", file), "why");
}

void assert_file_has(const char *path, const char *part)
{
    g_autofree char *text = get_file(path);
    assert_contains(text, part);
}
