// Prose about kernels is written once, in OpenCL's terms. A fixed vocabulary gives it the terms of
// another language: thread for work-item, block for work-group, and so on.
#pragma once

#include "run/source.h"

// Fenced code is left alone. The caller frees the result.
char *reword(const SourceLanguage *language, const char *text);
// As a programmer of that language would write it.
const char *type_spelling(Type type, const SourceLanguage *language);
// A count's label in the language's terms. The caller frees it.
char *count_wording(CountKind kind, const SourceLanguage *language);
// Rewords the message and the advice of each finding from `first` on.
void reword_findings(const SourceLanguage *language, GArray *findings, guint first);
