#include "bank/prose.h"

#include "run/vocabulary.h"

#include <string.h>

// Stands for a passage while the text round it is reworded. No JSON or Markdown file has one.
#define PLACE "\xef\xbf\xbf"

typedef struct {
    const SourceLanguage *language;
    const char *start, *body;
    const char *close; // its closing braces; NULL when it has none
} Passage;

static const char *closing_braces(const char *body)
{
    guint depth = 0;
    for (const char *at = body; *at; at++) {
        if (depth == 0 && g_str_has_prefix(at, "}}"))
            return at;
        if (*at == '{')
            depth++;
        else if (*at == '}' && depth > 0)
            depth--;
    }
    return NULL;
}

static bool find_passage(const char *text, Passage *passage)
{
    for (const char *open = text; (open = strstr(open, "{{")); open++) {
        FOR_EACH_LANGUAGE (language) {
            const char *colon = open + 2;
            if (!g_str_has_prefix(colon, language->key) || *(colon += strlen(language->key)) != ':')
                continue;
            const char *body = colon + 1 + (colon[1] == ' ' || colon[1] == '\n');
            *passage = (Passage){language, open, body, closing_braces(body)};
            return true;
        }
    }
    return false;
}

const char *prose_open_passage(const char *text)
{
    for (Passage passage; find_passage(text, &passage); text = passage.close)
        if (!passage.close)
            return passage.start;
    return NULL;
}

static bool is_at_line_start(const GString *text)
{
    return text->len == 0 || text->str[text->len - 1] == '\n';
}

char *prose_for(const SourceLanguage *language, bool rewords, const char *text)
{
    if (!text)
        return NULL;
    g_autoptr(GString) common = g_string_new(NULL);
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    for (Passage passage; find_passage(text, &passage) && passage.close;) {
        g_string_append_len(common, text, passage.start - text);
        text = passage.close + 2;
        // Braces on a line of their own leave no empty line, and nor does a passage that goes.
        const bool closes_alone = passage.close > passage.body && passage.close[-1] == '\n';
        if (passage.language == language) {
            g_string_append(common, PLACE);
            g_ptr_array_add(kept, g_strndup(passage.body,
                                            (gsize)(passage.close - passage.body - closes_alone)));
        } else if (*text == '\n' && is_at_line_start(common)) {
            text++;
        }
    }
    g_string_append(common, text);
    g_autofree char *worded = reword(rewords ? language : OPENCL_LANGUAGE, common->str);
    GString *whole = g_string_new(worded);
    for (guint i = 0; i < kept->len; i++)
        g_string_replace(whole, PLACE, kept->pdata[i], 1);
    return g_string_free(whole, FALSE);
}
