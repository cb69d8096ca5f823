// Which file is graded for an exercise, and what is held when that cannot be told.
#include "grade/archives.h"
#include "grade/course.h"

#define STARTER kernel("out[i] = in[i] * 2; // mind the end")
#define GRADE_CLASS(...)                                                                           \
    GRADE("--class", "c", "--outputs-only", "--json", "--exercises", __VA_ARGS__)

static void assert_passes(const Outcome *outcome, const char *name, const char *id)
{
    g_assert_cmpstr(json_get_text(result_of(outcome, name, id), "held"), ==, NULL);
    g_assert_cmpstr(verdict_of(outcome, name, id), ==, "pass");
}

static void assert_held(const Outcome *outcome, const char *name, const char *id, const char *cause)
{
    assert_contains(json_get_text(result_of(outcome, name, id), "held"), cause);
    assert_status(outcome, 3);
}

static void starter_never_wins(void)
{
    put_bank();
    put_file("c/ann/bank/work/arith/negate.cl", NEGATE);
    put_file("c/ann/bank/results/arith/square.bin", "expected outputs");
    put_file("c/bob/arith/negate.cl", STARTER);
    put_file("c/bob/negate - Copy.cl", NEGATE);
    shell("cp -r bank/exercises bank/kernels c/ann/bank; sed -i 's/$/\r/' c/bob/arith/negate.cl");
    g_autoptr(Outcome) outcome = GRADE_CLASS("arith,quiz/sum");
    assert_status(outcome, 0);
    assert_passes(outcome, "ann", "arith/negate");
    assert_passes(outcome, "bob", "arith/negate");
    assert_contains(why_unmatched(outcome, "bob", "arith/negate.cl"), "unchanged starter");
}

static void every_archive_format(void)
{
    put_bank();
    PUT_ARCHIVE("c/ann.tar.xz", "negate.cl", NEGATE);
    PUT_ARCHIVE("c/bob.7z", "work/negate.cl", NEGATE);
    g_autoptr(GPtrArray) members = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (int i = 0; i <= 20001; i++) {
        g_ptr_array_add(members,
                        i <= 20000 ? g_strdup_printf(".venv/%d.py", i) : g_strdup("negate.cl"));
        g_ptr_array_add(members, g_strdup(i <= 20000 ? "" : NEGATE));
    }
    put_archive("c/cy.tar.gz", (const char *const *)members->pdata);
    for (guint i = 0; i + 2 < members->len; i += 2)
        *(char *)members->pdata[i] = 'x';
    put_archive("c/dan.tar.gz", (const char *const *)members->pdata);
    PUT_ARCHIVE("whole.zip", "negate.cl", NEGATE);
    shell("head -c 150 whole.zip >c/eve.zip; zip -q0 outer.zip whole.zip; head -c -30 outer.zip "
          ">c/fay.zip");
    g_autoptr(Outcome) outcome = GRADE_CLASS("arith/negate");
    assert_passes(outcome, "ann", "arith/negate");
    assert_passes(outcome, "bob", "arith/negate");
    assert_passes(outcome, "cy", "arith/negate");
    assert_held(outcome, "dan", "arith/negate", "20,000 files");
    assert_held(outcome, "eve", "arith/negate", "cut off");
    assert_held(outcome, "fay", "arith/negate", "cut off");
}

static void odd_names(void)
{
    put_bank();
    shell("sed -i s/map/square/ bank/*/arith/square.*");
    put_file("c/flo/flo_Negate2.cl", NEGATE);
    put_file("c/gus/homework.cl", kernel("if (i < n) out[i] = in[i] % 100 * (in[i] % 100);"));
    shell("sed -i s/map/square/ c/gus/homework.cl");
    put_file("c/hal/homework.cl", NEGATE);
    put_file("c/ida/negate_a.cl", NEGATE);
    put_file("c/ida/negate_b.cl", TWICE);
    put_file("c/jo/negate.c", NEGATE);
    put_file("c/kim/essay.docx", "PK");
    put_file("c/lee/negate.cl", NEGATE);
    put_file("c/lee/README.md", "I had no time for square.");
    g_autoptr(Outcome) outcome = GRADE_CLASS("arith");
    assert_passes(outcome, "flo", "arith/negate");
    assert_passes(outcome, "gus", "arith/square");
    assert_held(outcome, "hal", "arith/twice", "homework.cl fits arith/negate and arith/twice");
    g_assert_null(json_get(result_of(outcome, "hal", "arith/square"), "held"));
    assert_held(outcome, "ida", "arith/negate", "negate_a.cl and negate_b.cl differ");
    assert_held(outcome, "jo", "arith/negate", "negate.c may hold work");
    assert_held(outcome, "kim", "arith/square", "essay.docx was handed in");
    g_assert_true(cJSON_IsTrue(json_get(submission_named(outcome, "lee"), "complete")));

    put_file("mailed.cl", NEGATE);
    g_autoptr(Outcome) settled = GRADE_CLASS(
        "arith", "--use", "hal:negate=homework.cl", "--use", "ida:negate=c/ida/negate_a.cl",
        "--use", "jo:negate=negate.c", "--use", "kim:arith/negate=mailed.cl");
    for (const char *const *name = (const char *const[]){"hal", "ida", "jo", "kim", NULL}; *name;
         name++)
        assert_passes(settled, *name, "arith/negate");
    g_assert_true(cJSON_IsTrue(json_get(submission_named(settled, "hal"), "complete")));
    static const char *const slips[][2] = {{"hall:negate=homework.cl", "no student \"hall\""},
                                           {"hal:negate=nowhere.cl", "has that file"},
                                           {"hal", "STUDENT:EXERCISE=FILE"}};
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_autoptr(Outcome) refused = GRADE_CLASS("arith", "--use", slips[i][0]);
        assert_status(refused, 2);
        assert_contains(refused->err, slips[i][1]);
    }
}

static void choices_are_remembered(void)
{
    put_bank();
    put_file("c/ann/negate_a.cl", NEGATE);
    put_file("c/ann/negate_b.cl", TWICE);
    put_file("c/model.cl", NEGATE);
    put_file("late/bob/negate.cl", NEGATE);
    g_autoptr(Outcome) first = GRADE_CLASS("arith/negate", "--out", "g", "--ignore", "model.cl");
    assert_held(first, "ann", "arith/negate", "differ");
    g_autoptr(Outcome) second =
        GRADE_CLASS("arith/negate", "--out", "g", "--use", "ann:negate=negate_a.cl");
    assert_status(second, 0);
    g_autoptr(Outcome) late = GRADE("--class", "late", "--out", "g");
    assert_status(late, 0);
    g_autoptr(Outcome) again = GRADE_CLASS("arith/negate", "--out", "g");
    assert_status(again, 0);
    assert_passes(again, "ann", "arith/negate");
    g_autoptr(Outcome) changed =
        GRADE_CLASS("arith/negate", "--out", "g", "--use", "ann:negate=negate_b.cl");
    g_assert_cmpstr(verdict_of(changed, "ann", "arith/negate"), ==, "wrong-output");
}

static void put_encoded(const char *path, const char *text, const char *encoding)
{
    gsize size = 0;
    g_autofree char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);
    put_file(path, "");
    g_assert_true(bytes && g_file_set_contents(path, bytes, (gssize)size, NULL));
}

static void any_encoding(void)
{
    put_bank();
    // Each would be joined to the guard below it, or fail to build, if it were misread.
    static const char *const texts[][2] = {
        {"// 性能", "CP932"},         {"// 予", "CP932"},
        {"\u3000// 図表 ~", "CP932"}, {"// 許", "BIG5"},
        {"\u00A0", "CP1252"},         {"\u00A0 \u00A0// it’s", "CP1252"},
        {"\u00A0// größe", "CP1252"}, {"// 性能", "UTF-16"}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *path = g_strdup_printf("c/s%zu/negate.cl", i);
        g_autofree char *body =
            g_strconcat(texts[i][0], "\r\n if (i < n) out[i] = \\\r\n ~in[i] + 1;", NULL);
        put_encoded(path, kernel(body), texts[i][1]);
    }
    put_encoded("c/ann/answers.json", "{\"quiz/sum\": \"b\"}", "UTF-16");
    put_encoded("c/ann/negate.cl", NEGATE, "UTF-16LE");
    g_autoptr(Outcome) outcome = GRADE_CLASS("arith/negate,quiz/sum");
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *name = g_strdup_printf("s%zu", i);
        assert_passes(outcome, name, "arith/negate");
    }
    assert_passes(outcome, "ann", "quiz/sum");
    assert_held(outcome, "ann", "arith/negate", "UTF-16 without a byte-order mark");
}

static void unread_work_is_no_zero(void)
{
    put_bank();
    shell("sed -i s/map/square/ bank/*/arith/square.*");
    put_file("c/ann/negate.cl", TWICE);
    put_file("c/ann/negate_final.cl", NEGATE);
    put_file("c/bob/negate.cl", NEGATE);
    put_file("c/bob/negate_final.cl", TWICE);
    put_file("c/cy/negate.cl", TWICE);
    put_file("c/cy/old/negate.cl", NEGATE);
    put_file("c/di/arith/negate.cl", kernel("/* Di */ out[i] = in[i] * 2; // \"mine\""));
    put_file("c/di/mine/negate.cl", NEGATE);
    put_file("c/ed/negate.cl", STARTER);
    put_file("c/ed/homework.docx", "PK");
    put_file("c/flo/negate.cl", "version https://git-lfs.github.com/spec/v1\n");
    put_file("c/gus/negate.cl", "\n<!DOCTYPE html>");
    put_file("c/hal/.negate.cl.icloud", "bplist");
    put_file("c/ida/.negate.cl", NEGATE);
    put_file("c/jo/negate.cl", NEGATE);
    put_json("c/jo/quiz.json", "{'quiz/sum': 'b'}");
    shell("cat bank/answers/arith/square.cl >>c/jo/negate.cl; echo PK >c/kim.zip.part");
    put_encoded("c/lee/negate.cl", kernel("\u00A0if (i < n) out[i] = -in[i];"), "CP437");
    put_encoded("c/mo/negate.cl", kernel("no code // größe"), "CP1252");
    g_autoptr(Outcome) outcome = GRADE_CLASS("arith/negate,arith/square,quiz/sum");
    assert_held(outcome, "ann", "arith/negate", "negate_final.cl may be the one");
    assert_passes(outcome, "bob", "arith/negate");
    g_assert_cmpstr(verdict_of(outcome, "cy", "arith/negate"), ==, "wrong-output");
    assert_passes(outcome, "di", "arith/negate");
    assert_held(outcome, "ed", "arith/negate", "homework.docx was handed in");
    assert_held(outcome, "flo", "arith/negate", "Git LFS");
    assert_held(outcome, "gus", "arith/negate", "web page");
    assert_held(outcome, "hal", "arith/negate", ".icloud");
    assert_passes(outcome, "ida", "arith/negate");
    assert_held(outcome, "jo", "arith/square", "negate.cl has this exercise's kernel too");
    assert_held(outcome, "jo", "quiz/sum", "quiz.json may hold answers");
    assert_held(outcome, "kim.zip.part", "arith/negate", "belongs to no student");
    assert_held(outcome, "lee", "arith/negate", "not UTF-8");
    g_assert_cmpstr(verdict_of(outcome, "mo", "arith/negate"), ==, "build-error");
    g_autoptr(Outcome) settled = GRADE_CLASS("arith/negate", "--use", "ann:negate=negate.cl");
    g_assert_cmpstr(verdict_of(settled, "ann", "arith/negate"), ==, "wrong-output");
}

static void unreadable_answers(void)
{
    put_bank();
    put_json("c/ann/answers.json", "{'quiz/sum': 'b',}");
    put_json("c/bob/answers.json", "{'quiz/summ': 'b'}");
    put_json("c/cy/answers.json", "{'quiz/sum': 'b', 'quiz/own': 1}");
    put_json("c/cy/student.json", "{'format': 1");
    put_json("c/dan/answers.txt", "sum: b");
    g_autoptr(Outcome) outcome = GRADE_CLASS("quiz");
    assert_held(outcome, "ann", "quiz/sum", "answers.json:1:");
    assert_held(outcome, "bob", "quiz/sum", "\"quiz/summ\" fits no exercise");
    assert_passes(outcome, "cy", "quiz/sum");
    assert_held(outcome, "cy", "quiz/own", "student.json:1:");
    assert_held(outcome, "dan", "quiz/own", "answers.txt may hold answers");
    put_json("fixed.json", "{'quiz/sum': 'b'}");
    g_autoptr(Outcome) settled = GRADE_CLASS("quiz", "--use", "ann:answers.json=fixed.json");
    assert_passes(settled, "ann", "quiz/sum");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/files/starter-never-wins", starter_never_wins);
    harness_add("/files/every-archive-format", every_archive_format);
    harness_add("/files/odd-names", odd_names);
    harness_add("/files/choices-are-remembered", choices_are_remembered);
    harness_add("/files/any-encoding", any_encoding);
    harness_add("/files/unread-work-is-no-zero", unread_work_is_no_zero);
    harness_add("/files/unreadable-answers", unreadable_answers);
    return harness_run();
}
