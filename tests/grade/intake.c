// Submissions as they really arrive. Most files here fail to build, which is quick to judge.
#include "grade/archives.h"
#include "grade/course.h"

#define BROKEN "not a kernel"

static void assert_judged(const Outcome *outcome, const char *name, const char *id,
                          const char *file)
{
    g_assert_cmpstr(text_at(result_of(outcome, name, id), "file"), ==, file);
    g_assert_nonnull(json_get(result_of(outcome, name, id), "sha256"));
}

static void canvas_download(void)
{
    put_bank();
    g_autoptr(GString) from_windows = g_string_new(NEGATE);
    g_string_replace(from_windows, "\n", "\r\n", 0);
    put_file("d/doejane_LATE_11_900_negate.cl", BROKEN);
    put_file("d/doejane_LATE_11_905_Negate-1.CL",
             g_string_prepend(from_windows, "\xEF\xBB\xBF")->str);
    put_json("d/doejane_LATE_11_906_answers-2.json", "{'quiz/sum': 'B', 'quiz/nope': 1}");
    put_file("d/doejane_12_907_twice.cl", BROKEN);
    put_file("d/doejane_12_908_arith_square.cl.txt", BROKEN);
    put_file("d/nu\xCC\x81n\xCC\x83"
             "ezjos\xC3\xA9_13_text.html",
             "Sorry!");
    put_file("d/LATE_anon_x7Yz2_910_square (1).cl", BROKEN);
    put_file("w/My Work/arith/twice.cl", BROKEN);
    put_file("w/__MACOSX/My Work/arith/._twice.cl", "litter");
    put_file("w/My Work/.DS_Store", "litter");
    shell("cd w; zip -qr ../d/roemax_14_909_work.zip .; cd ../d; zip -qr ../download.zip .");
    for (const char *const *class = (const char *const[]){"download.zip", "d", NULL}; *class;
         class ++) {
        const char *const argv[] = {gpuquiz_path(), "grade", "--bank", "bank",
                                    "--class",      *class,  "--json", NULL};
        g_autoptr(Outcome) outcome = run_program(argv, (const char *const[]){"LC_ALL=C", NULL});
        assert_status(outcome, 3);
        g_assert_cmpint(cJSON_GetArraySize(json_get(outcome->json, "submissions")), ==, 5);
        const cJSON *jane = submission_named(outcome, "doejane_11");
        g_assert_cmpstr(text_at(jane, "id"), ==, "11");
        g_assert_true(cJSON_IsTrue(json_get(jane, "late")));
        g_assert_cmpstr(text_at(jane, "score"), ==, "2");
        assert_contains(why_unmatched(outcome, "doejane_11", "negate.cl"), "gave way");
        assert_contains(why_unmatched(outcome, "doejane_11", "answers-2.json: \"quiz/nope\""),
                        "fits no");
        assert_contains(why_unmatched(outcome, "doejane_12", "twice.cl"),
                        "arith/twice and other/twice");
        assert_judged(outcome, "doejane_12", "arith/square", "arith_square.cl.txt");
        assert_contains(why_unmatched(outcome, "núñezjosé", "text.html"), "fits no exercise");
        assert_judged(outcome, "anon_x7Yz2", "arith/square", "square (1).cl");
        assert_judged(outcome, "roemax", "arith/twice", "work.zip/My Work/arith/twice.cl");
        g_assert_null(json_at(submission_named(outcome, "roemax"), "unmatched.0"));
    }
}

static void moodle_download(void)
{
    put_bank();
    put_file("hw/Zoë Müller_21_assignsubmission_file/negate.cl", BROKEN);
    put_file("hw/Zoë Müller_21_assignsubmission_onlinetext/onlinetext.html", "Hello");
    put_file("hw/Li Na_22_assignsubmission_file_/deep/er/OTHER/twice.cl", BROKEN);
    put_file("hw/Al B_23_assignsubmission_file_square.cl", BROKEN);
    put_file("hw/index.html", "Moodle's own");
    shell("tar czf wrapped.tar.gz hw");
    g_autoptr(Outcome) outcome = GRADE("--class", "wrapped.tar.gz", "--json");
    assert_status(outcome, 0);
    g_assert_cmpint(cJSON_GetArraySize(json_get(outcome->json, "submissions")), ==, 3);
    g_assert_cmpstr(text_at(submission_named(outcome, "Zoë Müller"), "id"), ==, "21");
    assert_judged(outcome, "Zoë Müller", "arith/negate", "negate.cl");
    assert_judged(outcome, "Li Na", "other/twice", "deep/er/OTHER/twice.cl");
    g_assert_cmpstr(verdict_of(outcome, "Li Na", "arith/twice"), ==, "missing");
    assert_judged(outcome, "Al B", "arith/square", "square.cl");
    assert_contains(why_unmatched(outcome, NULL, "hw/index.html"), "no student");
}

static void plain_folders(void)
{
    put_bank();
    put_file("c/alice/arith/negate.cl", BROKEN);
    put_file("c/alice/arith/negate-1.cl", "a copy");
    put_file("c/alice/backup/arith/negate.cl", "a copy");
    put_file("c/alice/other/twice.cl", "another exercise");
    put_file("c/alice/.gpuquiz/copies/arith/square.cl", "hidden");
    put_file("c/team_1_2_x/twice.cl", BROKEN);
    put_file("c/carol/answers.json", "{\"quiz/sum\": b}");
    shell("mkdir c/empty");
    for (int round = 0; round < 2; round++) { // the second meets its own reports in the class
        g_autoptr(Outcome) outcome =
            GRADE("--class", "c", "--exercises", "arith,quiz/sum", "--out", "c/grades", "--json");
        assert_status(outcome, 3);
        g_assert_cmpint(cJSON_GetArraySize(json_get(outcome->json, "submissions")), ==, 4);
        assert_judged(outcome, "alice", "arith/negate", "arith/negate.cl");
        assert_contains(why_unmatched(outcome, "alice", "backup/arith/negate.cl"), "gave way");
        assert_contains(why_unmatched(outcome, "alice", "other/twice.cl"),
                        "not in this assignment");
        g_assert_cmpstr(verdict_of(outcome, "alice", "arith/twice"), ==, "missing");
        g_assert_cmpstr(verdict_of(outcome, "alice", "arith/square"), ==, "missing");
        assert_judged(outcome, "team_1_2_x", "arith/twice", "twice.cl");
        assert_contains(why_unmatched(outcome, "carol", "answers.json"), "answers.json:1:14");
        g_assert_cmpstr(text_at(submission_named(outcome, "empty"), "score"), ==, "0");
    }
    g_autoptr(Outcome) misused = GRADE("--class", "c/alice/backup");
    assert_status(misused, 2);
    assert_contains(misused->err, "without --class");
}

static void dot_for_a_first_name(void)
{
    put_bank();
    put_file("d/. Sukarno_21_assignsubmission_file/negate.cl", BROKEN);
    put_file("d/._Li Na_22_assignsubmission_file", "litter");
    put_file("d/Li Na_22_assignsubmission_file/negate.cl", BROKEN);
    shell("cd d; zip -qr ../download.zip .");
    static const char *const classes[] = {"d", "download.zip"};
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        g_autoptr(Outcome) outcome = GRADE("--class", classes[i], "--out", "g", "--json");
        g_assert_cmpint(cJSON_GetArraySize(json_get(outcome->json, "submissions")), ==, 2);
        assert_judged(outcome, ". Sukarno", "arith/negate", "negate.cl");
    }
    g_assert_true(g_file_test("g/feedback/%2E Sukarno_21.txt", G_FILE_TEST_EXISTS));
}

static void class_is_no_submission(void)
{
    put_bank();
    put_file("canvas/doejane_11_900_negate.cl", BROKEN);
    put_file("canvas/roemax_12_901_negate.cl", BROKEN);
    put_file("moodle/Al B_23_assignsubmission_file/negate.cl", BROKEN);
    put_file("moodle/Li Na_22_assignsubmission_file/square.cl", BROKEN);
    shell("zip -qr moodle.zip moodle");
    static const char *const downloads[] = {"canvas", "moodle.zip"};
    for (size_t i = 0; i < G_N_ELEMENTS(downloads); i++) {
        g_autoptr(Outcome) outcome = GRADE(downloads[i]);
        assert_status(outcome, 2);
        assert_contains(outcome->err, "with --class");
    }
    put_file("canvas/negate.cl", BROKEN); // so the other names are a student's own whim
    g_autoptr(Outcome) own = GRADE("canvas");
    assert_status(own, 1);
    assert_lacks(own->out, "--class");
    put_file("plain/alice/arith/negate.cl", BROKEN);
    put_file("plain/bob/arith/negate.cl", BROKEN);
    g_autoptr(Outcome) plain = GRADE("plain");
    assert_contains(plain->out, "--class");
}

static void reports_replace_no_work(void)
{
    put_bank();
    put_file("c/alice/negate.cl", BROKEN);
    put_file("c/alice/answers.json", "{}");
    shell("zip -qr bob.zip c/alice; mkdir before; cp -r c bob.zip bank before");
    static const char *const slips[][2] = {{"--csv", "bob.zip"},
                                           {"--html", "c/alice/negate.cl"},
                                           {"--junit", "bank/exercises/arith/negate.json"},
                                           {"--gradescope", "c/alice/answers.json"},
                                           {"--out", "c/alice/"}};
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_autoptr(Outcome) outcome = GRADE(slips[i][0], slips[i][1], "c/alice");
        assert_status(outcome, 2);
        assert_contains(outcome->err, slips[i][0]);
    }
    g_autoptr(Outcome) exported = GPUQUIZ("export", "--bank", "bank", "-o", "c/alice/negate.cl");
    assert_status(exported, 2);
    shell("for each in c bob.zip bank; do diff -r $each before/$each || exit; done");
}

static void class_of_one(void)
{
    put_bank();
    put_file("c/alice/work/arith/negate.cl", BROKEN);
    shell("zip -qr c.zip c");
    g_autoptr(Outcome) folder = GRADE("--class", "c", "--json"),
                       zip = GRADE("--class", "c.zip", "--json");
    assert_judged(folder, "alice", "arith/negate", "work/arith/negate.cl");
    assert_judged(zip, "alice", "arith/negate", "work/arith/negate.cl");
}

static void nothing_reaches_outside(void)
{
    put_bank();
    put_file("c/inside/real.txt", BROKEN);
    PUT_ARCHIVE("c/climber.zip", "../inside/arith/negate.cl", NEGATE);
    PUT_ARCHIVE("c/windows.zip", "arith\\negate.cl", BROKEN);
    shell("mkdir c/linker c/piper; ln -s real.txt c/inside/square.cl; mkfifo c/piper/negate.cl;"
          "ln -s ../../bank/answers/arith/negate.cl c/linker; ln -s ../../bank/answers/arith "
          "c/linker;"
          "ln -s inside c/twin; cd c/linker; zip -qy ../zipped.zip negate.cl");
    g_autoptr(Outcome) outcome = GRADE("--class", "c", "--json");
    assert_status(outcome, 3);
    assert_judged(outcome, "inside", "arith/square", "square.cl");
    assert_judged(outcome, "windows", "arith/negate", "windows.zip/arith/negate.cl");
    assert_contains(why_unmatched(outcome, "linker", "negate.cl"), "link");
    assert_contains(why_unmatched(outcome, "linker", "arith"), "link");
    assert_contains(why_unmatched(outcome, "zipped", "zipped.zip/negate.cl"), "link");
    assert_contains(why_unmatched(outcome, "piper", "negate.cl"), "not a plain file");
    assert_contains(why_unmatched(outcome, "climber", "climber.zip/../inside/arith/negate.cl"),
                    "leads out");
    assert_contains(text_at(result_of(outcome, "twin", "arith/square"), "held"), "link");
    assert_lacks(outcome->out, "\"pass\"");
}

static void sizes_are_capped(void)
{
    put_bank();
    put_file("c/cut/work.zip", "PK\3\4 and no more");
    put_file("c/rar/work.rar", "Rar!");
    put_file("negate.cl", BROKEN);
    shell("mkdir c/huge; truncate -s 65M c/huge/work.zip; truncate -s 1G c/huge/square.cl;"
          "zip -q 1.zip negate.cl; zip -q 2.zip 1.zip; zip -q c/three.zip 2.zip;"
          "zip -qj c/four.zip c/three.zip; zip -qP secret c/locked.zip negate.cl;"
          "truncate -s 300M big; tar cf - negate.cl big | head -c 20000 | gzip >c/bomb.tar.gz");
    g_autoptr(Outcome) outcome = GRADE("--class", "c", "--json");
    assert_status(outcome, 3);
    assert_contains(why_unmatched(outcome, "cut", "work.zip"), "cannot be read");
    assert_contains(why_unmatched(outcome, "locked", "locked.zip/negate.cl"), "cannot be read");
    assert_contains(why_unmatched(outcome, "rar", "work.rar"), "cannot be read");
    assert_contains(why_unmatched(outcome, "huge", "work.zip"), "no file in it");
    assert_contains(text_at(result_of(outcome, "huge", "arith/square"), "held"), "1 MiB");
    assert_judged(outcome, "three", "arith/negate", "three.zip/2.zip/1.zip/negate.cl");
    assert_contains(why_unmatched(outcome, "four", "four.zip/three.zip/2.zip/1.zip"),
                    "more than 3");
    assert_contains(why_unmatched(outcome, "bomb", "bomb.tar.gz"), "256 MiB");
    assert_contains(text_at(result_of(outcome, "bomb", "arith/negate"), "held"), "256 MiB");

    shell("cd c; zip -qr ../whole.zip rar cut; head -c 200 ../whole.zip >../half.zip");
    g_autoptr(Outcome) half = GRADE("--class", "half.zip");
    assert_status(half, 2);
    assert_contains(half->err, "half.zip is no folder, nor a whole archive");
}

static void variants_follow_the_student(void)
{
    put_bank();
    put_json("c/ann/student.json", "{'format': 1, 'id': 'ann'}");
    g_autoptr(Outcome) key =
        GPUQUIZ("explain", "quiz/own", "--bank", "bank", "--work", "c/ann", "--json");
    g_autofree char *answers = g_strdup_printf("{'quiz/own': '%s'}", text_at(key->json, "answer"));
    put_json("c/ann/answers.json", answers);
    shell("cp -r c/ann c/bob; cp -r c/ann c/cat; cp -r c/ann c/dan; rm c/dan/student.json");
    put_json("c/bob/student.json", "{'format': 1, 'id': 'bob'}");
    g_autoptr(Outcome) outcome = GRADE("--class", "c", "--json");
    g_assert_cmpstr(verdict_of(outcome, "ann", "quiz/own"), ==, "pass");
    g_assert_cmpstr(verdict_of(outcome, "bob", "quiz/own"), ==, "wrong-answer");
    assert_contains(text_at(submission_named(outcome, "cat"), "notes.0"),
                    "same student.json as ann");
    assert_contains(text_at(submission_named(outcome, "ann"), "notes.0"),
                    "same student.json as cat");
    assert_contains(text_at(submission_named(outcome, "dan"), "notes.0"), "no student.json");
    put_file("late/eve/answers.json", "{oops");
    put_json("late/fay/answers.json", "{'quiz/own': 1}");
    g_autoptr(Outcome) sheet = GRADE("--class", "late", "--csv", "book.csv");
    assert_status(sheet, 3);
    shell("grep -q '^eve,.*Held: answers.json:1:2' book.csv");
    shell("grep -q '^fay,.*no student.json' book.csv");
}

static void student_cannot_choose_the_bank(void)
{
    put_bank();
    put_json("work/student.json", "{'format': 1, 'id': 'x', 'bank': '../bank'}");
    shell("cp -r bank rigged");
    for (const char *const *folder = (const char *const[]){"work", "rigged", NULL}; *folder;
         folder++) {
        const char *const argv[] = {"env",          "-C",           *folder,
                                    gpuquiz_path(), "grade",        ".",
                                    "--exercises",  "arith/negate", NULL};
        g_autoptr(Outcome) outcome = run_program(argv, NULL);
        assert_status(outcome, 2);
        assert_contains(outcome->err, "no exercise \"arith/negate\"");
    }
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/intake/canvas-download", canvas_download);
    harness_add("/intake/moodle-download", moodle_download);
    harness_add("/intake/plain-folders", plain_folders);
    harness_add("/intake/dot-for-a-first-name", dot_for_a_first_name);
    harness_add("/intake/class-is-no-submission", class_is_no_submission);
    harness_add("/intake/reports-replace-no-work", reports_replace_no_work);
    harness_add("/intake/class-of-one", class_of_one);
    harness_add("/intake/nothing-reaches-outside", nothing_reaches_outside);
    harness_add("/intake/sizes-are-capped", sizes_are_capped);
    harness_add("/intake/variants-follow-the-student", variants_follow_the_student);
    harness_add("/intake/student-cannot-choose-the-bank", student_cannot_choose_the_bank);
    return harness_run();
}
