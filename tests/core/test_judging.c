// The judge's rules on real kernels, where they need an exercise of their own. test_decide.c has
// the rules themselves.
#include "core/fixture.h"
#include "grade/record.h"

#define LAUNCH "'launches': [{'kernel': 'k', 'global': ['n'], 'args': ['in', 'out']}]"
#define BOTH_CASES ", 'cases': [{'name': 'small'}, {'name': 'large', 'inspect': false}]"
#define ON_DEVICE_TOO DOUBLING BOTH_CASES
#define BYTES(output)                                                                              \
    "'params': {'n': 256}, 'buffers': {'in': {'type': 'uchar', 'count': 'n', 'formula': 'i'},"     \
    " 'out': {'type': 'uchar', 'count': 'n', 'output': true, " output "}}, " LAUNCH BOTH_CASES
#define BYTE_KERNEL(body)                                                                          \
    "kernel void k(global uchar *in, global uchar *out) { int i = get_global_id(0); " body " }"

static void test_wrong_output_needs_no_device(void)
{
    put_exercise(ON_DEVICE_TOO, DOUBLES);
    g_autoptr(Outcome) outcome = check_source(KERNEL("out[i] = 3 * in[i];"), NULL);
    assert_verdict(outcome, "wrong-output");
    g_assert_cmpstr(text_at(outcome->json, "results.0.cases.0.ran_on"), ==, "the inspector");
    g_assert_null(json_at(outcome->json, "results.0.cases.1.ran_on"));
}

// PoCL has this name for itself, and so refuses the kernel.
#define REFUSED "typedef int dev_image_t;\n"

static void test_the_inspector_stands_in(void)
{
    put_exercise(DOUBLING ", 'cases': [{'name': 'small'},"
                          " {'name': 'large', 'params': {'n': 64}, 'inspect': false}]",
                 REFUSED DOUBLES);
    g_autoptr(Outcome) outcome = check_source(REFUSED DOUBLES, NULL);
    assert_verdict(outcome, "pass");
    g_assert_cmpstr(text_at(outcome->json, "results.0.cases.1.ran_on"), ==, "the inspector");
    assert_judged(DOUBLES, "pass");
    assert_judged(REFUSED KERNEL("out[i] = 2 * in[i] + i / 63;"), "wrong-output");
}

static void test_a_written_poison_is_a_value(void)
{
    put_exercise(BYTES("'tolerance': {'abs': 1}"), BYTE_KERNEL("out[i] = in[i];"));
    assert_judged(BYTE_KERNEL("out[i] = in[i] ^ 1;"), "pass");
    assert_judged(BYTE_KERNEL("if (i != 0xA5) out[i] = in[i];"), "wrong-output");
    put_exercise(BYTES("'order': 'any'"), BYTE_KERNEL("out[i] = in[i];"));
    assert_judged(BYTE_KERNEL("out[i] = in[255 - i];"), "pass");
}

static void test_a_written_poison_is_shown(void)
{
    put_exercise(ON_DEVICE_TOO, KERNEL("out[i] = as_int(0xA5A5A5A5);"));
    g_autoptr(Outcome) outcome =
        GPUQUIZ("run", "t/x", "--bank=bank", "--file=bank/answers/t/x.cl", "--device=cpu");
    assert_contains(outcome->out, "out = -1515870811");
    assert_lacks(outcome->out, "unwritten");
}

static void test_slow_is_not_endless(void)
{
    const char *const slow =
        KERNEL("uint x = i; for (uint j = 0; j < 4000000000u; j++) x = x * 5 + in[i];"
               "out[i] = 2 * in[i] + (x == 1);");
    put_exercise(DOUBLING, DOUBLES);
    g_autoptr(Outcome) stopped = check_source(slow, NULL);
    assert_verdict(stopped, "timeout");
    assert_contains(stopped->out, "too slow");
    assert_contains(stopped->out, "times the reference's work");
    put_exercise(DOUBLING ", 'budget': {'global_loads': 'n'}", DOUBLES);
    assert_judged(slow, "over-budget");
    g_autoptr(Outcome) endless = check_source(KERNEL("while (in[i] > 0);"), NULL);
    assert_verdict(endless, "timeout");
    assert_lacks(endless->out, "too slow");
}

static void test_a_device_s_timeout_is_judged_again(void)
{
    put_exercise(DOUBLING ", 'cases': [{'name': 'small'},"
                          " {'name': 'large', 'params': {'n': 64}, 'inspect': false}]",
                 DOUBLES);
    put_file("class/ann/t/x.cl",
             KERNEL("out[i] = 2 * in[i]; while (i == 63 && *(volatile global int *)in > 0);"));
    g_autoptr(Outcome) outcome = GPUQUIZ("grade", "--class=class", "--bank=bank", "--out=out",
                                         "--device=cpu", "--timeout=0.1");
    assert_contains(outcome->out, "1 timeout");
    g_autoptr(Record) record = record_open("out", NULL, NULL);
    g_assert_true(record_is_empty(record, TABLE_VERDICTS));
    g_assert_false(record_is_empty(record, TABLE_FAILURES));
}

#define QUOTIENTS(output)                                                                          \
    "'params': {'n': 8}, 'buffers': {'in': {'type': 'int', 'count': 'n', 'formula': '15 * i'},"    \
    " 'out': {'type': 'int', 'count': 'n', " output "}}, " LAUNCH
#define CUT KERNEL("out[i] = in[i] / (15.0f + in[0]);")

static void test_inexact_operations_need_a_margin(void)
{
    put_exercise(QUOTIENTS("'output': true"), KERNEL("out[i] = in[i] / 15;"));
    g_autoptr(Outcome) outcome = check_source(CUT, NULL);
    assert_verdict(outcome, "wrong-output");
    assert_contains(outcome->out, "only if this division is exact");
    assert_judged(KERNEL("out[i] = ceil(sqrt((float)(i * i)));"), "wrong-output");
    assert_judged(KERNEL("out[i] = sqrt((float)(i * i * i * i)) / sqrt((float)max(i * i, 1));"),
                  "wrong-output");
    assert_judged(KERNEL("out[i] = in[i] / 15.0f + 0.5f;"), "pass");
    assert_judged(
        KERNEL("int r = sqrt((float)(i * i)); out[i] = r + ((r + 1) * (r + 1) <= i * i);"), "pass");
}

static void test_an_inexact_reference_is_the_authors_fault(void)
{
    put_exercise(QUOTIENTS("'output': true"), CUT);
    put_file("bank/kernels/t/x.cl", KERNEL(""));
    g_autoptr(Outcome) outcome = check_source(CUT, NULL);
    assert_verdict(outcome, "pass");
    assert_contains(outcome->out, "last bit of the division");
    g_autoptr(Outcome) verified = GPUQUIZ("verify", "--bank=bank", "--device=cpu");
    assert_status(verified, 2);
    assert_contains(verified->out, "leave a margin");
    g_autoptr(Outcome) published = GPUQUIZ("publish", "copy", "--bank=bank", "--device=cpu");
    assert_status(published, 0);
    g_autoptr(Outcome) copy = GPUQUIZ("check", "t/x", "--bank=copy", "--file=mine.cl");
    assert_status(copy, 0);
}

static void test_an_inexact_quiz_keeps_its_answer(void)
{
    put_json(DEFINITION, "{'format': 1, 'kind': 'predict', 'title': 'T', 'prompt': 'P',"
                         " 'ask': 'out', " QUOTIENTS("'fill': 0") "}");
    put_file("bank/kernels/t/x.cl", CUT);
    g_autoptr(Outcome) answered =
        GPUQUIZ("answer", "t/x", "0 1 2 3 4 5 6 7", "--bank=bank", "--device=cpu");
    assert_status(answered, 0);
    g_autoptr(Outcome) verified = GPUQUIZ("verify", "--bank=bank", "--device=cpu");
    assert_status(verified, 2);
    assert_contains(verified->out, "only if the division in line 4 is exact");
}

static void test_verify_warns_of_a_long_inspection(void)
{
    put_exercise(DOUBLING,
                 KERNEL("uint x = in[i]; for (int j = 0; j < 60000000; j++) x = x * 5 + 1;"
                        "out[i] = x;"));
    put_file("bank/kernels/t/x.cl", KERNEL(""));
    g_autoptr(Outcome) outcome = GPUQUIZ("verify", "--bank=bank", "--device=cpu");
    assert_status(outcome, 0);
    assert_contains(outcome->out, "in every check");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/wrong-needs-no-device", test_wrong_output_needs_no_device);
    harness_add("/inspector-stands-in", test_the_inspector_stands_in);
    harness_add("/written-poison", test_a_written_poison_is_a_value);
    harness_add("/written-poison-shown", test_a_written_poison_is_shown);
    harness_add("/slow-or-endless", test_slow_is_not_endless);
    harness_add("/timeout-judged-again", test_a_device_s_timeout_is_judged_again);
    harness_add("/margin", test_inexact_operations_need_a_margin);
    harness_add("/inexact-reference", test_an_inexact_reference_is_the_authors_fault);
    harness_add("/inexact-quiz", test_an_inexact_quiz_keeps_its_answer);
    harness_add("/long-inspection", test_verify_warns_of_a_long_inspection);
    return harness_run();
}
