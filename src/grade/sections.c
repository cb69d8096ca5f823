// monday/ann/max.cl and ann/draft/max.cl have one shape. A folder is taken for a section on firm
// grounds only: the roster has what is inside it, it holds a download, it is named like a section,
// or all folders beside it hold several people's copies of the same files. Where it merely could
// be one, and its neighbours do not show otherwise, the instructor is asked.
#include "grade/sections.h"

#include "base/text.h"
#include "grade/download.h"
#include "grade/match.h"
#include "grade/record.h"

#include <string.h>

#define SECTION_NAME "(?i)(^|[-_ ])section|^sec[-_ ]?\\d"
// Could also be a team that hands in together.
#define GROUP_NAME                                                                                 \
    "(?i)^(lab|tut|tutorial|rec|recitation|group|gruppe|class|cohort|late|morning|afternoon|"      \
    "evening|mon|tue|wed|thu|fri|[a-z]+day)s?([-_ ]|.?\\d*$)"
// What students call their own folders.
#define FOLDER_NAME                                                                                \
    "(?i)^(v|ver|version|part|task|ex|exercise|q|question|problem|p?set|hw|homework|assignment|"   \
    "try|attempt|draft|old|new|final|backup|copy|work|src|source|code|kernel|solution|submission|" \
    "answer|result|lesson|test|build|doc|bank|gpuquiz)s?([-_ ]?\\d+)?$"

// What a folder holds directly.
typedef struct {
    bool has_own_work; // a kernel or answers, loose or in a topic's folder
    guint members;     // that could be people
    guint workers;     // those of them that have work
    guint known;       // those of them that the roster has
    bool has_parallel; // two of them have a file of the same name, or are archives
} Contents;

bool is_member(const Node *node)
{
    for (guint i = 0; node->children && i < node->children->len; i++)
        if (g_str_equal(((const Node *)node->children->pdata[i])->name, RECORD_FILE))
            return node->has_work;
    return node->children || archive_ending(node->name);
}

char *member_name(const Node *member)
{
    return g_strndup(member->name,
                     strlen(member->name) - (member->children ? 0 : archive_ending(member->name)));
}

static bool is_topic(const Bank *bank, const char *name)
{
    const gsize length = strlen(name);
    for (guint i = 0; i < bank->ids->len; i++) {
        const char *id = bank->ids->pdata[i];
        if (g_ascii_strncasecmp(id, name, length) == 0 && id[length] == '/')
            return true;
    }
    return false;
}

static bool is_exercise(const Bank *bank, const char *name)
{
    for (guint i = 0; i < bank->ids->len; i++) {
        const char *slash = strrchr(bank->ids->pdata[i], '/');
        if (g_ascii_strcasecmp(slash ? slash + 1 : bank->ids->pdata[i], name) == 0)
            return true;
    }
    return false;
}

static bool is_known(const Survey *survey, const Node *member)
{
    g_autofree char *name = member_name(member);
    return roster_has(survey->roster, name);
}

static bool could_be_person(const Survey *survey, const Node *member)
{
    static GRegex *regex;
    g_autofree char *name = member_name(member);
    // max/max.cl is an exercise's folder, and max/sum.cl is Max's.
    bool is_exercises = member->children && is_exercise(survey->bank, name);
    for (guint i = 0; is_exercises && i < member->children->len; i++) {
        const Node *child = member->children->pdata[i];
        is_exercises = !child->has_work || strcasestr(child->name, name);
    }
    return roster_has(survey->roster, name) ||
           (!is_exercises && !g_regex_match(regex_once(&regex, FOLDER_NAME), name, 0, NULL));
}

// `first` leads from a file's name to the first member that has one.
static bool repeats_file(const Node *node, const Node *member, GHashTable *first)
{
    if (!node->children) {
        const char *key = archive_ending(node->name) ? "" : node->name;
        const Node *other = g_hash_table_lookup(first, key);
        if (!other)
            g_hash_table_insert(first, (gpointer)key, (gpointer)member);
        return other && other != member;
    }
    for (guint i = 0; i < node->children->len; i++) {
        const Node *child = node->children->pdata[i];
        if (child->has_work && repeats_file(child, member, first))
            return true;
    }
    return false;
}

static Contents contents_of(const Survey *survey, const Node *folder)
{
    Contents contents = {0};
    g_autoptr(GHashTable) first = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; folder->children && i < folder->children->len; i++) {
        const Node *child = folder->children->pdata[i];
        if (!is_member(child) || (child->children && is_topic(survey->bank, child->name))) {
            contents.has_own_work |= child->has_work;
        } else if (could_be_person(survey, child)) {
            contents.members++;
            contents.workers += child->has_work;
            contents.known += is_known(survey, child);
            contents.has_parallel =
                contents.has_parallel || (child->has_work && repeats_file(child, child, first));
        }
    }
    return contents;
}

bool is_one_submission(const Survey *survey, const Node *folder)
{
    for (guint i = 0; i < folder->children->len; i++) {
        const Node *child = folder->children->pdata[i];
        if (is_member(child) && !is_topic(survey->bank, child->name))
            return false;
    }
    return folder->has_work;
}

// How many students' names the download in the folder has; 0 when it holds none.
static guint names_in_download(const Survey *survey, const Node *folder)
{
    if (!folder->children)
        return 0;
    g_auto(Download) download = download_read(folder, survey->source, survey->roster);
    return download.names > download.unnamed ? download.names : 0;
}

// Whether class.zip holds just class/, which is then no student even in a class of one.
static bool is_named_after(const char *path, const Node *folder)
{
    g_autofree char *name = g_path_get_basename(path), *stem = name_stem(name);
    return (archive_ending(name) && !folder->parent->parent && g_str_equal(stem, folder->name)) ||
           g_str_has_suffix(folder->name, "-submissions");
}

// A lone folder is a wrapper only if a class turns up inside it: it may be the only student.
const Node *find_wrapper(const Survey *survey, const Node *folder, const char *path)
{
    const Node *lone = NULL;
    for (guint i = 0; i < folder->children->len; i++) {
        if (!is_member(folder->children->pdata[i]))
            continue;
        if (lone)
            return NULL;
        lone = folder->children->pdata[i];
    }
    if (!lone || !lone->children)
        return NULL;
    const Contents contents = contents_of(survey, lone);
    g_auto(Download) download = download_read(lone, survey->source, survey->roster);
    if (download.names > download.unnamed || (download.certainty != IS_NOT && !download.unnamed) ||
        contents.known > is_known(survey, lone))
        return lone;
    if (is_known(survey, lone) || (contents.has_own_work && !contents.has_parallel))
        return NULL;
    return contents.members > 1 || is_named_after(path, lone) || find_wrapper(survey, lone, path)
               ? lone
               : NULL;
}

bool is_section_name(const char *name)
{
    static GRegex *regex;
    return g_regex_match(regex_once(&regex, SECTION_NAME), name, 0, NULL);
}

static bool is_plainly_section(const Survey *survey, const Node *member, Contents contents)
{
    static GRegex *group;
    if (names_in_download(survey, member) > 1 || contents.known > 1)
        return true;
    if (contents.has_own_work && !contents.has_parallel)
        return false;
    if (is_section_name(member->name))
        return member->children && (contents.members > 0 || member->children->len == 0);
    if (is_known(survey, member))
        return false;
    return contents.known > 0 || (survey->has_sections && contents.members > 0) ||
           (contents.has_parallel &&
            g_regex_match(regex_once(&group, GROUP_NAME), member->name, 0, NULL));
}

// ann/mine and bob/mine are not two people called "mine".
static bool share_inner_names(const Node *folder)
{
    g_autoptr(GHashTable) names = counts_new();
    guint count = 0;
    for (guint i = 0; i < folder->children->len; i++) {
        const GPtrArray *inner = ((const Node *)folder->children->pdata[i])->children;
        for (guint j = 0; inner && j < inner->len; j++) {
            const Node *node = inner->pdata[j];
            if (node->has_work && is_member(node)) {
                counts_add(names, node->name);
                count++;
            }
        }
    }
    return g_hash_table_size(names) * 3 <= count * 2;
}

GHashTable *find_sections(const Survey *survey, const Node *folder, const Node **doubtful)
{
    GHashTable *sections = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) possible = g_ptr_array_new();
    const Node *crowded = NULL;
    guint students = 0, workers = 0, parallel = 0;
    for (guint i = 0; !survey->is_plain && i < folder->children->len; i++) {
        Node *member = folder->children->pdata[i];
        if (!is_member(member))
            continue;
        const Contents contents = contents_of(survey, member);
        workers += member->has_work;
        if (is_plainly_section(survey, member, contents)) {
            g_hash_table_add(sections, member);
        } else if (contents.workers > 0 && !contents.has_own_work && !is_known(survey, member)) {
            g_ptr_array_add(possible, member);
            parallel += contents.has_parallel;
            crowded = !crowded && contents.workers > 1 ? member : crowded;
        } else if (names_in_download(survey, member) == 1 && !is_known(survey, member)) {
            g_ptr_array_add(possible, member);
        } else {
            students += member->has_work;
        }
    }
    const bool are_people = crowded && !share_inner_names(folder);
    if (g_hash_table_size(sections) > students ||
        (are_people && parallel == workers && workers > 1))
        for (guint i = 0; i < possible->len; i++)
            g_hash_table_add(sections, possible->pdata[i]);
    else if (are_people && workers > 1 && students < possible->len + (parallel > 0))
        *doubtful = crowded;
    return sections;
}
