// Outputs that are judged as a whole, by a checker beside the reference's, or drawn as pictures.
#include "core/fixture.h"

#include <png.h>

#define FILLS(value) "kernel void k(global float *out) { int i = get_global_id(0); " value "; }"

// A hundred cells that should each hold 10.
static void put_tens(const char *role, const char *more)
{
    g_autofree char *fields =
        g_strdup_printf("'buffers': {'out': {'type': 'float', 'count': 100, %s}}, 'launches': "
                        "[{'kernel': 'k', 'global': [100], 'args': ['out']}]%s",
                        role, more);
    put_exercise(fields, FILLS("out[i] = 10"));
}

static void test_outliers(void)
{
    put_tens("'output': true, 'tolerance': {'abs': 0.5, 'outliers': 0.29}", "");
    assert_judged(FILLS("out[i] = i < 29 ? NAN : 10.25f"), "pass");
    g_autoptr(Outcome) outcome = check_source(FILLS("out[i] = i < 30 ? 0 : 10"), NULL);
    assert_verdict(outcome, "wrong-output");
    assert_contains(outcome->out, "30 of 100 values are off, and at most 29 may be");
    assert_judged(FILLS("if (i) out[i] = 10"), "wrong-output");
}

static void test_mean_errors(void)
{
    put_tens("'output': true, 'tolerance': {'mean_abs': 0.5}", "");
    assert_judged(FILLS("out[i] = i ? 10 : 60"), "pass");
    assert_judged(FILLS("out[i] = i ? 10 : NAN"), "wrong-output");
    // Errors do not cancel.
    g_autoptr(Outcome) outcome = check_source(FILLS("out[i] = i % 2 ? 9 : 11"), NULL);
    assert_contains(outcome->out, "The mean error is 1, and at most 0.5 is allowed");
    put_tens("'output': true, 'tolerance': {'mean_rel': 0.05, 'abs': 2}", "");
    assert_judged(FILLS("out[i] = i < 20 ? 12 : 10"), "pass");
    assert_judged(FILLS("out[i] = i < 30 ? 12 : 10"), "wrong-output");
    assert_judged(FILLS("out[i] = i ? 10 : 13"), "wrong-output");
}

static void test_checker_sees_the_reference(void)
{
    put_tens("'checked': true",
             ", 'checker': {'message': 'Too small.', 'launches': [{'kernel': 'c', 'global': [1], "
             "'args': ['out', {'reference': 'out'}, 'wrong']}]}");
    put_file("bank/kernels/t/x.cl", FILLS(""));
    put_file("bank/kernels/t/x.support.cl", "kernel void c(global float *got, global float *best, "
                                            "global int *wrong) { *wrong = got[7] < best[7]; }");
    g_autoptr(Outcome) published = GPUQUIZ("publish", "copy", "--bank", "bank");
    assert_status(published, 0);
    put_file("more.cl", FILLS("out[i] = 11"));
    put_file("less.cl", FILLS("out[i] = 9"));
    for (const char *const *bank = (const char *const[]){"bank", "copy", NULL}; *bank; bank++) {
        g_autoptr(Outcome) more = GPUQUIZ("check", "t/x", "--bank", *bank, "--file", "more.cl");
        g_autoptr(Outcome) less = GPUQUIZ("check", "t/x", "--bank", *bank, "--file", "less.cl");
        assert_status(more, 0);
        assert_contains(less->out, "Too small.");
    }
}

static void test_submission_cannot_be_given_the_reference(void)
{
    put_exercise(
        DOUBLING_BUFFERS
        ", 'launches': [{'kernel': 'k', 'global': [1], 'args': [{'reference': 'out'}, 'out']}]",
        DOUBLES);
    g_autoptr(Outcome) outcome = check_source(DOUBLES, NULL);
    assert_status(outcome, 2);
    assert_contains(outcome->err, "only a checker");
}

#define PAINTS(body)                                                                               \
    "kernel void k(global uchar4 *out, int w) { int i = get_global_id(0); uchar4 p = (uchar4)(i "  \
    "% w, i / w, 9, 255);" body " out[i] = p; }"

static guint32 colour_at(const Outcome *outcome, const char *panel, size_t pixel)
{
    guint8 pixels[40 * 40 * 3];
    png_image png = {.version = PNG_IMAGE_VERSION};
    g_assert_true(png_image_begin_read_from_file(
        &png, text_at(json_at(outcome->json, "results.0.pictures.0"), panel)));
    g_assert_true(png.width == 40 && png.height == 40 && png.format == PNG_FORMAT_RGB);
    g_assert_true(png_image_finish_read(&png, NULL, pixels, 0, NULL));
    return (guint32)pixels[3 * pixel] << 16 | (guint32)pixels[3 * pixel + 1] << 8 |
           pixels[3 * pixel + 2];
}

static void put_painting(void)
{
    put_exercise("'params': {'w': 40}, 'buffers': {'out': {'type': 'uchar4', 'count': 'w * w', "
                 "'width': 'w', 'picture': true, 'output': true}},"
                 "'launches': [{'kernel': 'k', 'global': ['w * w'], 'args': ['out', {'int': "
                 "'w'}]}], 'cases': [{'params': {'w': 4}}, {}]",
                 PAINTS(""));
    put_json("bank/answers/t/x.json", "{'cases': [{'params': {'w': 50}}]}");
}

static void test_pictures_are_saved(void)
{
    put_painting();
    g_autoptr(Outcome) wrong =
        check_source(PAINTS("if (i == 1) p.z = 200; if (i == 2) return;"), NULL);
    g_assert_cmphex(colour_at(wrong, "yours", 1), ==, 0x0100C8);
    g_assert_cmphex(colour_at(wrong, "expected", 41), ==, 0x010109);
    g_assert_cmphex(colour_at(wrong, "difference", 0), ==, 0);
    g_assert_cmphex(colour_at(wrong, "difference", 1) >> 16, ==, 0xFF);
    g_assert_cmphex(colour_at(wrong, "difference", 2), ==, 0x0050FF);
    g_autoptr(Outcome) run =
        GPUQUIZ("run", "t/x", "--bank", "bank", "--file", "bank/answers/t/x.cl", "--json");
    g_assert_cmphex(colour_at(run, "yours", 41), ==, 0x010109);
}

static void test_hidden_case_is_never_drawn(void)
{
    put_painting();
    g_autoptr(Outcome) outcome = check_source(PAINTS("p.z += w == 50;"), NULL);
    assert_verdict(outcome, "wrong-output");
    assert_lacks(outcome->out, "pictures");
    put_file("class/ann/t/x.cl", PAINTS("p.z += w == 50;"));
    put_file("class/bob/t/x.cl", PAINTS("p.z++;"));
    g_autoptr(Outcome) graded =
        GPUQUIZ("grade", "--class", "class", "--bank", "bank", "--out", "out");
    assert_status(graded, 0);
    g_autofree char *page = get_file("out/class.html");
    g_auto(GStrv) parts = g_strsplit(page, "data:image/png;base64,iVBOR", -1);
    g_assert_cmpuint(g_strv_length(parts), ==, 1 + 3);
    assert_contains(page, "40 &times; 40");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/outliers", test_outliers);
    harness_add("/mean-errors", test_mean_errors);
    harness_add("/checker", test_checker_sees_the_reference);
    harness_add("/reference-argument", test_submission_cannot_be_given_the_reference);
    harness_add("/pictures", test_pictures_are_saved);
    harness_add("/hidden-pictures", test_hidden_case_is_never_drawn);
    return harness_run();
}
