// One text serves the readers of every language. A *passage*, such as {{cuda: `atomicAdd`}}, is
// for the readers of one language alone, and is shown to them as it stands.
#pragma once

#include "run/source.h"

// With `rewords`, what is outside the passages gets the language's terms. The caller frees it.
char *prose_for(const SourceLanguage *language, bool rewords, const char *text);
// Where a passage starts that has no end, or NULL.
const char *prose_open_passage(const char *text);
