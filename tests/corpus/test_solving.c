// A quiz's answer must be the one that any machine would give.
#include "support/harness.h"

static Outcome *verify_quiz(const char *body, const char *choices)
{
    g_autofree char *definition = g_strdup_printf(
        "{'format': 1, 'kind': 'predict', 'title': 'Quiz', 'prompt': 'What is in out?', 'ask': "
        "'out', 'buffers': {'out': {'type': 'int', 'count': 2, 'fill': 0}, 'tickets': {'type': "
        "'int', 'count': 4, 'fill': 0}}, 'launches': [{'kernel': 'quiz', 'global': [4], 'args': "
        "['out', 'tickets']}]%s}",
        choices);
    g_autofree char *source =
        g_strdup_printf("kernel void quiz(global int *out, global int *tickets) {\n%s\n}\n", body);
    put_json("exercises/quiz.json", definition);
    put_file("kernels/quiz.cl", source);
    return GPUQUIZ("verify", "--bank", ".", "--device", "cpu", "--json");
}

static void test_answer_that_rests_on_an_order(void)
{
    g_autoptr(Outcome) outcome = verify_quiz("atomic_xchg(out, get_global_id(0));", "");
    g_assert_cmpint(outcome->status, !=, 0);
    assert_contains(outcome->out, "`out` depends on the order");
}

static void test_order_that_misses_the_answer(void)
{
    g_autoptr(Outcome) outcome = verify_quiz("tickets[get_global_id(0)] = atomic_add(out, 3);", "");
    assert_status(outcome, 0);
    assert_contains(outcome->out, "12 0");
}

// An optimiser may delete this loop, so the inspector's proof must decide.
static void test_endless_loop_without_effects(void)
{
    g_autoptr(Outcome) outcome =
        verify_quiz("int rounds = 0; for (int step = 8; step; step = (step + 1) / 2) rounds++;",
                    ", 'choices': ['0 0', {'outcome': 'timeout'}]");
    assert_status(outcome, 0);
    assert_contains(outcome->out, "b: timeout");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/solving/answer-rests-on-an-order", test_answer_that_rests_on_an_order);
    harness_add("/solving/order-misses-the-answer", test_order_that_misses_the_answer);
    harness_add("/solving/endless-loop-without-effects", test_endless_loop_without_effects);
    return harness_run();
}
