#include "report/allowances.h"

#include "bank/case.h"
#include "run/vocabulary.h"

static GPtrArray *visible_cases(const Exercise *exercise)
{
    GPtrArray *cases = exercise_cases(exercise, &(CaseOptions){.seed = 1}, NULL);
    while (((const Case *)cases->pdata[cases->len - 1])->hidden)
        g_ptr_array_remove_index(cases, cases->len - 1);
    return cases;
}

static void append_budget(GString *text, const Case *test)
{
    for (CountKind kind = 0; test->inspect && kind < COUNT_KINDS; kind++) {
        g_autofree char *label = count_wording(kind, test->exercise->language);
        if (test->budget[kind] != NO_BUDGET)
            g_string_append_printf(text, "%s%s %ld", text->len ? ", " : "", label,
                                   test->budget[kind]);
    }
}

static void append_allowance(GString *text, const char *joint, const char *before, double amount,
                             const char *after)
{
    if (amount > 0)
        g_string_append_printf(text, "%s%s%g%s", text->len ? joint : "", before, amount, after);
}

// Empty when the buffer must be exact.
static char *describe_tolerance(const BufferSpec *buffer)
{
    const Tolerance *tolerance = &buffer->tolerance;
    GString *text = g_string_new(NULL);
    if (buffer->role != ROLE_OUTPUT && buffer->role != ROLE_EXPECT)
        return g_string_free(text, FALSE);
    append_allowance(text, " or ", "", tolerance->abs, "");
    append_allowance(text, " or ", "", tolerance->rel, " times the expected value");
    append_allowance(text, " or ", "", (double)tolerance->ulp, " ulp");
    if (text->len)
        g_string_prepend(text, "may be off by ");
    const OverallTolerance *overall = &buffer->overall;
    if (buffer->has_overall && overall->outliers > 0 && overall->outliers < 1)
        g_string_append_printf(text, "%s, except in %g%% of its cells",
                               text->len ? "" : "must be exact", overall->outliers * 100);
    if (buffer->has_overall) {
        const char *lead =
            text->len ? "a mean error of at most " : "may have a mean error of at most ";
        append_allowance(text, ", with ", lead, overall->mean_abs, "");
        append_allowance(text, overall->mean_abs > 0 ? " and " : ", with ",
                         overall->mean_abs > 0 ? "" : lead, overall->mean_rel,
                         " times the expected values");
    }
    if (buffer->any_order)
        g_string_append(text, text->len ? ", in any order" : "may be in any order");
    return g_string_free(text, FALSE);
}

static void append_tolerances(GString *text, const Case *test)
{
    for (guint i = 0; i < test->buffers->len; i++) {
        g_autofree char *allowed = describe_tolerance(case_buffer(test, i));
        if (*allowed)
            g_string_append_printf(text, "%s`%s` %s", text->len ? "; " : "",
                                   case_buffer(test, i)->shape.name, allowed);
    }
}

// One line when all cases agree, and otherwise one for each case.
static void add_by_case(Page *page, const GPtrArray *cases, const char *heading,
                        void (*append)(GString *text, const Case *test))
{
    g_autoptr(GString) lines = g_string_new(NULL), first = g_string_new(NULL);
    append(first, cases->pdata[0]);
    bool all_agree = true;
    for (guint i = 0; i < cases->len; i++) {
        const Case *test = cases->pdata[i];
        g_autoptr(GString) text = g_string_new(NULL);
        append(text, test);
        all_agree &= g_string_equal(text, first);
        if (text->len)
            g_string_append_printf(lines, "\n  in \"%s\": %s", test->name, text->str);
    }
    if (lines->len)
        page_say(page, STYLE_PLAIN, "%s:%s%s", heading, all_agree ? " " : "",
                 all_agree ? first->str : lines->str);
}

static gint64 usual_value(const GPtrArray *cases, const Tunable *tunable)
{
    return *(const gint64 *)g_hash_table_lookup(((const Case *)cases->pdata[0])->params,
                                                tunable->name);
}

void page_add_allowances(Page *page, const Exercise *exercise)
{
    g_autoptr(GPtrArray) cases = visible_cases(exercise);
    page_add_gap(page);
    add_by_case(page, cases, "Budget (at most)", append_budget);
    add_by_case(page, cases, "Tolerance", append_tolerances);
    for (guint i = 0; i < exercise->tunables->len; i++) {
        const Tunable *tunable = &g_array_index(exercise->tunables, Tunable, i);
        page_say(page, STYLE_PLAIN,
                 "Tunable: %s from %ld to %ld, with a line such as `// tune %s = %ld`",
                 tunable->name, tunable->low, tunable->high, tunable->name,
                 usual_value(cases, tunable));
    }
}

static void add_case_json(cJSON *list, const Case *test)
{
    cJSON *entry = json_append_object(list);
    json_add_text(entry, "name", test->name);
    cJSON *budget = cJSON_AddObjectToObject(entry, "budget");
    for (CountKind kind = 0; test->inspect && kind < COUNT_KINDS; kind++)
        if (test->budget[kind] != NO_BUDGET)
            json_add_integer(budget, count_names[kind], (guint64)test->budget[kind]);
    cJSON *tolerances = cJSON_AddObjectToObject(entry, "tolerances");
    for (guint i = 0; i < test->buffers->len; i++) {
        g_autofree char *allowed = describe_tolerance(case_buffer(test, i));
        json_add_text(tolerances, case_buffer(test, i)->shape.name, *allowed ? allowed : NULL);
    }
}

void json_add_allowances(cJSON *root, const Exercise *exercise)
{
    g_autoptr(GPtrArray) cases = visible_cases(exercise);
    cJSON *list = cJSON_AddArrayToObject(root, "cases");
    for (guint i = 0; i < cases->len; i++)
        add_case_json(list, cases->pdata[i]);
    cJSON *tunables = cJSON_AddObjectToObject(root, "tunable");
    for (guint i = 0; i < exercise->tunables->len; i++) {
        const Tunable *tunable = &g_array_index(exercise->tunables, Tunable, i);
        cJSON *range = cJSON_AddArrayToObject(tunables, tunable->name);
        json_add_integer(range, NULL, (guint64)tunable->low);
        json_add_integer(range, NULL, (guint64)tunable->high);
    }
}
