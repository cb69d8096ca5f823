// A kernel of the bank has a *form* in each language that it is written in: ID.cl, ID.cu or both.
#pragma once

#include "bank/bank.h"
#include "bank/reader.h"

typedef struct {
    Source *in[SOURCE_LANGUAGES];
} Forms;

// A set of languages.
typedef guint Languages;
enum { ALL_LANGUAGES = (1 << SOURCE_LANGUAGES) - 1 };

static inline Languages language_bit(const SourceLanguage *language)
{
    return 1U << language->index;
}

// `wanted` if the set has it, else the first that it has. An empty set gives `wanted`.
const SourceLanguage *languages_choose(Languages languages, const SourceLanguage *wanted);

// FOLDER/ID + INFIX + the language's extension. The caller frees it.
char *form_path(const Bank *bank, const char *folder, const char *id, const char *infix,
                const SourceLanguage *language);
// The languages in which that file is there.
Languages forms_present(const Bank *bank, const char *folder, const char *id, const char *infix);
// Reads every form that is there. A fault is noted at `node`.
void read_forms(Reader *reader, const cJSON *node, const Bank *bank, const char *folder,
                const char *id, const char *infix, Forms *forms);
// Notes that kernels/ID + INFIX is there in no language.
void reader_lacks_kernel(Reader *reader, const cJSON *node, const Bank *bank, const char *id,
                         const char *infix);
void forms_clear(Forms *forms);

// The form in this language if there is one, else the first. NULL when there is none.
const Source *forms_choose(const Forms *forms, const SourceLanguage *wanted);

// A kernel's text, with the line ends and marks of any editor removed.
char *source_read(const char *path, GError **error);
enum { SOURCE_SIZE_LIMIT = 1024 * 1024 };
