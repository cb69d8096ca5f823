// Reads the heads of a PTX text's kernels:
//
//     .entry _Z5scalePf6float3(.param .u64 scale_0, .param .align 4 .b8 scale_1[12])
//
// The driver copies as many bytes as each parameter has, so their sizes must be the arguments'.
#include "worker/cuda/card.h"

#include <string.h>

#define ENTRY "^\\s*(?:\\.\\w+\\s+)*\\.entry\\s+([\\w$]+)\\s*\\(([^)]*)\\)"
#define PARAMETER "\\.param[^,]*?\\.[busf](\\d+)[^,[]*(?:\\[(\\d+)\\])?"

// A mangled name is _Z, perhaps N and namespaces, and then the function's; each after its length.
static bool is_called(const char *entry, const char *kernel)
{
    if (!g_str_has_prefix(entry, "_Z"))
        return g_str_equal(entry, kernel);
    const bool is_nested = entry[2] == 'N';
    const char *at = entry + 2 + is_nested, *name = at;
    size_t length = 0;
    do {
        at += *at == 'L'; // static
        if (!g_ascii_isdigit(*at))
            break;
        char *end = NULL;
        length = g_ascii_strtoull(at, &end, 10);
        name = end;
        at = name + strnlen(name, length);
    } while (is_nested);
    return length == strlen(kernel) && g_str_has_prefix(name, kernel);
}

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
        const PlanArg *arg = &g_array_index(plan->args, PlanArg, launch->first_arg + i);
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

char *ptx_entry_for(const char *ptx, const Plan *plan, const PlanLaunch *launch)
{
    g_autoptr(GRegex) regex = g_regex_new(ENTRY, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *found = NULL;
    for (g_regex_match(regex, ptx, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *entry = g_match_info_fetch(match, 1);
        g_autofree char *parameters = g_match_info_fetch(match, 2);
        if (!is_called(entry, launch->kernel) || !takes_arguments(parameters, plan, launch))
            continue;
        if (found)
            return NULL;
        found = g_steal_pointer(&entry);
    }
    return g_steal_pointer(&found);
}
