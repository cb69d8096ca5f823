// monday/ann/max.cl and ann/draft/max.cl have one shape. A folder is taken for a section on firm
// grounds only: the roster has what is inside it, it holds a download, it is named like a section,
// or all folders beside it hold several people's copies of the same files. Where it merely could
// be one, and its neighbours do not show otherwise, the instructor is asked. One such folder among
// students is held.
#include "grade/sections.h"

#include "bank/student.h"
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
// Where an instructor puts work that came by another way.
#define EXTRA_NAME                                                                                 \
    "(?i)^(late|e?-?mail(ed)?|resubmi(ssion|t|tted)|extension|regrade|make-?up)s?"                 \
    "([-_ ]?(work|submissions?|students?))?$"
#define COURSE_WORD                                                                                \
    "(?i)gpu|opencl|cuda|kernel|quiz|work|assign|project|submi|solution|exercise|code|file|"       \
    "folder|"                                                                                      \
    "final|(?<![a-z])(hw|lab|my|mine|main|master|repo|cs|ece)(?![a-z])"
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

bool is_exercise_name(const Bank *bank, const char *name)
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
    bool is_exercises = member->children && is_exercise_name(survey->bank, name);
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

static bool is_group_name(const char *name)
{
    static GRegex *regex;
    return g_regex_match(regex_once(&regex, GROUP_NAME), name, 0, NULL);
}

static bool has_unnamed_work(const Survey *survey, const Node *folder)
{
    for (guint i = 0; i < folder->children->len; i++) {
        const Node *child = folder->children->pdata[i];
        g_autofree char *stem = name_stem(child->name);
        if (child->children
                ? is_topic(survey->bank, stem)
                : is_exercise_name(survey->bank, stem) || g_str_equal(stem, ANSWERS_FILE))
            return true;
    }
    return false;
}

bool is_extra_work(const Survey *survey, const Node *member)
{
    static GRegex *regex;
    // With work of its own that bears no name, it is as much one student as any other folder.
    return member->children && !is_known(survey, member) && !has_unnamed_work(survey, member) &&
           g_regex_match(regex_once(&regex, EXTRA_NAME), member->name, 0, NULL);
}

static bool is_plainly_section(const Survey *survey, const Node *member, Contents contents)
{
    if (names_in_download(survey, member) > 1 || contents.known > 1)
        return true;
    if (contents.has_own_work && !contents.has_parallel)
        return false;
    if (is_section_name(member->name))
        return member->children && (contents.members > 0 || member->children->len == 0);
    if (is_known(survey, member))
        return false;
    return contents.known > 0 ||
           (survey->has_sections && !survey->is_in_section && contents.members > 0) ||
           (contents.has_parallel && is_group_name(member->name));
}

// How often each name of a folder or an archive occurs inside the folder's members.
static void count_inner_names(const Node *node, guint depth, GHashTable *names)
{
    if (depth > 1 && node->has_work && is_member(node))
        counts_add(names, node->name);
    for (guint i = 0; node->children && i < node->children->len; i++)
        count_inner_names(node->children->pdata[i], depth + 1, names);
}

// Stricter than could_be_person. ann/mine and bob/mine are not two people called "mine".
static bool looks_like_person(const Node *node, GHashTable *inner_names)
{
    static GRegex *regex;
    g_autofree char *name = member_name(node);
    return strlen(name) > 1 && counts_of(inner_names, node->name) == 1 &&
           !strcasestr(name, node->parent->name) && !strcasestr(node->parent->name, name) &&
           !g_regex_match(regex_once(&regex, COURSE_WORD), name, 0, NULL);
}

// How many people the folder's names suggest, at any depth.
static guint people_in(const Survey *survey, const Node *folder, GHashTable *inner_names)
{
    guint people = 0;
    if (!folder->children || contents_of(survey, folder).has_own_work)
        return 0;
    for (guint i = 0; i < folder->children->len; i++) {
        const Node *child = folder->children->pdata[i];
        if (!child->has_work || !could_be_person(survey, child))
            continue;
        const guint deeper = people_in(survey, child, inner_names);
        people += deeper ? deeper : looks_like_person(child, inner_names);
    }
    return people;
}

// What the members of one folder show together.
typedef struct {
    GPtrArray *possible; // those that could be sections
    const Node *crowded; // the first of those with several workers
    guint sections, students, workers;
    guint parallel, peopled; // of the possible ones: with copies of one file, and with people
    guint inner, shared;     // their members, and those whose name occurs elsewhere too
} Census;

static void add_possible(Census *census, const Node *member, GHashTable *inner_names)
{
    g_ptr_array_add(census->possible, (gpointer)member);
    for (guint i = 0; i < member->children->len; i++) {
        const guint uses = counts_of(inner_names, ((const Node *)member->children->pdata[i])->name);
        census->inner += uses > 0;
        census->shared += uses > 1;
    }
}

static void count_member(const Survey *survey, Node *member, GHashTable *inner_names,
                         Census *census, const Sections *found)
{
    const Contents contents = contents_of(survey, member);
    if (is_extra_work(survey, member)) {
        g_hash_table_add(found->sections, member);
        return;
    }
    census->workers += member->has_work;
    if (is_plainly_section(survey, member, contents)) {
        g_hash_table_add(found->sections, member);
        census->sections++;
    } else if (contents.workers > 0 && !contents.has_own_work && !is_known(survey, member)) {
        const guint people = people_in(survey, member, inner_names);
        add_possible(census, member, inner_names);
        census->parallel += contents.has_parallel;
        census->peopled += people > 0;
        census->crowded = !census->crowded && contents.workers > 1 ? member : census->crowded;
        if ((people > 1 && (contents.has_parallel || contents.workers == 1)) ||
            (people > 0 && is_group_name(member->name)))
            g_hash_table_add(found->mixed, member);
    } else if (names_in_download(survey, member) == 1 && !is_known(survey, member)) {
        add_possible(census, member, inner_names);
    } else {
        census->students += member->has_work;
    }
}

Sections find_sections(const Survey *survey, const Node *folder)
{
    Sections found = {g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    if (survey->is_plain)
        return found;
    g_autoptr(GHashTable) inner_names = counts_new();
    g_autoptr(GPtrArray) possible = g_ptr_array_new();
    Census census = {possible};
    count_inner_names(folder, 0, inner_names);
    for (guint i = 0; i < folder->children->len; i++)
        if (is_member(folder->children->pdata[i]))
            count_member(survey, folder->children->pdata[i], inner_names, &census, &found);
    const bool are_people =
        census.crowded && census.workers > 1 && census.shared * 3 < census.inner * 2;
    const bool all_have_people =
        !survey->is_in_section && census.workers > 1 && census.peopled == census.workers;
    const bool is_doubtful =
        all_have_people || (are_people && census.students < possible->len + (census.parallel > 0));
    if (census.sections > census.students || (are_people && census.parallel == census.workers) ||
        (is_doubtful && survey->has_sections))
        for (guint i = 0; i < possible->len; i++)
            g_hash_table_add(found.sections, possible->pdata[i]);
    else if (is_doubtful)
        found.doubtful = census.crowded ? census.crowded : possible->pdata[0];
    return found;
}

void sections_clear(Sections *sections)
{
    g_hash_table_unref(sections->sections);
    g_hash_table_unref(sections->mixed);
}
