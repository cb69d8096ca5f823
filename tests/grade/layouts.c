// Who is who in a class. The students here only answer quizzes, which is quick to judge.
#include "grade/archives.h"
#include "grade/course.h"

#include <string.h>

#define RIGHT "{\"quiz/sum\": \"b\"}"
#define WRONG "{\"quiz/sum\": \"a\"}"
#define GRADE_QUIZ(...) GRADE("--exercises", "quiz/sum", "--json", "--class", __VA_ARGS__)

// Makes a class of these paths, each with a right answer. An archive holds an answers.json.
static void put_class(const char *folder, const char *paths)
{
    g_auto(GStrv) each = g_strsplit(paths, "|", -1);
    for (char **path = each; *path; path++) {
        g_autofree char *whole = g_build_filename(folder, *path, NULL);
        g_autofree char *inside = g_build_filename(whole, "answers.json", NULL);
        if (g_str_has_suffix(whole, ".zip"))
            PUT_ARCHIVE(whole, "answers.json", RIGHT);
        else
            put_file(g_str_has_suffix(whole, "/") ? inside : whole, RIGHT);
    }
}

// As "doe(101)", also where the report calls a namesake doe_101.
static char *label_of(const cJSON *submission)
{
    const char *name = text_at(submission, "name"), *id = json_get_text(submission, "id");
    g_autofree char *ending = g_strconcat("_", id, NULL);
    const gsize length = strlen(name) - (g_str_has_suffix(name, ending) ? strlen(ending) : 0);
    return id ? g_strdup_printf("%.*s(%s)", (int)length, name, id) : g_strdup(name);
}

// As "ann=1 lab_1(101)=0 bob=held".
static char *scores_of(const Outcome *outcome)
{
    GString *text = g_string_new(outcome->json ? "" : outcome->err);
    const cJSON *all = json_get(outcome->json, "submissions"), *one = NULL;
    cJSON_ArrayForEach (one, all) {
        g_autofree char *label = label_of(one);
        g_string_append_printf(text, "%s%s=%s", text->len ? " " : "", label,
                               json_at(one, "results.0.held") ? "held" : text_at(one, "score"));
    }
    return g_string_free(text, FALSE);
}

#define assert_scores(wanted, ...)                                                                 \
    do {                                                                                           \
        g_autoptr(Outcome) graded = GRADE_QUIZ(__VA_ARGS__);                                       \
        g_autofree char *scores = scores_of(graded);                                               \
        g_assert_cmpstr(scores, ==, wanted);                                                       \
        assert_status(graded, strstr(wanted, "=held") ? 3 : 0);                                    \
    } while (0)

static const struct {
    const char *paths, *scores;
} classes[] = {
    {"CS_4780_01_alice.zip|CS_4780_01_bob.zip|CS_4780_02_carol.zip",
     "CS_4780_01_alice=1 CS_4780_01_bob=1 CS_4780_02_carol=1"},
    {"cs_4780_1_alice.zip|cs_4780_1_bob.zip", "cs_4780_1_alice=1 cs_4780_1_bob=1"},
    {"CS_4780_11_alice.zip|CS_4780_12_bob.zip", "CS_4780_11_alice=1 CS_4780_12_bob=1"},
    {"ann_2026_10_hw.zip|bob_2026_10_hw.zip", "ann_2026_10_hw=1 bob_2026_10_hw=1"},
    {"CS_4780_1_alice.zip", "CS_4780_1_alice=1"},
    {"ann/2026_10_3_answers.json|ann/hw_1_2_answers.json|bob/|notes_1_2_x.pdf", "ann=1 bob=1"},
    {"ann.zip|bob/|team_1_2_x.zip", "ann=1 bob=1 team_1_2_x=1"},
    {"lab_1_101_9001_answers.json|lab_2_103_9002_answers.json", "lab_1(101)=1 lab_2(103)=1"},
    {"lab_1_LATE_101_9001_answers.json", "lab_1(101)=1"},
    {"doe_101_9001_2_answers.json|doe_102_9002_2_answers.json", "doe(101)=1 doe(102)=1"},
    {"doe_101_9001_hw.zip|roe_102_9002_mine.zip|roster_2026_10_03.csv|notes_3_4_x.txt",
     "doe(101)=1 roe(102)=1"},
    {"doe_101_9001_answers.json|roe_102_9002_report.pdf|emailed/",
     "doe(101)=1 emailed=1 roe(102)=held"},
    {"doe_101_9001_answers.json|emailed/zoe/|late/roe_LATE_102_9002_answers.json",
     "doe(101)=1 roe(102)=1 zoe=1"},
    {"ann/|bob/venv/|cy/.git/", "ann=1 bob=held cy=held"},
    {"ann/|bob/|roster_2026_10_03.csv", "ann=1 bob=1"},
    {"ann/|bob/|answers.json", "ann=1 answers.json=held bob=1"},
    {"ann/hw_1_2_answers.json|bob/hw_1_2_answers.json", "ann=1 bob=1"},
    {"sectionA/ann/|sectionA/bob/|sectionB/cy/", "ann=1 bob=1 cy=1"},
    {"Section 1/ann.zip|Section 2/ann.zip|dan/", "dan=1 Section 1/ann=1 Section 2/ann=1"},
    {"all/monday/ann/|all/monday/bob/|all/smith/cy/", "ann=1 bob=1 cy=1"},
    {"red/ann/|red/bob/|blue/cy/|blue/dan/", "ann=1 bob=1 cy=1 dan=1"},
    {"a/doe_11_901_hw.zip|a/roe_12_902_hw.zip|b/poe_13_903_hw.zip",
     "doe(11)=1 poe(13)=1 roe(12)=1"},
    {"ann/|bob/|late/cy/|Emailed/di.zip", "ann=1 bob=1 cy=1 di=1"},
    {"ann/mine/|bob/gpu stuff/|late/cy/", "ann=1 bob=1 cy=1"},
    {"ann/|bob/|late/cy_answers.json", "ann=1 bob=1 late/cy_answers.json=held"},
    {"ann/|bob/|cy/|owls/di/|owls/ed/", "ann=1 bob=1 cy=1 owls=held"},
    {"ann/|bob/|Tuesday/cy/", "ann=1 bob=1 Tuesday=held"},
    {"ann/hw1/|bob/gpu-homework/|cy/cy/", "ann=1 bob=1 cy=1"},
    {"ann/v1/|ann/v2/|bob/mine/", "ann=1 bob=1"},
    {"ann/left/|ann/right/|bob/left/|bob/right/", "ann=1 bob=1"},
    {"HW_1_jdoe_attempt_2026-10-03-14-05-59.txt|HW_1_jdoe_attempt_2026-10-03-14-05-59_hw.zip|"
     "HW_1_m_roe_attempt_2026-10-03-14-06-00_answers.json|HW_1_poe_attempt_2026-10-04-01-00-00.txt",
     "jdoe=1 m_roe=1 poe=held"},
    {"7-55 - Jane Doe - Sep 24, 2026 926 PM/|8-55 - Al Roe-Poe - 3 okt 2026 1105 - a - "
     "b.zip|index.html",
     "Al Roe-Poe(8)=1 Jane Doe(7)=1"},
};

static void names_decide_together(void)
{
    put_bank();
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        g_autofree char *folder = g_strdup_printf("c%zu", i);
        put_class(folder, classes[i].paths);
        assert_scores(classes[i].scores, folder);
    }
}

static void two_readings_are_refused(void)
{
    put_bank();
    put_class("zips", "cs_4780_11_alice.zip|cs_4780_12_bob.zip");
    put_class("deep", "red/ann/|red/bob/|blue/cy/");
    put_class("pairs", "red/ann/|blue/cy/");
    put_class("loose", "cs_408_1001_ann_answers.json|cs_408_1002_bob_answers.json");
    static const char *const refusals[][2] = {{"zips", "--layout canvas"},
                                              {"loose", "--layout canvas"},
                                              {"pairs", "--layout sections"},
                                              {"deep", "--layout sections"}};
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autoptr(Outcome) outcome = GRADE_QUIZ(refusals[i][0]);
        assert_status(outcome, 2);
        assert_contains(outcome->err, refusals[i][1]);
        assert_contains(outcome->err, "--layout folders");
    }
    assert_scores("cs(4780)=1", "zips", "--layout", "canvas", "--out", "1");
    assert_scores("cs_4780_11_alice=1 cs_4780_12_bob=1", "zips", "--layout", "folders", "--out",
                  "2");
    assert_scores("ann=1 bob=1 cy=1", "deep", "--layout", "sections", "--out", "3");
    assert_scores("blue=1 red=1", "deep", "--layout", "folders", "--out", "4");
    assert_scores("ann=1 cy=1", "pairs", "--layout", "sections");
    g_autoptr(Outcome) wrong = GRADE_QUIZ("deep", "--layout", "moodle");
    assert_status(wrong, 2);
}

static void roster_decides(void)
{
    put_bank();
    put_file("sheet.csv", "Login,Score\nann,\nbob,\ncy,\n");
    static const char *const forms[] = {
        "red/ann/|red/bob/|blue/cy/", "homework-ann/|homework-bob/|homework-cy/",
        "ann_answers.json|bob-answers.json|cy.zip",
        "cs_4780_1001_ann_answers.json|cs_4780_1002_bob_answers.json|answers of cy.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *folder = g_strdup_printf("c%zu", i);
        g_autofree char *filled = g_strdup_printf("filled%zu.csv", i);
        put_class(folder, forms[i]);
        g_autoptr(Outcome) outcome = GRADE("--exercises", "quiz/sum", "--class", folder, "--sheet",
                                           "sheet.csv", "--column", "Score", "--csv", filled);
        assert_status(outcome, 0);
        g_assert_true((strstr(outcome->out, "GitHub Classroom") != NULL) == (i == 1));
        g_autofree char *sheet = get_file(filled);
        g_assert_cmpstr(sheet, ==, "Login,Score\nann,1\nbob,1\ncy,1\n");
    }
}

static void latest_attempt_counts(void)
{
    put_bank();
    put_file("d/7-5 - Ann - Sep 30, 2026 1105 PM - answers.json", WRONG);
    put_file("d/7-5 - Ann - Oct 1, 2026 1205 AM - answers.json", WRONG);
    put_file("d/7-5 - Ann - Oct 1, 2026 926 AM - my answers.json", RIGHT);
    put_file("d/8-5 - Bob - 3 okt 2026 1105/answers.json", WRONG);
    put_file("d/8-5 - Bob - 30 sep 2026 1105/answers.json", RIGHT);
    put_file("d/9-5 - Cy - Oct 1, 2026 926 AM - answers.json", RIGHT);
    put_file("d/9-5 - Cy - Oct 2, 2026 926 AM - cut.zip", "PK");
    assert_scores("Ann(7)=1 Bob(8)=held Cy(9)=held", "d");
}

static void namesakes_are_not_merged(void)
{
    put_bank();
    PUT_ARCHIVE("twice.zip", "Wei Wang/", "", "Wei Wang/answers.json", RIGHT, "Wei Wang/", "",
                "Wei Wang/notes.txt", "", "Li/answers.json", RIGHT);
    assert_scores("Li=1 Wei Wang=held", "twice.zip");
    PUT_ARCHIVE("c/section 1.zip", "ann/answers.json", RIGHT, "bob/answers.json", RIGHT);
    PUT_ARCHIVE("c/download.zip", "doe_11_901_answers.json", RIGHT, "roe_12_902_answers.json",
                RIGHT);
    assert_scores("download=held section 1=held", "c");
    // In Shift-JIS, the second byte of each surname's last character is a backslash.
    PUT_ARCHIVE("japanese.zip", "\x8E\x52\x93\x63\x95\x5C\x88\xEA/answers.json", RIGHT,
                "\x8E\x52\x93\x63\x95\x5C\x93\xF1/answers.json", WRONG);
    assert_scores("山田表一=1 山田表二=0", "japanese.zip");
    PUT_ARCHIVE("dos.zip", "Jos\x82/answers.json", RIGHT, "M\x81ller/answers.json", WRONG);
    assert_scores("José=1 Müller=0", "dos.zip");
}

static void reruns_keep_students_apart(void)
{
    put_bank();
    put_class("c", "section 1/li/|section 1/ann/|section 2/bob/");
    assert_scores("ann=1 bob=1 li=1", "c", "--out", "g");
    outcome_free(GPUQUIZ("override", "g", "li", "sum", "0.5", "--reason", "Late."));
    put_file("c/section 2/li/answers.json", WRONG);
    assert_scores("ann=1 bob=1 section 1/li=0.5 section 2/li=0", "c", "--out", "g");
    put_file("c/section 2/li/answers.json", RIGHT);
    assert_scores("ann=1 bob=1 section 1/li=0.5 section 2/li=1", "c/section 2", "--out", "g");

    put_file("hw2/ann/negate.cl", NEGATE);
    assert_scores("ann=1 li=1", "c/section 1", "--out", "one");
    static const char *const slips[][2] = {{"--class=c/section 2", "their sections differ"},
                                           {"--class=hw2", "on other exercises"},
                                           {"c/section 1", "grade it with --class"},
                                           {"mailed.cl", "names no student"}};
    put_file("mailed.cl", "");
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_autoptr(Outcome) refused = GRADE(slips[i][0], "--out", "one");
        assert_status(refused, 2);
        assert_contains(refused->err, slips[i][1]);
    }
}

static void instructor_names_the_student(void)
{
    put_bank();
    put_class("c",
              "doe_11_901_report.pdf|roe_12_902_hw.zip|poe_13_903_hw.zip|from mail/answers.json|"
              "model answers.json");
    assert_scores("doe(11)=1 poe(13)=1 roe(12)=1", "c", "--student", "doe=c/from mail", "--ignore",
                  "model answers.json");
    g_autoptr(Outcome) typo = GRADE_QUIZ("c", "--student", "doe=nowhere");
    assert_status(typo, 2);
    assert_contains(typo->err, "no file or folder named nowhere");
}

// For the property test: a layout, with the parts of a path in capitals.
typedef struct {
    const char *format, *described;
    bool has_id;
} Form;

static const Form forms[] = {
    {"NAME/FILE", "for each student"},
    {"term/section NUMBER/NAME/FILE", "sections"},
    {"hw-1-submissions/hw-1-NAME/FILE", "GitHub Classroom"},
    {"NAME_ID_UPLOAD_FILE", "Canvas", true},
    {"NAME_ID_assignsubmission_file/FILE", "Moodle", true},
    {"Lab_2 (v3)_NAME_attempt_2026-10-03-14-05-0NUMBER_FILE", "Blackboard"},
    {"ID-4412 - NAME - Oct 3, 2026 90NUMBER PM - FILE", "D2L", true},
};

static char *awkward_name(guint index)
{
    static const char *const starts[] = {"wei wang", "o'neil", "zoë",  "李",      "lab", "a.b",
                                         "mary-ann", "late",   "=sum", "van_der", "max", "-x"};
    static const char *const joints[] = {"", "_", " ", "-", ".", "_x"};
    // Only the number keeps two of them apart.
    return g_strdup_printf("%s%s%u", starts[g_test_rand_int_range(0, G_N_ELEMENTS(starts))],
                           joints[g_test_rand_int_range(0, G_N_ELEMENTS(joints))], index);
}

static void add_file(GPtrArray *members, const Form *form, const char *name, guint id,
                     const char *file, const char *text)
{
    g_autofree char *own = g_strdup_printf("%u", id), *digit = g_strdup_printf("%u", id % 3);
    g_autofree char *upload = g_strdup_printf("%u", 9000000 + members->len);
    const char *const values[][2] = {
        {"ID", own}, {"UPLOAD", upload}, {"NUMBER", digit}, {"FILE", file}, {"NAME", name}};
    GString *path = g_string_new(form->format);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        g_string_replace(path, values[i][0], values[i][1], 0);
    g_ptr_array_add(members, g_string_free(path, FALSE));
    g_ptr_array_add(members, g_strdup(text));
}

// Returns the score that the student has earned.
static guint add_student(GPtrArray *members, const Form *form, const char *name, guint id)
{
    static const char *const twice[] = {"twice.cl", "Twice (1).CL", "2_twice.cl", "twice.cl.txt"};
    static const char *const negate[] = {"negate.cl", "negate - Copy.cl", "2026_10_3_negate.cl"};
    const guint score = (guint)g_test_rand_int_range(0, 4);
    add_file(members, form, name, id, twice[g_test_rand_int_range(0, G_N_ELEMENTS(twice))],
             score & 2 ? TWICE : "not a kernel");
    if (score & 1)
        add_file(members, form, name, id, negate[g_test_rand_int_range(0, G_N_ELEMENTS(negate))],
                 NEGATE);
    if (g_test_rand_bit())
        add_file(members, form, name, id, "report_1_2_final.pdf", "%PDF");
    return score;
}

static const char *put_in_any_container(const GPtrArray *members)
{
    static const char *const containers[] = {"class", "class.zip", "class.tar.xz"};
    const char *container = containers[g_test_rand_int_range(0, G_N_ELEMENTS(containers))];
    if (strchr(container, '.'))
        put_archive(container, (const char *const *)members->pdata);
    for (guint i = 0; !strchr(container, '.') && i < members->len; i += 2) {
        g_autofree char *path = g_build_filename(container, members->pdata[i], NULL);
        put_file(path, members->pdata[i + 1]);
    }
    return container;
}

static void random_class(gconstpointer data)
{
    const Form *form = data;
    put_bank();
    const guint size = (guint)g_test_rand_int_range(8, 60);
    g_autoptr(GPtrArray) members = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_autoptr(GHashTable) wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < size; i++) {
        const guint id = 1000 + 37 * i;
        // Where there are ids, some students have the same name.
        g_autofree char *name = awkward_name(form->has_id ? i % 3 + 1 : i);
        const guint score = add_student(members, form, name, id);
        g_hash_table_insert(
            wanted,
            form->has_id ? g_strdup_printf("%s(%u)", name, id)
                         : g_strconcat(strstr(form->format, "hw-1") ? "hw-1-" : "", name, NULL),
            g_strdup_printf("%u", score));
    }
    g_autoptr(Outcome) outcome = GRADE("--class", put_in_any_container(members), "--exercises",
                                       "arith/twice,arith/negate", "--outputs-only", "--json");
    assert_status(outcome, 0);
    assert_contains(text_at(outcome->json, "layout"), form->described);
    const cJSON *all = json_get(outcome->json, "submissions"), *one = NULL;
    cJSON_ArrayForEach (one, all) {
        g_autofree char *key = label_of(one);
        g_assert_cmpstr(text_at(one, "score"), ==, g_hash_table_lookup(wanted, key));
        g_hash_table_remove(wanted, key);
    }
    g_assert_cmpuint(g_hash_table_size(wanted), ==, 0);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/layouts/names-decide-together", names_decide_together);
    harness_add("/layouts/two-readings-are-refused", two_readings_are_refused);
    harness_add("/layouts/roster-decides", roster_decides);
    harness_add("/layouts/latest-attempt-counts", latest_attempt_counts);
    harness_add("/layouts/namesakes-are-not-merged", namesakes_are_not_merged);
    harness_add("/layouts/reruns-keep-students-apart", reruns_keep_students_apart);
    harness_add("/layouts/instructor-names-the-student", instructor_names_the_student);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *path = g_strconcat("/layouts/random/", forms[i].described, NULL);
        harness_add_data(g_strdelimit(path, " ", '-'), &forms[i], random_class);
    }
    return harness_run();
}
