#include "run/vocabulary.h"

#include <string.h>

// Each `from` is a regular expression, and the first that matches wins. A space in a term may be a
// line end in the text, so it is kept as \1.
static const struct {
    const char *from, *to;
} terms[] = {
    {"^[ \\t]*```(?s:.*?)^[ \\t]*```", "\\0"},
    {"`get_global_id\\(0\\)`", "`blockIdx.x * blockDim.x + threadIdx.x`"},
    {"`get_global_id\\(1\\)`", "`blockIdx.y * blockDim.y + threadIdx.y`"},
    {"`get_global_id\\(2\\)`", "`blockIdx.z * blockDim.z + threadIdx.z`"},
    {"`get_global_size\\(0\\)`", "`gridDim.x * blockDim.x`"},
    {"`get_global_size\\(1\\)`", "`gridDim.y * blockDim.y`"},
    {"`get_global_size\\(2\\)`", "`gridDim.z * blockDim.z`"},
    {"\\bget_local_id\\(0\\)", "threadIdx.x"},
    {"\\bget_local_id\\(1\\)", "threadIdx.y"},
    {"\\bget_local_id\\(2\\)", "threadIdx.z"},
    {"\\bget_group_id\\(0\\)", "blockIdx.x"},
    {"\\bget_group_id\\(1\\)", "blockIdx.y"},
    {"\\bget_group_id\\(2\\)", "blockIdx.z"},
    {"\\bget_local_size\\(0\\)", "blockDim.x"},
    {"\\bget_local_size\\(1\\)", "blockDim.y"},
    {"\\bget_local_size\\(2\\)", "blockDim.z"},
    {"\\bget_num_groups\\(0\\)", "gridDim.x"},
    {"\\bget_num_groups\\(1\\)", "gridDim.y"},
    {"\\bget_num_groups\\(2\\)", "gridDim.z"},
    {"\\bbarrier\\((?:CLK_\\w+_MEM_FENCE[ |]*)+\\)", "__syncthreads()"},
    {"\\bwarp_(ballot|any|all)\\b", "__\\1_sync"},
    {"\\bwarp_shuffle((?:_up|_down|_xor)?)\\b", "__shfl\\1_sync"},
    {"\\bwarp_reduce_u?(add|min|max|and|or|xor)\\b", "__reduce_\\1_sync"},
    {"\\bwarp_match\\b", "__match_any_sync"},
    {"\\bwarp_sync\\b", "__syncwarp"},
    {"\\bnative_divide\\b", "__fdividef"},
    {"\\bnative_(sin|cos|tan|tanh|exp|exp10|log|log2|log10)\\b", "__\\1f"},
    // Phrases of the findings.
    {"\\bcall barrier\\b(?!\\()", "call __syncthreads()"},
    {"\\b([Pp]ut (?:a|another)|reach this|waits at a) barrier\\b", "\\1 __syncthreads()"},
    {"\\bA mem_fence\\b", "A __threadfence()"},
    {"\\bwork-item of a group\\b", "thread of a block"},
    {"\\bof the group's\\b", "of the block's"},
    {"\\bfrom get_local_id,", "from threadIdx,"},
    {"\\bdeclare it `local`", "declare it `__shared__`"},
    {"`restrict`", "`__restrict__`"},
    {"\\bvload4 and vstore4 work at any element. A cast pointer does not.",
     "A pointer to a vector such as float4 must be a multiple of the vector's size."},
    {"\\buse an atomic, or split the work into two launches",
     "use an atomic, or split the work into two launches. To hand data over, write it, call "
     "__threadfence(), and then set a flag with an atomic"},
    {"\\b[Ww]ork-item", "thread"},
    {"\\b[Ww]ork-group", "block"},
    {"\\baccesses per item\\b", "accesses per thread"},
    {"\\b[Ll]ocal(\\s)((?:memory|arrays?|buffers?|atomics?|loads?|stores?)\\b)", "shared\\1\\2"},
    {"\\b[Ll]ocal(\\s)ids\\b", "thread\\1indices"},
    {"\\b[Ll]ocal(\\s)id\\b", "thread\\1index"},
    {"\\b[Gg]roup(\\s)ids\\b", "block\\1indices"},
    {"\\b[Gg]roup(\\s)id\\b", "block\\1index"},
    {"\\b[Ll]ocal(\\s)size\\b", "block\\1size"},
};

// `any` finds the terms in one pass, and `each` tells which one was found.
typedef struct {
    GRegex *any, *each[G_N_ELEMENTS(terms)];
} Patterns;

static gpointer compile_terms(gpointer data)
{
    Patterns *patterns = data;
    g_autoptr(GString) any = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++) {
        patterns->each[i] =
            g_regex_new(terms[i].from, G_REGEX_MULTILINE | G_REGEX_ANCHORED, 0, NULL);
        g_string_append_printf(any, "%s%s", i ? "|" : "", terms[i].from);
    }
    patterns->any = g_regex_new(any->str, G_REGEX_MULTILINE, 0, NULL);
    return patterns;
}

static gboolean replace_term(const GMatchInfo *match, GString *out, gpointer data)
{
    const Patterns *patterns = data;
    g_autofree char *found = g_match_info_fetch(match, 0);
    size_t term = 0;
    while (term + 1 < G_N_ELEMENTS(terms) && !g_regex_match(patterns->each[term], found, 0, NULL))
        term++;
    g_autofree char *other =
        g_regex_replace(patterns->each[term], found, -1, 0, terms[term].to, 0, NULL);
    if (g_ascii_isupper(*found))
        *other = g_ascii_toupper(*other);
    g_string_append(out, other);
    return FALSE;
}

char *reword(const SourceLanguage *language, const char *text)
{
    if (language == OPENCL_LANGUAGE || !text || !g_utf8_validate(text, -1, NULL))
        return g_strdup(text);
    static Patterns patterns;
    static GOnce once = G_ONCE_INIT;
    g_once(&once, compile_terms, &patterns);
    return g_regex_replace_eval(patterns.any, text, -1, 0, 0, replace_term, &patterns, NULL);
}

const char *type_spelling(Type type, const SourceLanguage *language)
{
    static const char *const in_cuda[][2] = {
        {"uchar", "unsigned char"}, {"ushort", "unsigned short"},    {"uint", "unsigned"},
        {"long", "long long"},      {"ulong", "unsigned long long"}, {"half", "__half"}};
    const char *name = type_name(type);
    for (size_t i = 0; language == CUDA_LANGUAGE && i < G_N_ELEMENTS(in_cuda); i++)
        if (g_str_equal(name, in_cuda[i][0]))
            return in_cuda[i][1];
    return name;
}

char *count_wording(CountKind kind, const SourceLanguage *language)
{
    g_autofree char *label = count_label(kind);
    return reword(language, label);
}

void reword_findings(const SourceLanguage *language, GArray *findings, guint first)
{
    for (guint i = first; i < findings->len; i++) {
        Finding *finding = &g_array_index(findings, Finding, i);
        g_autofree char *message = reword(language, finding->message);
        g_autofree char *advice = reword(language, finding->advice);
        g_strlcpy(finding->message, message, sizeof finding->message);
        g_strlcpy(finding->advice, advice, sizeof finding->advice);
    }
}
