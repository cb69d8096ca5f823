#include "study/trial/kernel_file.h"

#include <string.h>

static void build(KernelFile *file, const Judge *judge, guint32 version, const char *defines,
                  GArray *findings)
{
    const guint32 number = file->source->language->number;
    program_free(file->program);
    file->opencl_version = version;
    file->program = program_new(judge, file->source->text, number ? number : version, false);
    program_outline(file->program, defines, file->kernels, findings);
}

KernelFile *kernel_file_open(const Judge *judge, const char *path, const SourceLanguage *language,
                             const Wishes *wishes, GError **error)
{
    g_autofree char *defines = wishes_defines(wishes, error);
    g_autofree char *text = defines ? source_read(path, error) : NULL;
    if (!text)
        return NULL;
    language = source_language_of(path) ? source_language_of(path) : language;
    if (!language) {
        fail(error, FAILURE_USAGE, "the name of %s does not tell its language; give --language",
             path);
        return NULL;
    }
    KernelFile *file = g_new(KernelFile, 1);
    *file = (KernelFile){source_new(path, text, language),
                         .kernels = g_array_new(FALSE, TRUE, sizeof(KernelOutline)),
                         .findings = findings_new()};
    build(file, judge, 120, defines, file->findings);
    if (file->findings->len == 0 || language->number)
        return file;
    g_autoptr(GArray) later = findings_new();
    build(file, judge, 200, defines, later);
    if (later->len < file->findings->len) {
        g_array_set_size(file->findings, 0);
        g_array_append_vals(file->findings, later->data, later->len);
    }
    return file;
}

void kernel_file_free(KernelFile *file)
{
    if (!file)
        return;
    program_free(file->program);
    source_free(file->source);
    g_array_unref(file->kernels);
    g_array_unref(file->findings);
    g_free(file);
}

const KernelOutline *kernel_file_find(const KernelFile *file, const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < file->kernels->len; i++) {
        const KernelOutline *kernel = &g_array_index(file->kernels, KernelOutline, i);
        if (name ? g_str_equal(kernel->name, name) : file->kernels->len == 1)
            return kernel;
        g_string_append_printf(names, "%s%s", i ? ", " : "", kernel->name);
    }
    if (file->kernels->len == 0)
        fail(error, FAILURE_USAGE, "%s has no kernel. Mark one with %s", file->source->path,
             file->source->language == CUDA_LANGUAGE
                 ? "__global__. A template needs an instance, as in "
                   "`template __global__ void f<float>(float *);`"
                 : "`kernel`");
    else if (name)
        fail(error, FAILURE_USAGE, "%s has no kernel \"%s\", only %s", file->source->path, name,
             names->str);
    else
        fail(error, FAILURE_USAGE, "%s has several kernels; choose one with --kernel: %s",
             file->source->path, names->str);
    return NULL;
}

// Comments and literals become spaces, so that every bracket that is left is code.
static char *only_code(const char *text)
{
    g_autoptr(GRegex) regex =
        g_regex_new("//[^\\n]*+|/\\*.*?\\*/|\"(\\\\.|[^\"\\\\\\n])*+\"|'(\\\\.|[^'\\\\\\n])*+'",
                    G_REGEX_DOTALL, 0, NULL);
    char *code = g_strdup(text);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        gint start = 0, end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        memset(code + start, ' ', (size_t)(end - start));
    }
    return code;
}

char *kernel_file_starter(const KernelFile *file, const KernelOutline *kernel)
{
    const char *text = file->source->text;
    g_autofree char *code = only_code(text), *name = g_regex_escape_string(kernel->name, -1);
    g_autofree char *pattern =
        g_strdup_printf("\\b%s\\s*(\\((?:[^()]++|(?1))*\\))\\s*(\\{(?:[^{}]++|(?2))*\\})", name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    gint start = 0, end = 0;
    if (!g_regex_match(regex, code, 0, &match) || !g_match_info_fetch_pos(match, 2, &start, &end))
        return NULL;
    return g_strdup_printf("%.*s{\n    // Your code goes here.\n}%s", start, text, text + end);
}
