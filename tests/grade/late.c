// Late penalties, extensions and bonus points.
#include "grade/course.h"

#define RIGHT "{'quiz/sum': 'b'}"
#define CLASS "--class=class", "--assignment=hw.json", "--json"

// quiz/sum is worth 10 points.
static void put_assignment(const char *fields)
{
    g_autofree char *text = g_strdup_printf(
        "{'format': 1, 'exercises': [{'id': 'quiz/sum', 'points': 10}], %s}", fields);
    put_json("hw.json", text);
}

static void assert_score(const Outcome *outcome, const char *name, const char *wanted)
{
    const cJSON *submission = submission_named(outcome, name);
    const bool is_complete = cJSON_IsTrue(json_get(submission, "complete"));
    g_assert_cmpstr(is_complete ? text_at(submission, "score") : "held", ==, wanted);
}

static void assert_in_file(const char *path, const char *part)
{
    g_autofree char *text = get_file(path);
    assert_contains(g_strdelimit(text, "\n", ' '), part);
}

static void test_by_days(void)
{
    static const char *const students[][3] = {{"ann", "'days_late': 0", "10"},
                                              {"bob", "'days_late': 0.001", "8.5"},
                                              {"cy", "'days_late': 2", "7.5"},
                                              {"di", "'days_late': 30", "5"},
                                              {"ed", "'days_late': 2.2, 'extension': 1.2", "8.5"},
                                              {"flo", "'days_late': 2, 'extension': 2", "10"},
                                              {"gus", "'days_late': 9, 'extension': true", "10"},
                                              {"hal", "'days_late': 1, 'bonus': 2", "10.5"},
                                              {"ida", "'bonus': 1, 'reason': 'A <b>'", "11"}};
    put_bank();
    g_autoptr(GString) fields =
        g_string_new("'late': {'percent': 5, 'percent_per_day': 10, 'most_percent': 50}, "
                     "'students': {'flow': {'extension': 1}");
    for (size_t i = 0; i < G_N_ELEMENTS(students); i++) {
        g_autofree char *path = g_strdup_printf("class/%s/answers.json", students[i][0]);
        put_json(path, RIGHT);
        g_string_append_printf(fields, ", '%s': {%s}", students[i][0], students[i][1]);
    }
    put_assignment(g_string_append_c(fields, '}')->str);
    g_autoptr(Outcome) graded = GRADE(CLASS, "--out=g");
    g_autoptr(Outcome) first = GRADE(CLASS, "--seed=1", "--shard=1/2", "--out=first");
    g_autoptr(Outcome) second = GRADE(CLASS, "--seed=1", "--shard=2/2", "--out=second");
    g_autoptr(Outcome) merged = GPUQUIZ("merge", "first", "second", "--json");
    g_autoptr(Outcome) alone = GRADE("class/cy", "--assignment=hw.json", "--json");
    assert_score(alone, "cy", "7.5");
    assert_lacks(alone->out, "flo");
    shell("rm hw.json");
    g_autoptr(Outcome) again = GRADE("--out=g", "--json");
    for (size_t i = 0; i < G_N_ELEMENTS(students); i++) {
        assert_score(graded, students[i][0], students[i][2]);
        assert_score(merged, students[i][0], students[i][2]);
        assert_score(again, students[i][0], students[i][2]);
    }
    assert_contains(text_at(graded->json, "warnings.0"), "\"flow\"; did you mean flo?");
    g_assert_cmpstr(text_at(submission_named(graded, "cy"), "late_penalty"), ==, "2.5");
    assert_in_file("g/feedback/ed.txt",
                   "ed: 8.5/10 (late) The work was 2.2 days late. An extension of 1.2 days was "
                   "granted. The penalty is 15% of the 10 points earned: -1.5.");
    assert_in_file("g/feedback/ida.txt", "a bonus of 1 point. The instructor's note: A <b>");
    assert_in_file("g/gradebook.csv", "cy,,yes,7.5,10,10,The work was 2 days late.");
    assert_in_file("g/class.html", "note: A &lt;b&gt;");
}

static void test_names_as_typed(void)
{
    put_bank();
    put_json("class/José Núñez/answers.json", RIGHT);
    put_json("class/Zoë/answers.json", RIGHT);
    put_json("class/Zoe/answers.json", RIGHT);
    put_assignment("'late': {'percent': 50}, 'students': {'Zoe': {'bonus': 1},"
                   " 'jose nunez': {'days_late': 2.0007, 'extension': 2}}");
    g_autoptr(Outcome) graded = GRADE(CLASS, "--out=g", "--junit=tests.xml");
    assert_score(graded, "José Núñez", "5");
    assert_score(graded, "Zoe", "11");
    assert_score(graded, "Zoë", "10");
    assert_in_file("tests.xml", "In all: 5/10 The work was 2.01 days late.");
    g_autoptr(Outcome) set = GPUQUIZ("override", "g", "Jose Nunez", "quiz/sum", "8", "--reason=r");
    assert_contains(set->out, "In all: 4/10");
}

static void test_gradescope_says_when(void)
{
    static const char *const rows[][4] = {
        {"", "2026-10-04T22:00:00-07:00", "10", "2026-10-05T09:00:00-07:00"},
        {"", "2026-10-04T22:00:00-07:00", "9", "2026-10-04T09:00:00-07:00"},
        {"", "2026-10-03T21:00:40.5-07:00", "10"},
        {"", "2026-10-03T21:01:00.5-07:00", "9"},
        {", 'due': '2026-10-03 23:59'", "2026-10-04T22:00:00-07:00", "8"},
        {", 'due': '2026-10-05 23:59Z'", "2026-10-04T22:00:00-07:00", "10"},
        {"}, 'students': {'B@x.example': {'extension': 1}", "2026-10-04T22:00:00-07:00", "9"},
        {"}, 'students': {'Al Roe': {'days_late': 0}", "2026-10-04T22:00:00-07:00", "10"},
        {", 'due': '2026-10-03 23:59'", "soon", "held"}};
    put_bank();
    put_json("submission/answers.json", RIGHT);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *fields = g_strdup_printf("'late': {'percent_per_day': 10%s}", rows[i][0]);
        g_autofree char *metadata = g_strdup_printf(
            "{'created_at': '%s', 'assignment': {'due_date': '2026-10-03T21:00:00.000000-07:00'},"
            " 'users': [{'name': 'Al Roe'}, {'name': 'Bo', 'email': 'b@x.example',"
            " 'assignment': {'due_date': '%s'}}]}",
            rows[i][1], rows[i][3] ? rows[i][3] : "2026-10-03T21:00:00-07:00");
        put_assignment(fields);
        put_json("metadata.json", metadata);
        g_autoptr(Outcome) graded = GRADE("submission", "--assignment=hw.json", "--json",
                                          "--gradescope=r.json", "--metadata=metadata.json");
        assert_score(graded, "submission", rows[i][2]);
    }
    assert_in_file("r.json", "This score is not final. ");
}

static void test_canvas_says_only_late(void)
{
    put_bank();
    put_json("class/doejane_LATE_11_901_answers.json", RIGHT);
    put_json("class/weiwang_LATE_12_902_answers.json", RIGHT);
    put_json("class/weiwang_LATE_13_903_answers.json", RIGHT);
    put_assignment("'late': {'percent': 20}, 'students': {'DoeJane': {'days_late': 0},"
                   " 'weiwang': {'bonus': 5}, '13': {'extension': true}}");
    g_autoptr(Outcome) flat = GRADE(CLASS, "--out=g");
    assert_status(flat, 0);
    assert_in_file("g/gradebook.csv", "doejane,11,,10,");
    assert_in_file("g/gradebook.csv", "weiwang,12,yes,8,");
    assert_in_file("g/gradebook.csv", "weiwang,13,yes,10,");
    assert_contains(text_at(flat->json, "warnings.0"), "could be any of");

    put_assignment("'late': {'percent_per_day': 20}, 'students': {'12': {'days_late': 2}}");
    g_autoptr(Outcome) daily = GRADE("--out=g");
    assert_status(daily, 3);
    assert_contains(daily->out, "nothing says by how many days");
    assert_contains(daily->out, "The late policy, an extension or a bonus has changed");
    assert_in_file("g/gradebook.csv", "doejane,11,yes,,");
    assert_in_file("g/gradebook.csv", "weiwang,12,yes,6,");
}

static void test_moodle_says_how_late(void)
{
    put_bank();
    put_json("class/Al Roe_1_assignsubmission_file/answers.json", RIGHT);
    put_json("class/Bo Li_2_assignsubmission_file/answers.json", RIGHT);
    put_json("class/Cy Wu_3_assignsubmission_file/answers.json", RIGHT);
    put_file("sheet.csv", "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed\n"
                          "Participant 1,Al Roe,Submitted - 2 days 3 hours late,,100.00,Yes\n"
                          "Participant 2,Bo Li,Submitted - 5 mins 1 sec late - Graded,,100.00,Yes\n"
                          "Participant 3,Cy Wu,Submitted,,100.00,Yes\n");
    put_assignment("'late': {'percent_per_day': 10}, 'students': {'Cy Wu': {'bonus': 1}}");
    g_autoptr(Outcome) blind = GRADE(CLASS);
    assert_contains(text_at(blind->json, "warnings.0"), "nothing says who was late");
    g_autoptr(Outcome) graded = GRADE(CLASS, "--sheet=sheet.csv", "--out=g");
    assert_status(graded, 0);
    assert_in_file("g/upload.csv", "hours late,70,");
    assert_in_file("g/upload.csv", "Graded,90,");
    assert_in_file("g/upload.csv", "Submitted,100,");
    assert_contains(graded->err, "scored 110 with a bonus");
}

#define DUE(zone) "'late': {'due': '2026-10-03 23:59" zone "', 'percent_per_day': 10}"

static void test_due_date(void)
{
    put_bank();
    put_assignment(DUE(""));
    put_json("class/HW_ann_attempt_2026-10-03-23-59-40_answers.json", RIGHT);
    put_json("class/HW_ann_attempt_2026-10-09-10-00-00_report.pdf", "");
    put_json("class/HW_bob_attempt_2026-10-03-10-00-00_answers.json", "{'quiz/sum': 'a'}");
    put_json("class/HW_bob_attempt_2026-10-05-00-00-01_answers.json", RIGHT);
    put_json("class/cy/answers.json", RIGHT);
    g_autoptr(Outcome) blackboard = GRADE(CLASS);
    assert_score(blackboard, "ann", "10");
    assert_score(blackboard, "bob", "8");
    assert_score(blackboard, "cy", "held");

    shell("rm class/HW*");
    put_json("class/7-5 - Di - Oct 3, 2026 1159 PM - answers.json", RIGHT);
    put_json("class/8-5 - Ed - Oct 4, 2026 1200 AM - answers.json", RIGHT);
    put_json("class/flo/answers.json", RIGHT);
    put_json("class/gus/answers.json", RIGHT);
    put_file("sheet.csv",
             "Who,Submitted,HW,Status\nDi,,\nEd,,\ncy,\"Monday, 5 October 2026, 9:00 PM\",\n"
             "gus,2026-10-09 10:00,,Extension granted\n"
             "flo,2026-10-04 04:30:00 UTC,\n");
    g_autoptr(Outcome) others = GRADE(CLASS, "--sheet=sheet.csv", "--column=HW", "--out=g");
    assert_score(others, "Di", "10");
    assert_score(others, "Ed", "9");
    assert_score(others, "cy", "8");
    assert_score(others, "flo", "held");
    put_assignment(DUE("-05:00"));
    g_autoptr(Outcome) zoned = GRADE("--out=g", "--json");
    assert_score(zoned, "gus", "held");
    assert_score(zoned, "Ed", "9");
    assert_score(zoned, "flo", "10");
}

static void test_bonus_exercise(void)
{
    put_bank();
    put_json("hw.json",
             "{'format': 1, 'exercises': ['quiz/sum', {'id': 'arith/twice', 'bonus': true}]}");
    put_json("ann/answers.json", RIGHT);
    g_autoptr(Outcome) without = GRADE("ann", "--assignment=hw.json");
    assert_status(without, 0);
    assert_contains(without->out, "ann: 1/1");
    put_file("ann/twice.cl", TWICE);
    g_autoptr(Outcome) with = GRADE("ann", "--assignment=hw.json", "--gradescope=results.json");
    assert_contains(with->out, "ann: 3/1");
    assert_contains(with->out, "This is a bonus exercise");
    g_autoptr(JsonFile) results = json_read("results.json", NULL);
    g_assert_cmpstr(text_at(results->root, "score"), ==, "3");
    g_assert_cmpstr(text_at(results->root, "tests.1.max_score"), ==, "0");
}

static void test_faults(void)
{
    static const char *const faults[][2] = {
        {"'late': {'percent': 0.1}", "for 10 percent, write 10"},
        {"'late': {'percent': 120}", "late.percent: is above the limit of 100"},
        {"'late': {'due': '10/03/2026'}", "late.due: must be a date and a time"},
        {"'late': {'most_percent': 50}", "needs \"percent\" or \"percent_per_day\""},
        {"'students': {'ann': {'extention': 1}}", "did you mean \"extension\"?"},
        {"'students': {'ann': {'extension': '2027-01-05'}}", "students.ann.extension"},
        {"'students': {'ann': {'bonus': -1}}", "students.ann.bonus"},
        {"'students': ['ann']", "students"}};
    put_bank();
    put_json("class/ann/answers.json", RIGHT);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        put_assignment(faults[i][0]);
        g_autoptr(Outcome) graded = GRADE(CLASS);
        assert_status(graded, 2);
        assert_contains(graded->err, faults[i][1]);
    }
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/late/by-days", test_by_days);
    harness_add("/late/canvas-says-only-late", test_canvas_says_only_late);
    harness_add("/late/moodle-says-how-late", test_moodle_says_how_late);
    harness_add("/late/due-date", test_due_date);
    harness_add("/late/bonus-exercise", test_bonus_exercise);
    harness_add("/late/faults", test_faults);
    harness_add("/late/names-as-typed", test_names_as_typed);
    harness_add("/late/gradescope", test_gradescope_says_when);
    return harness_run();
}
