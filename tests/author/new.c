// `new`, and the JSON Schemas that it points editors to.
#include "banks.h"

#include "base/files.h"

static void make(const char *id, const char *kind)
{
    g_autoptr(Outcome) made = GPUQUIZ("new", id, "--kind", kind);
    assert_status(made, 0);
}

static Outcome *validate(const char *bank)
{
    return run_program((const char *const[]){source_path("tests/author/validate.py"),
                                             source_path("schema"), bank, NULL},
                       NULL);
}

static void test_scaffolds_verify(void)
{
    make("week-1/double_it", "code");
    make("flat", "predict");
    make("a/b/größe", "statements");
    g_autoptr(Outcome) verified = GPUQUIZ("verify");
    assert_status(verified, 0);
    assert_contains(verified->out, "3 of 3 verified");
    assert_lacks(verified->out, "warning");
    g_autoptr(Outcome) listed = GPUQUIZ("list", "--json");
    g_assert_cmpstr(text_at(listed->json, "exercises.2.title"), ==, "Double it");
    g_autoptr(Outcome) valid = validate(".");
    assert_status(valid, 0);
    assert_contains(valid->out, "6 files, 0 faults");
}

static void test_new_bank_and_title(void)
{
    const char *title = "A \"TITLE\" \\ of größe";
    g_autoptr(Outcome) made = GPUQUIZ("new", "x", "--bank", "my bank/2", "--title", title);
    assert_status(made, 0);
    assert_contains(made->out, "gpuquiz verify x --bank 'my bank/2'");
    g_autoptr(Outcome) shown = GPUQUIZ("show", "x", "--bank", "my bank/2", "--json");
    g_assert_cmpstr(text_at(shown->json, "title"), ==, title);
    g_assert_cmpstr(text_at(shown->json, "kind"), ==, "code");
}

static void test_refusals_change_nothing(void)
{
    make("topic/one", "code");
    put_file("answers/mine.cl", "my work");
    g_autoptr(GPtrArray) before = folder_files(".", "");
    static const char *const refused[][3] = {{"topic/one", "predict", "already has topic/one"},
                                             {"Topic/ONE", "code", "already has topic/one"},
                                             {"topic", "code", "already has topic/one"},
                                             {"topic/one/two", "code", "already has topic/one"},
                                             {"mine", "code", "answers/mine.cl is in the way"},
                                             {"../out", "code", "cannot be an id"},
                                             {"/root", "code", "cannot be an id"},
                                             {"a.b", "code", "cannot be an id"},
                                             {"a b", "code", "cannot be an id"},
                                             {"", "code", "cannot be an id"},
                                             {"fine", "essay", "--kind takes"}};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(Outcome) made = GPUQUIZ("new", refused[i][0], "--kind", refused[i][1]);
        assert_status(made, 2);
        assert_contains(made->err, refused[i][2]);
    }
    g_autoptr(GPtrArray) after = folder_files(".", "");
    g_assert_cmpstrv((GStrv)before->pdata, (GStrv)after->pdata);
    g_autofree char *mine = get_file("answers/mine.cl");
    g_assert_cmpstr(mine, ==, "my work");
}

static void test_schema_accepts_the_stock_bank(void)
{
    g_autoptr(Outcome) valid = validate(source_path("."));
    assert_status(valid, 0);
    g_autoptr(GPtrArray) definitions = folder_files(source_path("exercises"), ".json");
    g_autoptr(GPtrArray) answers = folder_files(source_path("answers"), ".json");
    g_autofree char *count = g_strdup_printf("%u files, 0 faults", definitions->len + answers->len);
    assert_contains(valid->out, count);
}

static void test_schema_refuses_what_the_reader_does(void)
{
    static const char *const faulty[] = {
        BUFFERS ", 'hint': []",
        BUFFERS ", 'points': -1",
        BUFFERS ", 'language': '1.1'",
        BUFFERS ", 'ask': 'out'",
        BUFFERS ", 'budget': {'loads': 1}",
        BUFFERS ", 'cases': [{'inspect': 'no'}]",
        BUFFERS ", 'tunable': {'wg': [1]}",
        BUFFERS_OF("int5", "'fill': 1", ", 'output': true"),
        BUFFERS_OF("int", "'fill': 1, 'random': [1, 2]", ", 'output': true"),
        BUFFERS_OF("int", "'fill': 1", ", 'output': true, 'tolerance': {'absolute': 1}")};
    for (size_t i = 0; i < G_N_ELEMENTS(faulty); i++) {
        g_autofree char *id = g_strdup_printf("case-%zu", i);
        put_code(id, faulty[i], DOUBLES);
    }
    g_autoptr(Outcome) valid = validate(".");
    assert_contains(valid->out, "10 files, 10 faults");
    g_autoptr(Outcome) verified = GPUQUIZ("verify");
    assert_contains(verified->out, "0 of 10 verified");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/new/scaffolds-verify", test_scaffolds_verify);
    harness_add("/new/new-bank-and-title", test_new_bank_and_title);
    harness_add("/new/refusals-change-nothing", test_refusals_change_nothing);
    harness_add("/schema/accepts-the-stock-bank", test_schema_accepts_the_stock_bank);
    harness_add("/schema/refuses-what-the-reader-does", test_schema_refuses_what_the_reader_does);
    return harness_run();
}
