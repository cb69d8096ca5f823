// Reads the heads of a PTX text's kernels:
//
//     .entry scale(.param .u64 scale_0, .param .align 4 .b8 scale_1[12])
//
// The driver copies as many bytes as each parameter has, so their sizes must be the arguments'.
#include "worker/cuda/card.h"

#define ENTRY "^\\s*(?:\\.\\w+\\s+)*\\.entry\\s+\\Q%s\\E\\s*\\(([^)]*)\\)"
#define PARAMETER "\\.param[^,]*?\\.[busf](\\d+)[^,[]*(?:\\[(\\d+)\\])?"

static guint64 number_in(const GMatchInfo *match, int group, guint64 fallback)
{
    g_autofree char *text = g_match_info_fetch(match, group);
    return text && *text ? g_ascii_strtoull(text, NULL, 10) : fallback;
}

static bool takes_arguments(const char *parameters, const Plan *plan, const PlanLaunch *launch)
{
    g_autoptr(GRegex) regex = g_regex_new(PARAMETER, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regex, parameters, 0, &match);
    for (guint i = 0; i < launch->arg_count; i++) {
        const PlanArg *arg = plan_arg(plan, launch, i);
        if (arg->kind == ARG_LOCAL)
            continue;
        const size_t size = arg->kind == ARG_BUFFER ? sizeof(CudaPointer) : type_size(arg->type);
        if (!g_match_info_matches(match) ||
            number_in(match, 1, 0) / 8 * number_in(match, 2, 1) != size)
            return false;
        g_match_info_next(match, NULL);
    }
    return !g_match_info_matches(match);
}

bool ptx_takes_launch(const char *ptx, const Plan *plan, const PlanLaunch *launch)
{
    g_autofree char *pattern = g_strdup_printf(ENTRY, launch->kernel);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *parameters =
        g_regex_match(regex, ptx, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return parameters && takes_arguments(parameters, plan, launch);
}
