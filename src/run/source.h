// The languages that kernels are written in. A file's extension says which one it holds, and the
// table here is the only place that knows an extension.
#pragma once

#include "base/error.h"
#include "run/protocol.h"

typedef enum { SOURCE_OPENCL, SOURCE_CUDA, SOURCE_LANGUAGES } LanguageIndex;

typedef struct {
    LanguageIndex index;
    const char *key;  // as options and files spell it
    const char *name; // as prose has it
    const char *extension;
    Abi abi;
    guint32 number; // a request's `language`; 0 where the exercise gives a version instead
} SourceLanguage;

extern const SourceLanguage source_languages[SOURCE_LANGUAGES];
#define OPENCL_LANGUAGE (&source_languages[SOURCE_OPENCL])
#define CUDA_LANGUAGE (&source_languages[SOURCE_CUDA])

#define FOR_EACH_LANGUAGE(each)                                                                    \
    for (const SourceLanguage *each = source_languages;                                            \
         (each) < source_languages + SOURCE_LANGUAGES; (each)++)

// NULL when the path has no language's extension.
const SourceLanguage *source_language_of(const char *path);
const SourceLanguage *source_language_named(const char *key, GError **error);
// For a request's `language`.
const SourceLanguage *source_language_numbered(guint32 number);
// The path without a language's extension. The caller frees it.
char *source_stem(const char *path);
// The names of the files below a folder that are in any language, sorted.
GPtrArray *source_files(const char *folder);

typedef struct {
    char *path, *text;
    const SourceLanguage *language;
} Source;

// Copies both texts.
Source *source_new(const char *path, const char *text, const SourceLanguage *language);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

// NULL when `source` is.
const char *source_text(const Source *source);
