// Buffers that start from files and from sparse matrices.
#include "bank/case.h"
#include "base/files.h"
#include "core/fixture.h"

#include <glib/gstdio.h>
#include <png.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <jpeglib.h>

#define IDLE "kernel void k(global int *out) { out[0] = 1; }"
#define OUT                                                                                        \
    "'out': {'type': 'int', 'expect': [1]}}, 'launches': [{'kernel': 'k', 'global': [1], 'args': " \
    "['out']}]"

static void put_bytes(const char *path, const void *data, size_t size)
{
    g_assert_true(file_write(path, data, (gssize)size, NULL));
}

// The buffer's values as text, or the fault.
static char *start_of(const char *buffer)
{
    g_autofree char *fields = g_strdup_printf(
        "'structs': {'P': {'id': 'uchar', 'x': 'float'}}, 'buffers': {'in': {%s}, " OUT, buffer);
    put_exercise(fields, IDLE);
    g_autoptr(GError) error = NULL;
    g_autoptr(Bank) bank = bank_open("bank", NULL);
    g_autoptr(Exercise) exercise = exercise_load(bank, "t/x", &error);
    if (!exercise)
        return g_strdup(error->message);
    g_autoptr(GPtrArray) cases = exercise_cases(exercise, &(CaseOptions){1}, NULL),
                         starts = case_starts(cases->pdata[0]);
    g_autofree char *values =
        values_format(starts->pdata[0], case_buffer(cases->pdata[0], 0)->shape.type, SHOW_DEC, 100);
    return g_strdup_printf("= %s;", values);
}

static void expect_start(const char *buffer, const char *wanted)
{
    g_autofree char *start = start_of(buffer);
    assert_contains(start, wanted);
}

static void test_tables(void)
{
    static const char *const rows[][3] = {
        {"1.5,2\n3,-4e1\n", "'float'", "= 1.5 2 3 -40;"},
        {"\xEF\xBB\xBFSurvey 7\r\n\r\na;b;\r\n1,5;2;\r\n;;\r\n3;4;\r\n", "'float', 'count': 4",
         "= 1.5 2 3 4;"},
        {"1,2\n,\n3,4\n", "'int'", "line 2 has only empty cells"},
        {"1,2\n\n3,4\n,\n", "'int'", "= 1 2 3 4;"},
        {"1 234\n12 500\n", "'float'", "between thousands"},
        {"1 234\n12 50\n", "'int'", "= 1 234 12 50;"},
        {"1,5\n3\n", "'float'", "decimal commas"},
        {"# x y\n  1   2\n 30  40", "'int2'", "= (1, 2) (30, 40);"},
        {"\"0,5\",1\n2,3\n", "'float'", "= 0.5 1 2 3;"},
        {"name,y,x\n\"a, b\",1,2\nc,3,4\n", "'int', 'columns': ['x', 'y']", "= 2 1 4 3;"},
        {"x,id\nm,none of them\n0.5,7\n", "'P'", "= {id = 7, x = 0.5};"},
        {"1,2\n3\n", "'int'", "data.csv: line 2, column 2: a number is missing"},
        {"1,2\n3,4,5\n", "'int'", "line 2 has 3 cells"},
        {"1O\n2\n", "'int'", "line 1, column 1"},
        {"1\n#N/A\n", "'int'", "line 2, column 1"},
        {"v\n1\n\n2\n", "'int'", "line 3 is empty"},
        {"v\n1\n2\n\n", "'int'", "= 1 2;"},
        {"v\nabout 1\n2\n", "'int'", "may be a heading or a number"},
        {"a,b\n1,\n2,\n", "'int'", "line 2, column 2"},
        {"300\n", "'uchar'", "outside the range of uchar"},
        {"1,5\n2,25\n", "'float'", "may be two columns"},
        {"1.000;2\n", "'int'", "thousands or decimals"},
        {",a\n0,5\n1,6\n", "'int'", "only number the rows"},
        {"0,1\n0.5,0.25\n", "'float'", "only number the columns"},
        {"1,2,3\n4,5,6\n", "'int', 'width': 2", "in 2 rows of 3"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        put_file("bank/data.csv", rows[i][0]);
        g_autofree char *buffer = g_strdup_printf("'file': 'data.csv', 'type': %s", rows[i][1]);
        expect_start(buffer, rows[i][2]);
    }
}

static void put_npy(const char *type, const char *order, const char *shape, const void *data,
                    size_t size)
{
    g_autoptr(GString) file = g_string_new_len("\x93NUMPY\1\0\x76\0", 10);
    g_autofree char *header =
        g_strdup_printf("{'descr': %s, 'fortran_order': %s, 'shape': (%s), }", type, order, shape);
    g_string_append_printf(file, "%-117s\n", header);
    g_string_append_len(file, data, (gssize)size);
    put_bytes("bank/a.npy", file->str, file->len);
}

static void test_numpy_and_raw(void)
{
    put_npy("'>i2'", "True", "2, 3", "\0\1\0\4\0\2\0\5\0\3\xFF\xFF", 12);
    expect_start("'type': 'int', 'file': 'a.npy'", "= 1 2 3 4 5 -1;");
    expect_start("'type': 'float3', 'file': 'a.npy'", "= (1, 2, 3) (4, 5, -1);");
    expect_start("'type': 'uint', 'file': 'a.npy'", "a.npy: at index 5: -1 is outside");
    put_npy("'<f8'", "False", "2,", (const double[]){0.1, 2}, 16);
    expect_start("'type': 'float', 'file': 'a.npy'", "= 0.1 2;");
    expect_start("'type': 'int', 'file': 'a.npy'", "not a whole number");
    put_npy("'<f8'", "False", "3,", (const double[]){0.1, 2}, 16);
    expect_start("'type': 'float', 'file': 'a.npy'", "damaged");
    put_npy("'|O'", "False", "1,", "x", 1);
    expect_start("'type': 'float', 'file': 'a.npy'", "objects");
    put_npy("[('x', '>i2', (1,)), ('', '|V1'), ('id', '|u1')]", "False", "2,", "\0\1?\7\0\2?\10",
            8);
    expect_start("'type': 'P', 'file': 'a.npy'", "= {id = 7, x = 1} {id = 8, x = 2};");
    expect_start("'type': 'int', 'file': 'a.npy'", "must be a struct");
    put_npy("[('x', '|u1'), ('x', '|u1')]", "False", "1,", "ab", 2);
    expect_start("'type': 'P', 'file': 'a.npy'", "its field \"x\"");
    put_npy("[('x', '|u1'), ('name', '|S1'), ('id', '|u1')]", "False", "1,", "abc", 3);
    expect_start("'type': 'P', 'file': 'a.npy'", "just the fields of P");
    put_bytes("bank/a.bin", "\1\0\2\0\3\1", 6);
    expect_start("'type': 'short', 'file': 'a.bin'", "= 1 2 259;");
    expect_start("'type': 'short3', 'count': 1, 'file': 'a.bin'", "= (1, 2, 259);");
    expect_start("'type': 'int', 'file': 'a.bin'", "a.bin: has 6 bytes");
}

static void cut_short(const char *path, off_t by)
{
    GStatBuf status;
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    g_assert_cmpint(truncate(path, status.st_size - by), ==, 0);
}

static void put_png(guint32 format, const char *pixels)
{
    png_image png = {.version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = format};
    g_mkdir("bank", 0700);
    g_assert_true(png_image_write_to_file(&png, "bank/p.png", 0, pixels, 0, NULL));
}

static void test_png(void)
{
    put_png(PNG_FORMAT_GRAY, "\x33\xFF");
    expect_start("'type': 'float', 'file': 'p.png'", "= 0.2 1;");
    expect_start("'type': 'uchar4', 'file': 'p.png'", "= (51, 51, 51, 255) (255, 255, 255, 255);");
    put_png(PNG_FORMAT_RGB, "\1\2\3\4\5\6");
    expect_start("'type': 'uchar', 'channels': 3, 'file': 'p.png'", "= 1 2 3 4 5 6;");
    expect_start("'type': 'uchar', 'file': 'p.png'", "p.png: is in colour");
    expect_start("'type': 'uchar4', 'image': [1, 2], 'file': 'p.png'", "in 1 rows of 2");
    put_png(PNG_FORMAT_RGBA, "\1\2\3\4\5\6\7\10");
    expect_start("'type': 'uchar3', 'file': 'p.png'", "transparent");
    cut_short("bank/p.png", 20);
    expect_start("'type': 'uchar4', 'file': 'p.png'", "p.png: is a damaged PNG");
}

// Grey, and of 3 x 2 pixels. `orientation` is Exif's.
static void put_jpeg(guint8 orientation)
{
    struct jpeg_error_mgr faults;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&faults)};
    unsigned char *data = NULL, rows[2][3] = {{10, 20, 30}, {40, 50, 60}};
    JOCTET exif[] = "Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0?\0\0\0\0\0";
    *(JOCTET *)memchr(exif, '?', sizeof exif) = orientation;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &data, &size);
    jpeg.image_width = 3;
    jpeg.image_height = 2;
    jpeg.input_components = 1;
    jpeg.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif, sizeof exif);
    jpeg_write_scanlines(&jpeg, (JSAMPROW[]){rows[0], rows[1]}, 2);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    put_bytes("bank/p.JPG", data, size);
    free(data);
}

static void test_jpeg(void)
{
    static const char *const shown[] = {"= 10 20 30 40 50 60;", "= 30 20 10 60 50 40;",
                                        "= 60 50 40 30 20 10;", "= 40 50 60 10 20 30;",
                                        "= 10 40 20 50 30 60;", "= 40 10 50 20 60 30;",
                                        "= 60 30 50 20 40 10;", "= 30 60 20 50 10 40;"};
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++) {
        put_jpeg((guint8)(i + 1));
        expect_start(i < 4 ? "'type': 'uchar', 'file': 'p.JPG', 'width': 3"
                           : "'type': 'uchar', 'file': 'p.JPG', 'width': 2",
                     shown[i]);
    }
    expect_start("'type': 'short3', 'file': 'p.JPG'", "= (30, 30, 30) (60, 60, 60) (20, 20, 20)");
    cut_short("bank/p.JPG", 3);
    expect_start("'type': 'uchar', 'file': 'p.JPG'", "p.JPG: is a damaged JPEG");
}

static void test_paths(void)
{
    put_file("outside.csv", "1\n");
    put_file("bank/answers/key.csv", "1\n");
    put_file("bank/huge.bin", "1");
    put_file("bank/lfs.bin", "version https://git-lfs.github.com/spec/v1\n");
    g_assert_cmpint(symlink("../outside.csv", "bank/link.csv") | symlink("..", "bank/up") |
                        symlink("answers/key.csv", "bank/key.csv") | mkfifo("bank/pipe.csv", 0600) |
                        truncate("bank/huge.bin", BUFFER_BYTES_LIMIT + 1),
                    ==, 0);
    static const char *const rows[][2] = {{"../outside.csv", "may lead outside"},
                                          {"/outside.csv", "may lead outside"},
                                          {"link.csv", "a link leads outside"},
                                          {"up/outside.csv", "a link leads outside"},
                                          {"key.csv", "students get this file"},
                                          {"pipe.csv", "is not a plain file"},
                                          {"huge.bin", "too large"},
                                          {"lfs.bin", "is only Git LFS"},
                                          {"none.csv", "No such file"},
                                          {"a.xlsx", "unknown kind"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *buffer = g_strdup_printf("'type': 'uchar', 'file': '%s'", rows[i][0]);
        g_autofree char *fault = g_strdup_printf("%s: %s", rows[i][0], rows[i][1]);
        expect_start(buffer, fault);
    }
}

static char *digest(void)
{
    g_autoptr(Bank) bank = bank_open("bank", NULL);
    g_autoptr(Exercise) exercise = exercise_load(bank, "t/x", NULL);
    return exercise_digest(exercise);
}

static void publish(void)
{
    g_autoptr(Outcome) outcome = GPUQUIZ("publish", "copy", "--bank", "bank");
    assert_status(outcome, 0);
}

static void test_hidden_files_stay_back(void)
{
    put_exercise(DOUBLING ", 'cases': [{'buffers': {'in': {'file': 'data/seen.csv'}}}]", DOUBLES);
    put_file("bank/kernels/t/x.cl", KERNEL(""));
    put_file("bank/data/seen.csv", "1,2,3,4,5,6,7,8");
    put_file("bank/data/secret.csv", "8,7,6,5,4,3,2,1");
    put_json("bank/answers/t/x.json",
             "{'cases': [{'buffers': {'in': {'file': 'data/secret.csv'}}}]}");
    publish();
    g_assert_false(g_file_test("copy/data/secret.csv", G_FILE_TEST_EXISTS));
    g_autoptr(Outcome) checked =
        GPUQUIZ("check", "t/x", "--bank", "copy", "--file", "bank/answers/t/x.cl");
    assert_status(checked, 0);
    g_autofree char *before = digest();
    put_file("bank/data/secret.csv", "8,7,6,5,4,3,2,2");
    g_autofree char *after = digest();
    g_assert_cmpstr(before, !=, after);
    // A file that no visible case reads any more is taken back.
    put_exercise(DOUBLING, DOUBLES);
    put_file("bank/kernels/t/x.cl", KERNEL(""));
    publish();
    g_assert_false(g_file_test("copy/data/seen.csv", G_FILE_TEST_EXISTS));
}

static void check_matrix(const SparseShape *shape, GRand *random)
{
    g_autoptr(SparseMatrix) matrix = sparse_draw(shape, random);
    const guint32 *starts = matrix->parts[SPARSE_ROW_STARTS], *rows = matrix->parts[SPARSE_ROWS],
                  *columns = matrix->parts[SPARSE_COLUMNS];
    bool is_entry[16][16] = {{false}};
    g_assert_true(starts[0] == 0 && starts[shape->rows] == shape->entries);
    for (guint32 i = 0; i < shape->entries; i++) {
        g_assert_true(starts[rows[i]] <= i && i < starts[rows[i] + 1] &&
                      columns[i] < shape->columns);
        g_assert_true(i == starts[rows[i]] || columns[i - 1] < columns[i]);
        g_assert_true(shape->kind == SPARSE_MATRIX || rows[i] != columns[i]);
        is_entry[rows[i]][columns[i]] = true;
    }
    for (guint32 i = 0; shape->kind == SPARSE_UNDIRECTED && i < shape->entries; i++)
        g_assert_true(is_entry[columns[i]][rows[i]]);
}

static void test_sparse_matrices_are_well_formed(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)g_test_rand_int());
    for (guint round = 0; round < 3000; round++) {
        SparseShape shape = {
            .kind = round % 3, .rows = (guint32)g_test_rand_int_range(2, 16), .skew = round % 4};
        shape.columns =
            shape.kind == SPARSE_MATRIX ? (guint32)g_test_rand_int_range(1, 16) : shape.rows;
        const guint32 places = shape.rows * (shape.columns - (shape.kind != SPARSE_MATRIX));
        shape.entries = 2 * (guint32)g_test_rand_int_range(1, (gint32)places / 2 + 1);
        check_matrix(&shape, random);
    }
}

// Published results hold a checksum of what a seed draws.
static void test_sparse_draw_never_changes(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(SparseMatrix) matrix =
        sparse_draw(&(SparseShape){"a", SPARSE_UNDIRECTED, 9, 9, 10, 1}, random);
    g_autoptr(GBytes) columns = g_bytes_new(matrix->parts[SPARSE_COLUMNS], 10 * sizeof(guint32));
    g_autofree char *text = values_format(columns, (Type){NUMBER_UNSIGNED, 4, 1}, SHOW_DEC, 10);
    g_assert_cmpstr(text, ==, "2 3 4 6 1 6 1 1 1 2");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/tables", test_tables);
    harness_add("/numpy-and-raw", test_numpy_and_raw);
    harness_add("/png", test_png);
    harness_add("/jpeg", test_jpeg);
    harness_add("/paths", test_paths);
    harness_add("/hidden-files", test_hidden_files_stay_back);
    harness_add("/sparse", test_sparse_matrices_are_well_formed);
    harness_add("/sparse-draw", test_sparse_draw_never_changes);
    return harness_run();
}
