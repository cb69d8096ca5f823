#include "run/source.h"

#include "base/files.h"

#include <string.h>

const SourceLanguage source_languages[SOURCE_LANGUAGES] = {
    {SOURCE_OPENCL, "opencl", "OpenCL C", ".cl", ABI_OPENCL, 0},
    {SOURCE_CUDA, "cuda", "CUDA", ".cu", ABI_CUDA, LANGUAGE_CUDA}};

const SourceLanguage *source_language_of(const char *path)
{
    const char *extension = strrchr(path, '.');
    FOR_EACH_LANGUAGE (language)
        if (g_strcmp0(extension, language->extension) == 0)
            return language;
    return NULL;
}

const SourceLanguage *source_language_named(const char *key, GError **error)
{
    FOR_EACH_LANGUAGE (language)
        if (g_ascii_strcasecmp(key, language->key) == 0)
            return language;
    fail(error, FAILURE_USAGE, "there is no language \"%s\"; choose %s or %s", key,
         OPENCL_LANGUAGE->key, CUDA_LANGUAGE->key);
    return NULL;
}

const SourceLanguage *source_language_numbered(guint32 number)
{
    FOR_EACH_LANGUAGE (language)
        if (language->number == number)
            return language;
    return OPENCL_LANGUAGE;
}

char *source_stem(const char *path)
{
    const SourceLanguage *language = source_language_of(path);
    return g_strndup(path, strlen(path) - (language ? strlen(language->extension) : 0));
}

GPtrArray *source_files(const char *folder)
{
    GPtrArray *names = folder_files(folder, "");
    for (guint i = names->len; i-- > 0;)
        if (!source_language_of(names->pdata[i]))
            g_ptr_array_remove_index(names, i);
    return names;
}

Source *source_new(const char *path, const char *text, const SourceLanguage *language)
{
    Source *source = g_new(Source, 1);
    *source = (Source){g_strdup(path), g_strdup(text), language};
    return source;
}

void source_free(Source *source)
{
    if (!source)
        return;
    g_free(source->path);
    g_free(source->text);
    g_free(source);
}

const char *source_text(const Source *source)
{
    return source ? source->text : NULL;
}
