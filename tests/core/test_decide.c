// The rules of a verdict, as a table. A row gives what is known of a case and how each run would
// end. The test makes only the runs that `decide` asks for, and they must be exactly those given.
#include "judge/decide.h"
#include "support/harness.h"

// clang-format off
#define RIGHT {END_RIGHT, VERDICT_PASS}
#define STORED {END_STORED, VERDICT_PASS}
#define NEAR {END_NEAR, VERDICT_WRONG_OUTPUT}
#define WRONG {END_WRONG, VERDICT_WRONG_OUTPUT}
#define FAULT(name) {END_FAULT, VERDICT_##name}
#define SLOW {END_SLOW, VERDICT_TIMEOUT}
#define REFUSED {END_REFUSED, VERDICT_UNSUPPORTED}
#define FAILED {END_FAILED, VERDICT_ERROR}
#define BROKEN {END_BROKEN, VERDICT_ERROR}

#define INSPECTED .inspects = true, .can_inspect = true
#define SMALL INSPECTED, .has_pocl = true
#define LARGE .can_inspect = true, .has_pocl = true
#define TOO_LARGE .has_pocl = true
#define QUIZ .is_quiz = true, SMALL
#define GPU .has_gpu = true
#define BARRIERS .has_barriers = true
#define OPTIMISES .optimises = true
#define ATOMICS .order_matters = true

#define FIRST [RUN_IN_ORDER] =
#define ON(name) [RUN_##name] =
#define GIVES(verdict, reason, run) {VERDICT_##verdict, REASON_##reason, RUN_##run}

typedef struct {
    const char *name;
    Evidence known;
    RunEnd ends[RUN_KINDS];
    Decision wanted;
} Row;

static const Row rows[] = {
    {"inspector/right-on-both", {SMALL}, {FIRST RIGHT, ON(PLAIN) RIGHT}, GIVES(PASS, RUN, PLAIN)},
    {"inspector/fault-is-final", {SMALL}, {FIRST FAULT(RACE)}, GIVES(RACE, RUN, IN_ORDER)},
    {"inspector/wrong-is-final", {SMALL}, {FIRST WRONG}, GIVES(WRONG_OUTPUT, RUN, IN_ORDER)},
    {"inspector/fails", {SMALL}, {FIRST FAILED}, GIVES(ERROR, RUN, IN_ORDER)},
    {"inspector/odd-parameter", {SMALL, .has_odd_parameter = true}, {FIRST WRONG},
     GIVES(BUILD_ERROR, PARAMETER, IN_ORDER)},
    {"inspector/harmless-odd-parameter", {SMALL, .has_odd_parameter = true},
     {FIRST RIGHT, ON(PLAIN) RIGHT}, GIVES(PASS, RUN, PLAIN)},

    {"rounding/device-acquits", {SMALL}, {FIRST NEAR, ON(PLAIN) RIGHT}, GIVES(PASS, RUN, PLAIN)},
    {"rounding/device-confirms", {SMALL, BARRIERS}, {FIRST NEAR, ON(PLAIN) NEAR},
     GIVES(WRONG_OUTPUT, RUN, PLAIN)},
    {"rounding/no-device", {SMALL}, {FIRST NEAR, ON(PLAIN) REFUSED},
     GIVES(WRONG_OUTPUT, NO_DEVICE, IN_ORDER)},
    {"rounding/crashes-do-not-acquit", {SMALL, BARRIERS},
     {FIRST NEAR, ON(PLAIN) FAULT(CRASH), ON(OPTIMISED) SLOW}, GIVES(WRONG_OUTPUT, RUN, IN_ORDER)},
    {"rounding/is-no-miscompilation", {SMALL, BARRIERS},
     {FIRST RIGHT, ON(PLAIN) NEAR, ON(OPTIMISED) NEAR}, GIVES(WRONG_OUTPUT, RUN, PLAIN)},

    {"crash/on-a-gpu-is-inspected", {LARGE, GPU}, {ON(GPU) FAULT(CRASH), FIRST FAULT(OUT_OF_BOUNDS)},
     GIVES(OUT_OF_BOUNDS, RUN, IN_ORDER)},
    {"crash/on-pocl-is-inspected", {LARGE}, {ON(PLAIN) FAULT(CRASH), FIRST FAULT(OUT_OF_BOUNDS)},
     GIVES(OUT_OF_BOUNDS, RUN, IN_ORDER)},

    {"order/all-right", {SMALL, ATOMICS},
     {FIRST RIGHT, ON(REVERSED) RIGHT, ON(ONE_BY_ONE) RIGHT, ON(PLAIN) RIGHT},
     GIVES(PASS, RUN, PLAIN)},
    {"order/later-wrong", {SMALL, ATOMICS}, {FIRST RIGHT, ON(REVERSED) RIGHT, ON(ONE_BY_ONE) WRONG},
     GIVES(RACE, ORDER, ONE_BY_ONE)},
    {"order/first-wrong", {SMALL, ATOMICS}, {FIRST WRONG, ON(REVERSED) RIGHT},
     GIVES(RACE, ORDER, IN_ORDER)},
    {"order/all-wrong", {SMALL, ATOMICS}, {FIRST WRONG, ON(REVERSED) WRONG, ON(ONE_BY_ONE) WRONG},
     GIVES(WRONG_OUTPUT, RUN, IN_ORDER)},
    {"order/any-finding-counts", {SMALL, ATOMICS}, {FIRST RIGHT, ON(REVERSED) FAULT(WRONG_OUTPUT)},
     GIVES(WRONG_OUTPUT, RUN, REVERSED)},
    {"order/exchanges", {SMALL, ATOMICS, .exchanges = true},
     {FIRST RIGHT, ON(REVERSED) RIGHT, ON(ONE_BY_ONE) RIGHT, ON(INTERLEAVED) WRONG},
     GIVES(RACE, ORDER, INTERLEAVED)},

    {"precision/margin", {SMALL, .inexact_count = 1},
     {FIRST RIGHT, ON(LOW) RIGHT, ON(HIGH) RIGHT, ON(PLAIN) RIGHT}, GIVES(PASS, RUN, PLAIN)},
    {"precision/high", {SMALL, .inexact_count = 1}, {FIRST RIGHT, ON(LOW) RIGHT, ON(HIGH) WRONG},
     GIVES(WRONG_OUTPUT, PRECISION, HIGH)},
    {"precision/stray-index", {SMALL, .inexact_count = 1},
     {FIRST RIGHT, ON(LOW) FAULT(OUT_OF_BOUNDS)}, GIVES(WRONG_OUTPUT, PRECISION, LOW)},
    {"precision/errors-that-cancel", {SMALL, .inexact_count = 2},
     {FIRST RIGHT, ON(LOW) RIGHT, ON(HIGH) RIGHT, ON(LOW_HIGH) RIGHT, ON(HIGH_LOW) WRONG},
     GIVES(WRONG_OUTPUT, PRECISION, HIGH_LOW)},

    {"time/slow", {SMALL}, {FIRST SLOW}, GIVES(TIMEOUT, RUN, IN_ORDER)},
    {"time/over-budget", {SMALL, .is_over_budget = true}, {FIRST RIGHT},
     GIVES(OVER_BUDGET, BUDGET, IN_ORDER)},
    {"time/slow-and-over-budget", {SMALL, .is_over_budget = true}, {FIRST SLOW},
     GIVES(OVER_BUDGET, BUDGET, IN_ORDER)},
    {"time/endless-and-over-budget", {SMALL, .is_over_budget = true}, {FIRST FAULT(TIMEOUT)},
     GIVES(TIMEOUT, RUN, IN_ORDER)},
    {"time/wrong-and-over-budget", {SMALL, .is_over_budget = true}, {FIRST WRONG},
     GIVES(WRONG_OUTPUT, RUN, IN_ORDER)},
    {"time/near-and-over-budget", {SMALL, .is_over_budget = true}, {FIRST NEAR, ON(PLAIN) RIGHT},
     GIVES(OVER_BUDGET, BUDGET, IN_ORDER)},
    {"time/slow-only-unoptimised", {LARGE}, {ON(PLAIN) SLOW, ON(OPTIMISED) RIGHT},
     GIVES(PASS, RUN, OPTIMISED)},
    {"time/slow-when-optimised", {LARGE, OPTIMISES}, {ON(OPTIMISED) SLOW},
     GIVES(TIMEOUT, RUN, OPTIMISED)},
    {"time/slow-everywhere", {LARGE, BARRIERS}, {ON(PLAIN) SLOW, ON(OPTIMISED) SLOW, FIRST SLOW},
     GIVES(TIMEOUT, RUN, OPTIMISED)},

    {"pocl/one-build-fails", {SMALL}, {FIRST RIGHT, ON(PLAIN) WRONG, ON(OPTIMISED) RIGHT},
     GIVES(PASS, OTHER_BUILD, OPTIMISED)},
    {"pocl/mishandles-barriers", {SMALL, BARRIERS},
     {FIRST RIGHT, ON(PLAIN) FAULT(CRASH), ON(OPTIMISED) WRONG}, GIVES(PASS, MISCOMPILED, IN_ORDER)},
    {"pocl/integers-ruled-out", {SMALL}, {FIRST RIGHT, ON(PLAIN) WRONG, ON(OPTIMISED) WRONG},
     GIVES(PASS, MISCOMPILED, IN_ORDER)},
    {"pocl/floats-not-ruled-out", {SMALL, .uses_floats = true},
     {FIRST RIGHT, ON(PLAIN) WRONG, ON(OPTIMISED) WRONG}, GIVES(WRONG_OUTPUT, RUN, PLAIN)},
    {"pocl/compiler-aborts", {SMALL, .uses_floats = true},
     {FIRST RIGHT, ON(PLAIN) FAILED, ON(OPTIMISED) FAILED}, GIVES(PASS, MISCOMPILED, IN_ORDER)},
    {"pocl/broken", {SMALL, BARRIERS}, {FIRST RIGHT, ON(PLAIN) BROKEN}, GIVES(ERROR, RUN, PLAIN)},

    {"large/right", {LARGE, OPTIMISES}, {ON(OPTIMISED) RIGHT}, GIVES(PASS, RUN, OPTIMISED)},
    {"large/plainly-wrong", {LARGE}, {ON(PLAIN) WRONG}, GIVES(WRONG_OUTPUT, RUN, PLAIN)},
    {"large/pocl-has-erred-before", {LARGE, .pocl_miscompiles = true},
     {ON(PLAIN) WRONG, FIRST RIGHT, ON(OPTIMISED) WRONG}, GIVES(PASS, MISCOMPILED, IN_ORDER)},
    {"large/inspector-convicts", {LARGE, OPTIMISES, BARRIERS},
     {ON(OPTIMISED) WRONG, FIRST FAULT(RACE)}, GIVES(RACE, RUN, IN_ORDER)},
    {"large/optimiser-exposes-a-fault", {LARGE, OPTIMISES},
     {ON(OPTIMISED) WRONG, FIRST FAULT(WRONG_OUTPUT)}, GIVES(WRONG_OUTPUT, RUN, IN_ORDER)},
    {"large/inspector-acquits", {LARGE, OPTIMISES, BARRIERS},
     {ON(OPTIMISED) WRONG, FIRST RIGHT, ON(PLAIN) WRONG}, GIVES(PASS, MISCOMPILED, IN_ORDER)},
    {"too-large/optimised-barriers", {TOO_LARGE, OPTIMISES, BARRIERS},
     {ON(OPTIMISED) WRONG, ON(PLAIN) RIGHT}, GIVES(PASS, OTHER_BUILD, PLAIN)},
    {"too-large/optimised-without-barriers", {TOO_LARGE, OPTIMISES},
     {ON(OPTIMISED) WRONG, ON(PLAIN) RIGHT}, GIVES(WRONG_OUTPUT, RUN, OPTIMISED)},
    {"too-large/plain-build-convicts", {TOO_LARGE, BARRIERS},
     {ON(PLAIN) WRONG, ON(OPTIMISED) RIGHT}, GIVES(WRONG_OUTPUT, RUN, PLAIN)},
    {"too-large/known-to-miscompile", {TOO_LARGE, BARRIERS, .pocl_miscompiles = true},
     {ON(PLAIN) WRONG, ON(OPTIMISED) WRONG}, GIVES(ERROR, UNSETTLED, OPTIMISED)},
    {"too-large/plain-build-too-slow", {TOO_LARGE, OPTIMISES, BARRIERS},
     {ON(OPTIMISED) WRONG, ON(PLAIN) SLOW}, GIVES(ERROR, UNSETTLED, OPTIMISED)},

    {"no-device/inspector-stands", {SMALL}, {FIRST RIGHT, ON(PLAIN) REFUSED},
     GIVES(PASS, NO_DEVICE, IN_ORDER)},
    {"no-device/inspected-instead", {LARGE}, {ON(PLAIN) REFUSED, FIRST RIGHT},
     GIVES(PASS, NO_DEVICE, IN_ORDER)},
    {"no-device/wrong-when-inspected", {LARGE}, {ON(PLAIN) REFUSED, FIRST WRONG},
     GIVES(WRONG_OUTPUT, RUN, IN_ORDER)},
    {"no-device/too-large", {TOO_LARGE}, {ON(PLAIN) REFUSED}, GIVES(UNSUPPORTED, RUN, PLAIN)},

    {"gpu/right", {SMALL, GPU}, {FIRST RIGHT, ON(GPU) RIGHT}, GIVES(PASS, RUN, GPU)},
    {"gpu/convicts", {SMALL, GPU, BARRIERS}, {FIRST RIGHT, ON(GPU) WRONG},
     GIVES(WRONG_OUTPUT, RUN, GPU)},
    {"gpu/broken", {SMALL, GPU}, {FIRST RIGHT, ON(GPU) BROKEN, ON(PLAIN) RIGHT},
     GIVES(PASS, RUN, PLAIN)},
    {"gpu/fails-a-large-case", {TOO_LARGE, GPU}, {ON(GPU) FAILED, ON(PLAIN) WRONG},
     GIVES(WRONG_OUTPUT, RUN, PLAIN)},
    {"gpu/named-and-broken", {INSPECTED, GPU}, {FIRST RIGHT, ON(GPU) BROKEN}, GIVES(ERROR, RUN, GPU)},
    {"gpu/named-and-refuses", {INSPECTED, GPU}, {FIRST RIGHT, ON(GPU) REFUSED},
     GIVES(PASS, NO_DEVICE, IN_ORDER)},

    {"quiz/device-disagrees", {QUIZ, GPU}, {FIRST RIGHT, ON(GPU) WRONG},
     GIVES(PASS, DEVICE_DISAGREES, IN_ORDER)},
    {"quiz/pocl-crashes", {QUIZ}, {FIRST RIGHT, ON(PLAIN) FAULT(CRASH)},
     GIVES(PASS, DEVICE_DISAGREES, IN_ORDER)},
    {"quiz/device-has-the-key", {QUIZ}, {FIRST RIGHT, ON(PLAIN) STORED}, GIVES(PASS, RUN, PLAIN)},
    {"quiz/rests-on-an-order", {QUIZ, ATOMICS}, {FIRST RIGHT, ON(REVERSED) WRONG},
     GIVES(RACE, ORDER, REVERSED)},
    {"quiz/endless", {QUIZ}, {FIRST FAULT(TIMEOUT)}, GIVES(TIMEOUT, RUN, IN_ORDER)},
    {"quiz/long-loop-spares-the-gpu", {QUIZ, GPU}, {FIRST SLOW, ON(PLAIN) RIGHT},
     GIVES(PASS, RUN, PLAIN)},
    {"quiz/inspector-alone", {.is_quiz = true, INSPECTED}, {FIRST RIGHT}, GIVES(PASS, RUN, IN_ORDER)},
};
// clang-format on

static void test_row(gconstpointer data)
{
    const Row *row = data;
    Evidence evidence = row->known;
    Decision decision;
    while ((decision = decide(&evidence)).reason == REASON_UNDECIDED) {
        g_assert_cmpint(evidence.runs[decision.run].ending, ==, END_NOT_RUN);
        g_assert_cmpint(row->ends[decision.run].ending, !=, END_NOT_RUN);
        if (g_test_failed())
            return;
        evidence.runs[decision.run] = row->ends[decision.run];
    }
    g_assert_cmpstr(verdict_names[decision.verdict], ==, verdict_names[row->wanted.verdict]);
    g_assert_cmpint(decision.reason, ==, row->wanted.reason);
    g_assert_cmpint(decision.run, ==, row->wanted.run);
    for (RunKind run = 0; run < RUN_KINDS; run++)
        g_assert_cmpint(evidence.runs[run].ending, ==, row->ends[run].ending);
}

static Evidence random_evidence(void)
{
    Evidence evidence = {.inexact_count = (guint32)g_test_rand_int_range(0, 3)};
    bool *const flags[] = {&evidence.inspects,       &evidence.can_inspect,
                           &evidence.has_gpu,        &evidence.has_pocl,
                           &evidence.optimises,      &evidence.has_barriers,
                           &evidence.order_matters,  &evidence.exchanges,
                           &evidence.is_over_budget, &evidence.pocl_miscompiles};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        *flags[i] = g_test_rand_bit();
    evidence.can_inspect |= evidence.inspects;
    evidence.has_pocl |= !evidence.has_gpu;
    return evidence;
}

// However the runs end, code passes only on a right run, and never against the inspector.
static void test_any_evidence(void)
{
    static const RunEnd ends[] = {RIGHT, RIGHT,       RIGHT, RIGHT,   RIGHT,  NEAR,
                                  WRONG, FAULT(RACE), SLOW,  REFUSED, FAILED, BROKEN};
    for (int round = 0; round < 100000 && !g_test_failed(); round++) {
        Evidence evidence = random_evidence();
        Decision decision;
        while ((decision = decide(&evidence)).reason == REASON_UNDECIDED && !g_test_failed()) {
            g_assert_cmpint(evidence.runs[decision.run].ending, ==, END_NOT_RUN);
            evidence.runs[decision.run] = ends[g_test_rand_int_range(0, G_N_ELEMENTS(ends))];
        }
        g_assert_cmpint(
            evidence.runs[decision.run].ending != END_NOT_RUN || evidence.is_over_budget, ==, true);
        if (decision.verdict != VERDICT_PASS)
            continue;
        g_assert_cmpint(evidence.runs[decision.run].ending, ==, END_RIGHT);
        for (RunKind run = 0; !run_is_on_device(run); run++)
            g_assert_true(evidence.runs[run].ending != END_WRONG &&
                          evidence.runs[run].ending != END_FAULT);
    }
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *path = g_strconcat("/", rows[i].name, NULL);
        harness_add_data(path, &rows[i], test_row);
    }
    harness_add("/any-evidence", test_any_evidence);
    return harness_run();
}
