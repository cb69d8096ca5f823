// Judges every kernel in bank/answers. Its name gives its verdict, and its comments give the rest:
//
//     // here         ends the line that the first finding must point to
//     // there        ends that finding's other line
//     // says: TEXT   must be in the findings or the notes
#include "base/files.h"
#include "corpus/support.h"

#include <string.h>

typedef struct {
    const char *id, *path;
    Verdict verdict;
} Kernel;

static void check_comments(const char *source, const Result *result, const char *text)
{
    const Finding none = {0};
    const Finding *first =
        result->findings->len ? &g_array_index(result->findings, Finding, 0) : &none;
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    for (guint i = 0; lines[i]; i++) {
        if (g_str_has_suffix(lines[i], "// here"))
            g_assert_cmpuint(first->line, ==, i + 1);
        if (g_str_has_suffix(lines[i], "// there"))
            g_assert_cmpuint(first->other_line, ==, i + 1);
        if (g_str_has_prefix(lines[i], "// says: "))
            assert_contains(text, lines[i] + strlen("// says: "));
    }
}

static void test_kernel(gconstpointer data)
{
    const Kernel *kernel = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Result) result = judge_file(corpus_key(kernel->id), kernel->path, &error);
    g_assert_no_error(error);
    if (!result)
        return;
    g_autofree char *findings = findings_text(result->findings);
    g_autoptr(GString) text = g_string_new(findings);
    for (guint i = 0; i < result->notes->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)result->notes->pdata[i]);
    if (text->len)
        g_test_message("%s", text->str);
    g_assert_cmpstr(verdict_names[result->verdict], ==, verdict_names[kernel->verdict]);
    check_comments(result->source, result, text->str);
}

static void add_kernel(GPtrArray *kernels, const char *id, const char *name, const char *path)
{
    Kernel *kernel = g_new(Kernel, 1);
    *kernel = (Kernel){g_intern_string(id), g_intern_string(path), VERDICT_PASS};
    g_auto(GStrv) parts = g_strsplit(name, "--", 2);
    if (parts[1] && !verdict_parse(parts[0], &kernel->verdict))
        g_error("%s names no verdict", path);
    g_ptr_array_add(kernels, kernel);
    g_autofree char *test = g_strdup_printf("/%s/%s", id, name);
    harness_add_data(test, kernel, test_kernel);
}

static void add_folder(GPtrArray *kernels, const Bank *bank, const char *id, const char *suffix)
{
    g_autofree char *folder = bank_path(bank, "answers", id, suffix);
    g_autoptr(GPtrArray) names = source_files(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        add_kernel(kernels, id, names->pdata[i], path);
    }
}

static void add_references(GPtrArray *kernels, const Bank *bank, const char *id)
{
    FOR_EACH_LANGUAGE (language) {
        g_autofree char *path = bank_path(bank, "answers", id, language->extension);
        g_autofree char *name = g_strconcat("reference", language->extension, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            add_kernel(kernels, id, name, path);
    }
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_autoptr(Bank) bank = bank_open(NULL, NULL);
    g_autoptr(GPtrArray) kernels = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < bank->ids->len; i++) {
        const char *id = bank->ids->pdata[i];
        add_references(kernels, bank, id);
        add_folder(kernels, bank, id, ".right");
        add_folder(kernels, bank, id, ".wrong");
    }
    return corpus_run();
}
