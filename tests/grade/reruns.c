// The same --out folder again: its assignment, its options, its students, and held work.
#include "grade/course.h"

#include <sqlite3.h>
#include <unistd.h>

#define QUIZ "--exercises", "quiz/sum"

static void put_answer(const char *student, const char *answer)
{
    g_autofree char *path = g_strconcat(student, "/answers.json", NULL);
    g_autofree char *text = g_strdup_printf("{'quiz/sum': '%s'}", answer);
    put_json(path, text);
}

static void put_class(void)
{
    put_bank();
    put_answer("c/ann", "b");
    put_answer("c/bob", "c");
}

static void another_assignment_is_refused(void)
{
    put_class();
    put_json("1.json", "{'format': 1, 'title': 'One', 'exercises': ['quiz/sum']}");
    put_json("2.json", "{'format': 1, 'title': 'Two', 'exercises': ['quiz/sum']}");
    outcome_free(GRADE("--class", "c", "--assignment", "1.json", "--out", "g"));
    outcome_free(GPUQUIZ("override", "g", "bob", "sum", "0.5", "--reason", "Appeal."));
    outcome_free(GRADE("--class", "c", "--exercises", "arith/twice", "--shard", "1/1", "--seed",
                       "1", "--out", "s"));
    shell("cp -r g before");
    Outcome *const refused[] = {
        GRADE("--class", "c", "--assignment", "2.json", "--out", "g"),
        GRADE("--class", "c", "--exercises", "arith/twice", "--out", "g"),
        GRADE("--class", "c", "--exercises", "quiz/sum,arith/twice", "--out", "g"),
        GPUQUIZ("merge", "s", "--out", "g")};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(Outcome) outcome = refused[i];
        assert_status(outcome, 2);
        assert_contains(outcome->err, "belongs to another assignment");
    }
    g_autoptr(Outcome) shard =
        GRADE("--class", "c", QUIZ, "--shard", "1/2", "--seed", "1", "--out", "g");
    assert_status(shard, 2);
    shell("diff -r before g");

    // Nobody has looked for ann's work on the new exercise.
    g_autoptr(Outcome) grown =
        GRADE("c/bob", "--exercises", "quiz/sum,arith/twice", "--out", "g", "--change-assignment");
    assert_status(grown, 3);
    assert_file_has("g/gradebook.csv", "\nann,,,,3,,1,");
    assert_file_has("g/gradebook.csv", "\nbob,,,0.5,3,0,0.5,");
}

static void students_are_added_and_updated(void)
{
    put_class();
    outcome_free(GRADE("--class", "c", QUIZ, "--out", "g"));
    put_answer("late/abe", "b");
    put_answer("late/bob", "b");
    g_autoptr(Outcome) late = GPUQUIZ("grade", "--class", "late", "--out", "g");
    assert_status(late, 0);
    assert_contains(late->out, "  bob  quiz/sum  0 -> 1\n  Added: abe\n");
    assert_file_has("g/gradebook.csv", "\nabe,,,1,1,1,\nann,,,1,1,1,\nbob,,,1,1,1,\n");

    put_answer("c/ann", "a");
    g_autoptr(Outcome) one = GPUQUIZ("grade", "c/ann", "--out", "g", "--json");
    assert_status(one, 0);
    g_assert_cmpstr(text_at(one->json, "changes.0.before"), ==, "1");
    g_assert_cmpstr(text_at(one->json, "changes.0.after"), ==, "0");
    g_assert_null(json_at(one->json, "changes.1"));
    assert_file_has("g/gradebook.csv", "\nabe,,,1,1,1,\nann,,,0,1,0,\nbob,,,1,1,1,\n");

    g_autoptr(Outcome) unknown = GPUQUIZ("grade", "--out", "g", "--remove", "abel");
    assert_status(unknown, 2);
    g_autoptr(Outcome) removed = GPUQUIZ("grade", "--out", "g", "--remove", "abe");
    assert_contains(removed->out, "Removed: abe");
    assert_file_has("g/gradebook.csv", "notes\nann,,,0,1,0,\nbob,,,1,1,1,\n");
    shell("test ! -e g/feedback/abe.txt; test ! -e g/kept");
}

static void late_work_outlasts_the_class(void)
{
    put_class();
    put_file("c/cy/answers.json", "{oops");
    put_answer("late/bob", "b");
    put_answer("late/cy", "b");
    outcome_free(GRADE("--class", "c", QUIZ, "--out", "g"));
    outcome_free(GRADE("--class", "late", "--out", "g"));
    g_autoptr(Outcome) again = GRADE("--class", "c", "--out", "g", "--json");
    assert_status(again, 0);
    g_assert_null(json_at(again->json, "changes.0"));
    put_answer("c/bob", "a");
    g_autoptr(Outcome) newer = GRADE("--class", "c", "--out", "g");
    assert_contains(newer->out, "changed 1 score.\n  bob  quiz/sum  1 -> 0\n");
}

static void a_new_penalty_is_listed(void)
{
    put_bank();
    put_json("hw.json", "{'format': 1, 'exercises': ['quiz/sum'], 'late': {'percent': 50}}");
    put_json("c/doejane_11_1_answers.json", "{'quiz/sum': 'b'}");
    put_json("c/roeal_12_2_answers.json", "{'quiz/sum': 'b'}");
    outcome_free(GRADE("--class", "c", "--assignment", "hw.json", "--out", "g"));
    shell("mv c/roeal_12_2_answers.json c/roeal_LATE_12_3_answers.json");
    g_autoptr(Outcome) again = GRADE("--class", "c", "--out", "g");
    assert_contains(again->out, "changed 1 score.\n  roeal  (total)  1 -> 0.5\n");
}

static void a_student_is_known_again(void)
{
    put_bank();
    put_json("c/doejane_11_1_answers.json", "{'quiz/sum': 'c'}");
    put_json("c/roeal_12_2_answers.json", "{'quiz/sum': 'c'}");
    outcome_free(GRADE("--class", "c", "--exercises", "quiz/sum,arith/twice", "--out", "g"));
    // By mail, and with one exercise only.
    put_file("mail/doejane/twice.cl", TWICE);
    for (int round = 0; round < 2; round++) {
        outcome_free(GPUQUIZ("grade", "mail/doejane", "--out", "g"));
        assert_file_has(
            "g/gradebook.csv",
            "\ndoejane,11,,2,3,2,0,Its work on quiz/sum is kept from another run.\nroeal");
    }

    put_file("c/roeal_12_3_twice.cl", TWICE);
    outcome_free(GPUQUIZ("grade", "c/roeal_12_3_twice.cl", "--out", "g"));
    assert_file_has("g/gradebook.csv", "\nroeal,12,,2,3,2,0,Its work on quiz/sum is kept");

    put_json("a/work/student.json", "{'format': 1, 'id': 'ann'}");
    put_json("b/work/student.json", "{'format': 1, 'id': 'bob'}");
    outcome_free(GRADE("a/work", "--exercises", "quiz/own", "--out", "h"));
    g_autoptr(Outcome) other = GRADE("b/work", "--out", "h");
    assert_status(other, 2);
    assert_contains(other->err, "may be another student");
}

static void options_are_remembered(void)
{
    put_bank();
    put_file("c/ann/twice.cl", kernel("if (i < n) out[i] = n > 1000 ? 0 : 2 * in[i];"));
    put_json("hw.json", "{'format': 1, 'exercises': [{'id': 'arith/twice', 'points': 8}]}");
    outcome_free(GRADE("--class", "c", "--assignment", "hw.json", "--partial", "--timeout", "7",
                       "--out", "g"));
    g_autoptr(Outcome) same = GPUQUIZ("grade", "--class", "c", "--out", "g", "--json");
    g_assert_cmpstr(text_at(same->json, "submissions.0.score"), ==, "6");
    g_assert_cmpstr(text_at(same->json, "timeout"), ==, "7");
    g_assert_cmpstr(text_at(same->json, "judged"), ==, "0");
    shell("sed -i s/8/4/ hw.json");
    g_autoptr(Outcome) edited = GPUQUIZ("grade", "--class", "c", "--out", "g");
    assert_contains(edited->out, "ann  arith/twice  6 -> 3\n");
    shell("rm hw.json");
    g_autoptr(Outcome) strict = GPUQUIZ("grade", "--out", "g", "--forget", "partial");
    assert_contains(strict->out, "ann  arith/twice  3 -> 0\n");
    assert_file_has("g/gradebook.csv", "\nann,,,0,4,0,");
}

// The class's files are gone by then, so the record's own copies are judged.
static void a_fixed_exercise_reaches_everyone(void)
{
    put_class();
    put_file("c/ann/twice.cl", UNGUARDED);
    put_file("c/bob/twice.cl", UNGUARDED);
    outcome_free(GRADE("--class", "c", "--exercises", "arith/twice,quiz/sum", "--out", "g"));
    outcome_free(GPUQUIZ("override", "g", "bob", "twice", "1.5", "--reason", "Unclear."));
    shell("rm -r c bank/answers/arith/twice.json");
    put_answer("late/cy", "b");
    g_autoptr(Outcome) fixed = GRADE("--class", "late", "--out", "g", "--new-seed");
    assert_status(fixed, 0);
    assert_contains(fixed->out, "ann  arith/twice  0 -> 2\n");
    assert_contains(
        fixed->out,
        "bob  arith/twice\n    The override of 1.5 now lowers the score: the work earns 2.");
    assert_file_has("g/gradebook.csv", "\nann,,,3,3,2,1,\nbob,,,1.5,3,1.5,0,");
}

static void merging_keeps_students(void)
{
    put_class();
    put_answer("late/cy", "b");
    outcome_free(GRADE("--class", "late", QUIZ, "--out", "g", "--seed", "1"));
    outcome_free(GRADE("--class", "c", QUIZ, "--shard", "1/1", "--seed", "2", "--out", "s"));
    g_autoptr(Outcome) merged = GPUQUIZ("merge", "s", "--out", "g");
    assert_status(merged, 0);
    assert_file_has("g/gradebook.csv", "\nann,,,1,1,1,\nbob,,,0,1,0,\ncy,,,1,1,1,\n");
}

static void held_work_is_no_zero(void)
{
    put_class();
    put_file("c/bob/answers.json", "{oops");
    put_file("sheet.csv", "Login,HW\nann,\nbob,\n");
    const char *const argv[] = {gpuquiz_path(),
                                "grade",
                                "--bank",
                                "bank",
                                "--class",
                                "c",
                                QUIZ,
                                "--out",
                                "g",
                                "--sheet=sheet.csv",
                                "--column=HW",
                                "--junit=junit.xml",
                                "--github",
                                NULL};
    g_autoptr(Outcome) outcome =
        run_program(argv, (const char *const[]){"GITHUB_STEP_SUMMARY=step.md", NULL});
    assert_status(outcome, 3);
    assert_contains(outcome->out, "`gpuquiz override`:\n  bob  quiz/sum\n");
    assert_contains(outcome->out, "held in quiz/sum");
    assert_file_has("g/gradebook.csv", "\nbob,,,,1,,");
    assert_file_has("g/gradebook.csv", "Held: answers.json");
    assert_file_has("g/upload.csv", "\nann,1\nbob,\n");
    assert_file_has("g/feedback/bob.txt", "held  quiz/sum\n  answers.json");
    assert_file_has("g/class.html", "<b>Held.</b>");
    assert_file_has("junit.xml", "<error type=\"held\"");
    assert_file_has("step.md", "**Held** (1)");
    g_autoptr(Outcome) alone = GRADE("c/bob", QUIZ, "--gradescope", "scope.json", "--json");
    assert_status(alone, 3);
    g_assert_cmpstr(text_at(alone->json, "held.0.name"), ==, "bob");
    assert_file_has("scope.json", "This is not a zero.");

    g_autoptr(Outcome) settled =
        GPUQUIZ("override", "g", "bob", "sum", "1", "--reason", "Read it.");
    assert_contains(settled->out, "1, was held");
    g_autoptr(Outcome) again = GRADE("--class", "c", "--out", "g");
    assert_status(again, 0);
    assert_file_has("g/upload.csv", "\nann,1\nbob,1\n");
}

static void feedback_advises_nothing_that_is_refused(void)
{
    put_class();
    outcome_free(GRADE("--class", "c", QUIZ, "--out", "g"));
    assert_file_has("g/feedback/bob.txt", "The answer is not c");
    shell("if grep -r 'gpuquiz explain' g/feedback g/class.html; then false; fi");
}

static void put_old_grading(void)
{
    g_autofree char *copy =
        g_strdup_printf("cp -r '%s'/. .; mkdir g", source_path("tests/grade/release-0.1.0"));
    shell(copy);
    g_autofree char *sql = get_file("record.sql");
    sqlite3 *database = NULL;
    sqlite3_open("g/record.db", &database);
    g_assert_cmpint(sqlite3_exec(database, sql, NULL, NULL, NULL), ==, SQLITE_OK);
    sqlite3_close(database);
}

static void first_release_opens_whole(void)
{
    put_old_grading();
    g_autoptr(Outcome) report = GPUQUIZ("report", "g", "--json");
    assert_status(report, 0);
    shell("cmp gradebook.csv g/gradebook.csv");
    assert_file_has("g/upload.csv", "Login,HW\nann,5\nbob,3\ncy,0\ndee,\n");
    g_assert_cmpstr(text_at(result_of(report, "ann", "hw/twice"), "cases.0.counts.global_loads"),
                    ==, "32");
    g_autoptr(Outcome) replayed = GPUQUIZ("replay", "g", "bob", "twice");
    assert_status(replayed, 1);
    assert_contains(replayed->out, "out[0] is 6868, and should be 13736");

    // The record alone gives the assignment, the bank, and everyone's work.
    put_json("late/dee/answers.json", "{'hw/sum': 5}");
    g_autoptr(Outcome) late = GPUQUIZ("grade", "--class", "late", "--out", "g");
    assert_status(late, 3);
    assert_contains(late->out, "cy  hw/sum  0 -> no score\n");
    assert_file_has("g/upload.csv", "Login,HW\nann,5\nbob,3\ncy,\ndee,1\n");
    put_json("late/bob/answers.json", "{'hw/sum': 5}");
    put_json("c/bob/answers.json", "{'hw/sum': 4}");
    outcome_free(GPUQUIZ("grade", "--class", "late", "--out", "g"));
    outcome_free(GPUQUIZ("grade", "--class", "c", "--out", "g"));
    assert_file_has("g/upload.csv", "\nbob,4\n");
}

// Root may write anywhere, unless it gives that right up.
#define AS_READER(...)                                                                             \
    run_program((const char *const[]){"setpriv",                                                   \
                                      geteuid() ? "--nnp" : "--bounding-set=-dac_override",        \
                                      gpuquiz_path(), __VA_ARGS__, NULL},                          \
                NULL)

static void read_only_record_is_read(void)
{
    put_old_grading();
    shell("chmod -R a-w g");
    g_autoptr(Outcome) report = AS_READER("report", "g", "--csv", "copy.csv");
    assert_status(report, 0);
    shell("cmp gradebook.csv copy.csv");
    g_autoptr(Outcome) replayed = AS_READER("replay", "g", "bob", "twice");
    assert_status(replayed, 1);
    g_autoptr(Outcome) changed = AS_READER("override", "g", "bob", "twice", "--remove");
    assert_status(changed, 3);
    assert_contains(changed->err, "g is read-only");
    shell("test \"$(ls -A g)\" = record.db; chmod u+w g");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/reruns/another-assignment-is-refused", another_assignment_is_refused);
    harness_add("/reruns/students-are-added-and-updated", students_are_added_and_updated);
    harness_add("/reruns/late-work-outlasts-the-class", late_work_outlasts_the_class);
    harness_add("/reruns/a-new-penalty-is-listed", a_new_penalty_is_listed);
    harness_add("/reruns/a-student-is-known-again", a_student_is_known_again);
    harness_add("/reruns/options-are-remembered", options_are_remembered);
    harness_add("/reruns/a-fixed-exercise-reaches-everyone", a_fixed_exercise_reaches_everyone);
    harness_add("/reruns/merging-keeps-students", merging_keeps_students);
    harness_add("/reruns/held-work-is-no-zero", held_work_is_no_zero);
    harness_add("/reruns/feedback-advises-nothing-that-is-refused",
                feedback_advises_nothing_that_is_refused);
    harness_add("/reruns/first-release-opens-whole", first_release_opens_whole);
    harness_add("/reruns/read-only-record-is-read", read_only_record_is_read);
    return harness_run();
}
