#include "compile/diagnostics.h"

#include "run/names.h"

enum { MOST_ERRORS = 5 };

static bool was_said(const GArray *findings, const char *message)
{
    for (guint i = 0; i < findings->len; i++)
        if (g_str_equal(g_array_index(findings, Finding, i).message, message))
            return true;
    return false;
}

void diagnostics_add(void *context, bool is_note, unsigned line, const char *message)
{
    Diagnostics *diagnostics = context;
    GArray *findings = diagnostics->findings;
    if (is_note && diagnostics->awaits_line && line)
        g_array_index(findings, Finding, findings->len - 1).line = line;
    diagnostics->awaits_line &= is_note && !line;
    if (is_note || findings->len >= MOST_ERRORS || g_str_has_prefix(message, "too many errors"))
        return;
    g_autofree char *valid = g_utf8_make_valid(message, -1), *restored = names_restore(valid);
    g_autoptr(GString) text = g_string_new(restored);
    g_string_replace(text, "__private ", "", 0);
    if (was_said(findings, text->str))
        return;
    Finding *finding = findings_add(findings, VERDICT_BUILD_ERROR, line, "%s", text->str);
    diagnostics->awaits_line = !line;
    for (const Advice *advice = diagnostics->advice; advice->text && !*finding->advice; advice++)
        if (g_regex_match_simple(advice->pattern, text->str, 0, 0))
            finding_advise(finding, advice->text);
}
