// `verify` on a bank with one of each fault, in one run: each must be named, with its place.
#include "banks.h"

#include <glib/gstdio.h>

#define FLOATS(tolerance) BUFFERS_OF("float", "'random': [1, 2]", ", 'output': true" tolerance)

static void put_faulty_references(void)
{
    put_code("racy-reference", BUFFERS, KERNEL("out[0] = i;"));
    put_part("answers", "racy-reference", ".wrong/rcae--typo.cl", DOUBLES);
    put_code("no-reference", BUFFERS, NULL);
    put_code("wrong-expect",
             BUFFERS ", 'cases': [{'name': 'a'}, {'name': 'b', 'buffers': {'in': {'fill': 1}, "
                     "'out': {'expect': [2, 2, 3]}}}]",
             DOUBLES);
    put_part("answers", "wrong-expect", ".json",
             "{'cases': [{'name': 'c', 'buffers': {'in': {'fill': 2}, 'out': {'expect': [4, 4, "
             "5]}}}]}");
    put_code("tight-budget", BUFFERS ", 'budget': {'global_loads': 2}", DOUBLES);
    put_code("bad-tuning", BUFFERS ", 'tunable': {'wg': [4, 8]}",
             KERNEL("if (i < n) out[i] = in[i] * get_local_size(0);"));
}

static void put_weak_exercises(void)
{
    put_code("solved-starter", BUFFERS, DOUBLES);
    put_part("kernels", "solved-starter", ".cl", DOUBLES);
    put_code("uninspected", BUFFERS ", 'cases': [{'name': 'a', 'inspect': false}]", DOUBLES);
    put_part("answers", "uninspected", ".json", "{'cases': [{'name': 'a'}]}");
    put_code("idle", BUFFERS_OF("int", "'fill': 1", ", 'fill': 2, 'output': true"), DOUBLES);
    put_code("zeros", FLOATS(", 'tolerance': {'abs': 5}"),
             KERNEL_OF("float", "if (i < n) out[i] = 2 * in[i];"));
    put_code("exact-floats", FLOATS(""),
             KERNEL_OF("float", "if (i < n) out[i] = in[0] / 3 + in[1] / 7 + in[i] / 11;"));
    put_code("examples", BUFFERS, DOUBLES);
    put_part("answers", "examples", ".right/unguarded.cl", KERNEL("out[i] = 2 * in[i];"));
    put_part("answers", "examples", ".wrong/race--is-right.cl", DOUBLES);
    put_code("hidden-teeth", BUFFERS ", 'cases': [{'params': {'n': 4}}]", DOUBLES);
    put_part("kernels", "hidden-teeth", ".cl", KERNEL("out[i] = 2 * in[i];"));
    put_part("answers", "hidden-teeth", ".json", "{'cases': [{'name': 'ragged'}]}");
}

static void put_faulty_quizzes(void)
{
    put_prediction("stale-key", QUIZ_BUFFERS ", 'choices': ['1 2 3', '2 4 6']", DOUBLES);
    put_part("answers", "stale-key", ".json", "{'answer': 'a'}");
    put_prediction("no-choice", QUIZ_BUFFERS ", 'choices': ['1 2 3', '1 2 3']", DOUBLES);
    put_prediction("two-choices", QUIZ_BUFFERS ", 'choices': ['2 4 6', '0x2, 4, 6']", DOUBLES);
    put_prediction("racy-quiz", QUIZ_BUFFERS, KERNEL("out[0] = i;"));
    put_prediction("rare-variant",
                   QUIZ_BUFFERS ", 'variants': {'k': [0, 59]}, 'defines': {'K': 'k'}",
                   KERNEL("out[i] = K == 37 ? in[n] : K;"));
    put_prediction("idle-misconception",
                   "'prompt': 'Is {{m + 1}} {{n}}?', " QUIZ_BUFFERS
                   ", 'variants': {}, 'misconceptions': ["
                   "{'mistake': 'adds', 'replace': '2 *', 'with': '7 +'},"
                   "{'mistake': 'shifts', 'replace': '2 * in[i]', 'with': 'in[i] << 1'}]",
                   DOUBLES);
    put_statements("typo-in-probe", "");
    put_part("kernels", "typo-in-probe", ".int.cl", "kernel void probe(void) { x; }");
    put_statements("wrong-claims", "");
    put_part("answers", "wrong-claims", ".json", "{'answer': '1 and 2'}");
}

static void put_faulty_files(void)
{
    put_code("misspelt", "'hint': [], 'points': -1, 'buffers': {'in': {'type': 'itn'}}", DOUBLES);
    put_part("answers", "misspelt", ".json", "{'explanation': 'E',}");
    put_code("sound", BUFFERS, DOUBLES);
    put_part("answers", "sound", ".wrong/out-of-bounds--no-guard.cl", KERNEL("out[i] = in[i];"));
    put_part("answers", "suond", ".json", "{}");
    put_part("answers", "sound", ".wrongs/race--a.cl", DOUBLES);
    put_part("answers", "notes", ".md", "Not for the bank.");
    put_part("exercises", "saved", ".json.txt", "{}");
    put_json("course.json", "{'format': 1, 'order': ['sound', 'gone']}");
}

static Outcome *everything;

static const Outcome *verify_everything(void)
{
    if (everything)
        return everything;
    put_faulty_references();
    put_weak_exercises();
    put_faulty_quizzes();
    put_faulty_files();
    everything = GPUQUIZ("verify", "--json");
    assert_status(everything, 2);
    return everything;
}

typedef struct {
    const char *id, *list;
    const char *messages[5]; // a pattern for each, in order
} Expected;

static const Expected expected[] = {
    {"sound", "faults", {NULL}},
    {"sound", "warnings", {NULL}},
    {"racy-reference",
     "faults",
     {"rcae--typo.cl: name it*perhaps race", "racy-reference.cl:4:*race"}},
    {"no-reference", "faults", {"answers/no-reference.cl: missing"}},
    {"wrong-expect",
     "faults",
     {"exercises/wrong-expect.json:3:*: cases[1]: *wrong-output",
      "answers/wrong-expect.json:1:12: cases[0]: *wrong-output"}},
    {"tight-budget", "faults", {"over-budget*3 global loads, and the budget is 2"}},
    {"bad-tuning", "faults", {"with wg = 8, the reference must get pass, but gets wrong-output"}},
    {"solved-starter", "faults", {"kernels/solved-starter.cl: the starter passes"}},
    {"uninspected",
     "faults",
     {"cases[0]: an earlier case is also named", "cases: none is inspected"}},
    {"idle", "faults", {"the starter passes", "buffers: a kernel that does nothing passes"}},
    {"zeros", "faults", {"buffers: a kernel that writes all zeros passes"}},
    {"exact-floats", "warnings", {"rounding alone can exceed the tolerance"}},
    {"examples",
     "faults",
     {"unguarded.cl: a right solution must get pass, but gets out-of-bounds",
      "race--is-right.cl: *must get race, but gets pass"}},
    {"hidden-teeth", "warnings", {"only hidden cases fail the starter"}},
    {"stale-key", "faults", {"stale-key.json:1:12: answer: the stored key is a, *is b: 2 4 6"}},
    {"no-choice", "faults", {"choices[1]: is the same as choice a", "choices: no choice is right"}},
    {"two-choices", "faults", {"choices: more than one choice is right"}},
    {"racy-quiz", "faults", {"kernels/racy-quiz.cl:4: the quiz's kernel gives no answer: race"}},
    {"rare-variant", "faults", {"with k = 37: *out-of-bounds"}},
    {"idle-misconception", "faults", {"misconceptions[1]: never gives a choice of its own"}},
    {"idle-misconception",
     "warnings",
     {"prompt: {{m + 1}} is shown as it stands", "variants: all have the same answer"}},
    {"typo-in-probe", "faults", {"typo-in-probe.int.cl:1: the probe fails, but not with"}},
    {"wrong-claims", "faults", {"the stored key is 1 and 2, but the machine's answer is 1 only"}},
};

static void assert_messages(const cJSON *list, const char *const *patterns)
{
    g_assert_nonnull(list);
    const cJSON *message = list ? list->child : NULL;
    for (; message && *patterns; message = message->next, patterns++) {
        g_autofree char *pattern = g_strconcat("*", *patterns, "*", NULL);
        if (!g_pattern_match_simple(pattern, message->valuestring))
            g_assert_cmpstr(message->valuestring, ==, pattern);
    }
    g_assert_cmpstr(message ? message->valuestring : NULL, ==, *patterns);
}

static const cJSON *messages_of(const Outcome *outcome, const char *id, const char *list)
{
    return json_get(entry_with_id(json_at(outcome->json, "exercises"), id), list);
}

static void test_expected(gconstpointer data)
{
    const Expected *row = data;
    assert_messages(messages_of(verify_everything(), row->id, row->list), row->messages);
}

static void test_every_slip_in_a_definition(void)
{
    assert_messages(messages_of(verify_everything(), "misspelt", "faults"),
                    (const char *const[]){"answers/misspelt.json:1:*comma", "points: must be",
                                          "hint: *did you mean \"hints\"",
                                          "buffers.in.type: *did you mean \"int\"",
                                          "launches[0].args[1]: unknown buffer \"out\"", NULL});
}

static void test_stray_files(void)
{
    assert_messages(json_at(verify_everything()->json, "faults"),
                    (const char *const[]){"course.json:*order[1]: \"gone\"",
                                          "exercises/saved.json.txt: no exercise reads",
                                          "answers/sound.wrongs/race--a.cl: no exercise reads",
                                          "answers/suond.json: *with the ID sound", NULL});
}

// An `expect` that was copied from a run on random inputs.
static void test_case_that_holds_for_one_seed(void)
{
    put_code("a", BUFFERS, DOUBLES);
    g_autoptr(Outcome) run = GPUQUIZ("run", "a", "--file", "answers/a.cl");
    g_auto(GStrv) parts = g_regex_split_simple("out = (\\d+) (\\d+) (\\d+)", run->out, 0, 0);
    g_assert_cmpuint(g_strv_length(parts), ==, 5);
    g_autofree char *fields =
        g_strdup_printf(BUFFERS_OF("int", "'random': [1, 99]", ", 'expect': [%s, %s, %s]"),
                        parts[1], parts[2], parts[3]);
    put_code("a", fields, DOUBLES);
    g_autoptr(Outcome) verified = GPUQUIZ("verify");
    assert_status(verified, 2);
    assert_contains(verified->out, "FAULT a");
    assert_contains(verified->out, "with --seed 2, the reference must get pass");
    assert_contains(verified->out, "0 of 1 verified");
}

static void test_missing_feature_is_no_fault(void)
{
    put_code("a", BUFFERS ", 'requires': ['cl_no_such_extension']", DOUBLES);
    g_autoptr(Outcome) verified = GPUQUIZ("verify");
    assert_status(verified, 3);
    assert_contains(verified->out, "ERROR a");
}

static void test_empty_bank(void)
{
    g_mkdir("exercises", 0777);
    g_autoptr(Outcome) verified = GPUQUIZ("verify", "--bank", ".");
    assert_status(verified, 2);
    assert_contains(verified->out, "has no exercises");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_autofree char *path = g_strdup_printf("/verify/%s/%s", expected[i].list, expected[i].id);
        harness_add_data(path, &expected[i], test_expected);
    }
    harness_add("/verify/every-slip-in-a-definition", test_every_slip_in_a_definition);
    harness_add("/verify/stray-files", test_stray_files);
    harness_add("/verify/case-that-holds-for-one-seed", test_case_that_holds_for_one_seed);
    harness_add("/verify/missing-feature-is-no-fault", test_missing_feature_is_no_fault);
    harness_add("/verify/empty-bank", test_empty_bank);
    const int status = harness_run();
    g_clear_pointer(&everything, outcome_free);
    return status;
}
