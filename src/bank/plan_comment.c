#include "bank/plan_comment.h"

#include "base/text.h"
#include "run/verdict.h"

#include <string.h>

// A plan is read outside the sandbox, once for each case.
enum { PLAN_SIZE_LIMIT = 16 * 1024 };

#define PLAN_PATH "plan"
#define OPENING_PATTERN "^\\h*/\\*[\\s*]*+gpuquiz[\\h_-]+plan\\b:?"

// Where the text after the next opening starts, or NULL.
static const char *after_opening(const char *text)
{
    g_autoptr(GRegex) regex =
        g_regex_new(OPENING_PATTERN, G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    gint end = 0;
    return g_regex_match(regex, text, 0, &match) && g_match_info_fetch_pos(match, 0, NULL, &end)
               ? text + end
               : NULL;
}

bool plan_comment_exists(const char *source)
{
    return after_opening(source) != NULL;
}

bool plan_comment_is_meant(const char *source)
{
    return g_regex_match_simple("\"(launches|defines)\"\\s*:|^\\W*gpuquiz[\\h_-]+plan\\b", source,
                                G_REGEX_MULTILINE | G_REGEX_CASELESS, 0);
}

void plan_comment_blame(const GError *error, GArray *findings)
{
    g_auto(GStrv) faults = g_strsplit(error->message, "\n", -1);
    for (char **fault = faults; *fault; fault++) {
        g_auto(GStrv) parts = g_regex_split_simple("^" PLAN_PATH ":(\\d+):\\d+: ", *fault, 0, 0);
        const bool has_line = g_strv_length(parts) == 3;
        findings_add(findings, VERDICT_BUILD_ERROR,
                     has_line ? (guint32)g_ascii_strtoull(parts[1], NULL, 10) : 0,
                     "in the plan: %s", has_line ? parts[2] : *fault);
    }
}

// The comment's text on the lines that it has in the source, without the stars that editors put
// down its side.
static GBytes *uncomment(const char *source, const char *start, const char *end)
{
    GString *text = g_string_new(NULL);
    for (guint32 line = text_line_at(source, start); line > 1; line--)
        g_string_append_c(text, '\n');
    bool is_margin = true;
    while (end > start && end[-1] == '*')
        end--;
    for (const char *at = start; at < end; at++) {
        is_margin = *at == '\n' || (is_margin && strchr(" \t*", *at));
        g_string_append_c(text, is_margin && *at == '*' ? ' ' : *at);
    }
    return g_string_free_to_bytes(text);
}

JsonFile *plan_comment_read(const char *source, GArray *findings)
{
    const char *start = after_opening(source), *end = start ? strstr(start, "*/") : NULL;
    if (!start)
        return NULL;
    const char *second = end ? after_opening(end) : NULL;
    if (!end || second || end - start > PLAN_SIZE_LIMIT) {
        findings_add(findings, VERDICT_BUILD_ERROR, text_line_at(source, second ? second : start),
                     "%s",
                     !end     ? "the plan's comment has no closing */"
                     : second ? "this is a second plan; keep one"
                              : "the plan is larger than the limit of 16 KiB");
        return NULL;
    }
    g_autoptr(GBytes) text = uncomment(source, start, end);
    g_autoptr(GError) error = NULL;
    JsonFile *plan = json_parse(text, PLAN_PATH, &error);
    if (!plan)
        plan_comment_blame(error, findings);
    return plan;
}
