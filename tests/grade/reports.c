// Each report's form, and that students' text stays text in all of them.
#include "grade/course.h"

#include <string.h>

#define AWKWARD_NAME "=SUM(1,2) <img src=x> \"\033[31m|*x*"

static void assert_file_lacks(const char *path, const char *part)
{
    g_autofree char *text = get_file(path);
    assert_lacks(text, part);
}

static void text_stays_text(void)
{
    put_bank();
    put_file(AWKWARD_NAME "/negate.cl",
             kernel("if (i == 0) printf(\"\\n::error::x\\n##[error]y \\033[2J</pre>]]>\\n\");"
                    " // </pre><script>alert(1)</script> \xEF\xBF\xBF"));
    put_file(AWKWARD_NAME "/::warning::a\n::warning::b,%", "");
    const char *const argv[] = {gpuquiz_path(), "grade",        "--bank",     "bank",
                                AWKWARD_NAME,   "--out",        "g",          "--junit",
                                "junit.xml",    "--gradescope", "scope.json", NULL};
    g_autoptr(Outcome) outcome = run_program(
        argv, (const char *const[]){"GITHUB_ACTIONS=true", "GITHUB_STEP_SUMMARY=step.md", NULL});
    assert_status(outcome, 1);
    assert_contains(outcome->out, "::error::x");
    assert_lacks(outcome->out, "##[");
    g_auto(GStrv) lines = g_strsplit(outcome->out, "\n", -1);
    guint commands = 0;
    for (char **line = lines; *line; line++)
        commands += strncmp(g_strchug(*line), "::", 2) == 0;
    g_assert_cmpuint(commands, ==, 1);
    assert_contains(outcome->out, "::error file==SUM(1%2C2) <img");
    put_file("terminal.txt", outcome->out);
    shell("xmllint --noout junit.xml; if grep -rI \"$(printf '\\033')\" *.* g; then false; fi");
    assert_file_has("junit.xml", "tests=\"6\" failures=\"6\" errors=\"0\"");
    assert_file_has("g/gradebook.csv", "\n\"'=SUM(1,2) <img src=x> \"\"\\x1b[31m|*x*\",,,0,9,");
    assert_file_has("g/class.html", "&lt;/pre&gt;&lt;script&gt;");
    assert_file_lacks("g/class.html", "<script");
    assert_file_lacks("g/class.html", "<img");
    assert_file_lacks("g/results.json", "##[");
    assert_file_has("step.md", "&#60;img src\\=x&#62; \\\"\\\\x1b\\[31m\\|\\*x\\*: 0/9");
}

static void for_one_student(void)
{
    put_bank();
    put_file("work/arith/twice.cl", kernel("out[i + 1] = 1;"));
    put_json("work/answers.json", "{'quiz/sum': 5}");
    g_autoptr(Outcome) outcome =
        GRADE("work", "--exercises", "arith/twice,quiz/sum", "--json", "--github", "--seed",
              "987654321", "--gradescope", "out/scope.json", "--junit", "out/junit.xml",
              "--feedback", "out", "--html", "page.html");
    assert_status(outcome, 1);
    g_assert_cmpstr(text_at(outcome->json, "submissions.0.score"), ==, "1");
    assert_contains(outcome->err,
                    "::error file=work/arith/twice.cl,line=4,title=work%3A out-of-bounds");
    g_autoptr(JsonFile) scope = json_read("out/scope.json", NULL);
    const cJSON *root = scope ? scope->root : NULL;
    g_assert_cmpstr(text_at(root, "score"), ==, "1");
    g_assert_cmpstr(text_at(root, "output_format"), ==, "text");
    g_assert_cmpstr(text_at(root, "tests.0.status"), ==, "failed");
    g_assert_cmpstr(text_at(root, "tests.0.max_score"), ==, "2");
    g_assert_cmpstr(text_at(root, "tests.1.status"), ==, "passed");
    assert_file_has("out/junit.xml", "<failure type=\"out-of-bounds\"");
    assert_file_has("out/work.txt", "work: 1/3");
    assert_file_has("page.html", "<mark>    out[i + 1] = 1;</mark>");
    shell("if grep -r 987654321 out; then false; fi");
    g_autoptr(Outcome) passed = GRADE("work", "--exercises", "quiz/sum");
    assert_status(passed, 0);
}

static void all_state_outputs_only(void)
{
    put_bank();
    put_file("work/nothing.txt", "");
    const char *const argv[] = {gpuquiz_path(),   "grade",      "--bank",   "bank",    "work",
                                "--outputs-only", "--out",      "g",        "--junit", "junit.xml",
                                "--gradescope",   "scope.json", "--github", NULL};
    g_autoptr(Outcome) outcome =
        run_program(argv, (const char *const[]){"GITHUB_STEP_SUMMARY=step.md", NULL});
    assert_contains(outcome->out, "\nOutputs only");
    assert_contains(outcome->out, "::warning title=gpuquiz::Outputs only");
    static const char *const files[] = {"g/gradebook.csv", "g/class.html", "g/feedback/work.txt",
                                        "junit.xml",       "scope.json",   "step.md"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        assert_file_has(files[i], "Outputs only");
    assert_file_has("g/results.json", "\"outputs_only\":\ttrue");
    assert_file_lacks("g/results.json", "\"outputs_only\":\tfalse");
}

// The first gets 1 of 3 points, and the second none.
static void grade_two(const char *first, const char *second)
{
    put_bank();
    put_json(first, "{'quiz/sum': 'b'}");
    put_json(second, "{'quiz/sum': 'c'}");
    g_autoptr(Outcome) outcome =
        GRADE("--class", "c", "--exercises", "quiz/sum,arith/twice", "--out", "g");
    assert_status(outcome, 0);
}

static void assert_filled(const char *sheet, const char *column, const char *expected)
{
    put_file("sheet.csv", sheet);
    g_autoptr(Outcome) outcome = GPUQUIZ("report", "g", "--sheet", "sheet.csv", column);
    assert_status(outcome, 0);
    g_autofree char *filled = get_file("g/upload.csv");
    g_assert_cmpstr(filled, ==, expected);
}

#define CANVAS_HEAD                                                                                \
    "Student,ID,SIS Login ID,Section,Lab 1 (70),Lab 10 (71),Current Score (2027)\n"                \
    ",,,,,Manual Posting,\n    Points Possible,,,,5.00,30.00,(read only)\n"

static void canvas_sheet(void)
{
    grade_two("c/doejane_11_1_answers.json", "c/doejane_12_2_answers.json");
    put_file("sheet.csv", CANVAS_HEAD);
    g_autoptr(Outcome) vague = GPUQUIZ("report", "g", "--sheet", "sheet.csv");
    assert_status(vague, 2);
    assert_contains(vague->err, "Lab 10 (71)");
    assert_lacks(vague->err, "Current Score");
    g_autoptr(Outcome) empty = GPUQUIZ("report", "g", "--sheet", "sheet.csv", "--column", "71");
    assert_contains(empty->err, "no student of this grading has a row");
    assert_filled("\xEF\xBB\xBF" CANVAS_HEAD "\"Doe, Jane\",12,jd2,A,4.00,,80\r\n"
                  "\"Doe, Jane\",11,jd1,A,-1.5,,80\r\n=Roe(),13,r,A,3.00,7,60\r\n",
                  "--column=lab 10",
                  "\xEF\xBB\xBF" CANVAS_HEAD "\"Doe, Jane\",12,jd2,A,4.00,0,80\r\n"
                  "\"Doe, Jane\",11,jd1,A,-1.5,10,80\r\n=Roe(),13,r,A,3.00,7,60\r\n");
    g_autoptr(Outcome) vague_name =
        GPUQUIZ("override", "g", "doejane", "twice", "2", "--reason", "x");
    assert_contains(vague_name->err, "doejane_11, doejane_12");
    outcome_free(GPUQUIZ("override", "g", "12", "twice", "2", "--reason", "Appeal."));
    assert_file_has("g/upload.csv", ",12,jd2,A,4.00,20,80\r\n");
}

static void moodle_sheet(void)
{
    grade_two("c/Zoë Müller_21_assignsubmission_file/answers.json",
              "c/Team A_22_assignsubmission_file/answers.json");
    assert_filled("ID;Name;Status;Gruppe;Bewertung;Bestwertung;Änderbar;Geändert\n"
                  "Teilnehmer/in21;Zoë Müller;Abgegeben;;;100,00;Ja;-\n"
                  "Teilnehmer/in22;Al B;Nichts;;;100,00;Ja;-\n"
                  "Teilnehmer/in23;Li Na;Abgegeben;Team A;;100,00;Ja;-\n"
                  "Teilnehmer/in24;Bo C;Abgegeben;Team A;;100,00;Ja;-\n",
                  NULL,
                  "ID;Name;Status;Gruppe;Bewertung;Bestwertung;Änderbar;Geändert\n"
                  "Teilnehmer/in21;Zoë Müller;Abgegeben;;33,33;100,00;Ja;-\n"
                  "Teilnehmer/in22;Al B;Nichts;;;100,00;Ja;-\n"
                  "Teilnehmer/in23;Li Na;Abgegeben;Team A;0;100,00;Ja;-\n"
                  "Teilnehmer/in24;Bo C;Abgegeben;Team A;0;100,00;Ja;-\n");
}

static void other_sheet(void)
{
    grade_two("c/jose-nunez/answers.json", "c/bob/answers.json");
    assert_filled("My class\nWho,Mail,HW\n\"Núñez, José\",jn@x.edu\nRobert,bob@x.edu,\n",
                  "--column=HW",
                  "My class\nWho,Mail,HW\n\"Núñez, José\",jn@x.edu,1\nRobert,bob@x.edu,0\n");
    put_file("sheet.csv", "Who,HW\nJose Nunez,\nBob,\nBOB,\n");
    g_autoptr(Outcome) twins =
        GPUQUIZ("report", "g", "--sheet", "sheet.csv", "--column", "HW", "--csv", "filled.csv");
    assert_contains(twins->err, "no one row for bob");
    assert_file_has("filled.csv", "Jose Nunez,1\nBob,\nBOB,\n");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/reports/text-stays-text", text_stays_text);
    harness_add("/reports/for-one-student", for_one_student);
    harness_add("/reports/all-state-outputs-only", all_state_outputs_only);
    harness_add("/reports/canvas-sheet", canvas_sheet);
    harness_add("/reports/moodle-sheet", moodle_sheet);
    harness_add("/reports/other-sheet", other_sheet);
    return harness_run();
}
