#include "run/verdict.h"

#include "run/names.h"

const char *const verdict_names[] = {"build-error",   "out-of-bounds", "divergence", "race",
                                     "uninitialized", "timeout",       "crash",      "wrong-output",
                                     "over-budget",   "wrong-answer",  "missing",    "error",
                                     "unsupported",   "pass",          NULL};

bool verdict_parse(const char *name, Verdict *verdict)
{
    for (Verdict candidate = 0; candidate < VERDICT_COUNT; candidate++) {
        if (g_strcmp0(name, verdict_names[candidate]) == 0) {
            *verdict = candidate;
            return true;
        }
    }
    return false;
}

Verdict verdict_first(Verdict a, Verdict b)
{
    return MIN(a, b);
}

bool verdict_is_unjudged(Verdict verdict)
{
    return verdict == VERDICT_ERROR || verdict == VERDICT_UNSUPPORTED;
}

GArray *findings_new(void)
{
    return g_array_new(FALSE, TRUE, sizeof(Finding));
}

Finding *findings_add(GArray *findings, Verdict verdict, guint32 line, const char *format, ...)
{
    Finding finding = {.verdict = verdict, .line = line};
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args), *restored = names_restore(message);
    va_end(args);
    g_strlcpy(finding.message, restored, sizeof finding.message);
    g_array_append_val(findings, finding);
    return &g_array_index(findings, Finding, findings->len - 1);
}

void finding_advise(Finding *finding, const char *advice)
{
    g_strlcpy(finding->advice, advice ? advice : "", sizeof finding->advice);
}

Verdict findings_verdict(const GArray *findings)
{
    Verdict verdict = VERDICT_PASS;
    for (guint i = 0; i < findings->len; i++)
        verdict = verdict_first(verdict, g_array_index(findings, Finding, i).verdict);
    return verdict;
}

const Finding *findings_first(const GArray *findings)
{
    const Verdict verdict = findings_verdict(findings);
    const Finding *finding = &g_array_index(findings, Finding, 0);
    while (finding->verdict != verdict)
        finding++;
    return finding;
}

bool findings_say_more(const GArray *findings, const GArray *others)
{
    if (findings->len == 0 || others->len == 0)
        return false;
    const Finding *own = findings_first(findings), *other = findings_first(others);
    return own->verdict != other->verdict ? own->verdict < other->verdict
                                          : own->spans_groups && !other->spans_groups;
}
