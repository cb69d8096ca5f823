#include "grade/layout.h"

#include "bank/student.h"

#include <string.h>

enum { DEEPEST_WRAPPER = 4 };

// Both have the same named parts. Canvas's text and link entries have no upload number.
#define CANVAS_NAME                                                                                \
    "^(?|(?<name>.+?)_(?<late>LATE_|late_)?(?<id>\\d+)|(?<name>)(?<late>LATE_)?(?<id>anon_[^_]+))" \
    "_(?:(?<upload>\\d+)_|(?=(?:text|link)\\.html$))(?<file>.+)$"
#define MOODLE_NAME "^(?<name>.+?)(?:_(?<id>\\d+))?_assignsubmission_[a-z]+_?(?<file>.*)$"

// What lies directly in one folder of the class.
typedef struct {
    const Bank *bank;
    const char *prefix;
    GHashTable *members; // its folders and archives
    char *folder;        // one of them that is a folder
    guint topics;        // how many of them are named after one
    bool has_work, has_canvas, has_moodle;
} Survey;

static const GRegex *compiled(GRegex **regex, const char *pattern)
{
    if (!*regex)
        *regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    return *regex;
}

static char *part_of(const GMatchInfo *match, const char *name)
{
    g_autofree char *part = g_match_info_fetch_named(match, name);
    return part && *part ? g_steal_pointer(&part) : NULL;
}

static Owner *owner_by_pattern(const GRegex *regex, const char *member)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, member, 0, &match))
        return NULL;
    g_autofree char *late = part_of(match, "late"), *upload = part_of(match, "upload");
    Owner *owner = g_new(Owner, 1);
    *owner = (Owner){.name = part_of(match, "name"),
                     .id = part_of(match, "id"),
                     .late = late != NULL,
                     .upload = upload ? g_ascii_strtoull(upload, NULL, 10) : 0,
                     .path = part_of(match, "file")};
    if (!owner->name) // anonymous grading
        owner->name = g_steal_pointer(&owner->id);
    return owner;
}

static Owner *canvas_owner(const char *member)
{
    static GRegex *regex;
    return owner_by_pattern(compiled(&regex, CANVAS_NAME), member);
}

static Owner *moodle_owner(const char *member)
{
    static GRegex *regex;
    return owner_by_pattern(compiled(&regex, MOODLE_NAME), member);
}

static Owner *plain_owner(const char *member, bool is_folder)
{
    const gsize ending = is_folder ? 0 : archive_ending(member);
    if (!is_folder && !ending)
        return NULL;
    Owner *owner = g_new0(Owner, 1);
    owner->name = g_strndup(member, strlen(member) - ending);
    owner->path = ending ? g_strdup(member) : NULL;
    return owner;
}

// The first part of the entry's path below `prefix`, or NULL when it is not below it.
static char *member_of(const Entry *entry, const char *prefix, const char **rest, bool *is_folder)
{
    if (!g_str_has_prefix(entry->path, prefix) || entry->kind == ENTRY_LITTER)
        return NULL;
    const char *start = entry->path + strlen(prefix), *end = strchrnul(start, '/');
    *rest = *end ? end + 1 : end;
    *is_folder = *end || entry->kind == ENTRY_FOLDER || entry->kind == ENTRY_UNREADABLE;
    const bool leads_up = end == start + 2 && g_str_has_prefix(start, "..");
    return end == start || leads_up ? NULL : g_strndup(start, (gsize)(end - start));
}

Owner *layout_owner(const Layout *layout, const Entry *entry)
{
    const char *rest = NULL;
    bool is_folder = false;
    g_autofree char *member = member_of(entry, layout->wrapper, &rest, &is_folder);
    Owner *owner = member ? moodle_owner(member) : NULL;
    if (member && !owner && layout->is_from_canvas)
        owner = canvas_owner(member);
    if (member && !owner)
        owner = plain_owner(member, is_folder);
    if (!owner)
        return NULL;
    g_autofree char *head = owner->path;
    owner->path = g_build_filename(head ? head : "", rest, NULL);
    owner->depth = path_parts(rest);
    return owner;
}

Owner *owner_in_path(const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    Owner *owner = NULL;
    for (char **part = parts; *part && !owner; part++) {
        owner = moodle_owner(*part);
        if (!owner && (!part[1] || archive_ending(*part)))
            owner = canvas_owner(*part);
    }
    return owner;
}

void owner_free(Owner *owner)
{
    if (!owner)
        return;
    g_free(owner->name);
    g_free(owner->id);
    g_free(owner->path);
    g_free(owner);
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

static WalkStep note_member(const Entry *entry, gpointer data)
{
    Survey *survey = data;
    const char *rest = NULL;
    bool is_folder = false;
    g_autofree char *member = member_of(entry, survey->prefix, &rest, &is_folder);
    if (!member)
        return g_str_has_prefix(survey->prefix, entry->path) ? WALK_ON : WALK_SKIP_FOLDER;
    if (g_hash_table_contains(survey->members, member))
        return WALK_SKIP_FOLDER;
    g_autoptr(Owner) moodle = moodle_owner(member);
    g_autoptr(Owner) canvas = is_folder || moodle ? NULL : canvas_owner(member);
    survey->has_moodle |= moodle != NULL;
    survey->has_canvas |= canvas != NULL;
    survey->has_work |= g_str_has_suffix(member, ".cl") || g_str_equal(member, ANSWERS_FILE);
    survey->topics += is_folder && is_topic(survey->bank, member);
    if (is_folder && !survey->folder)
        survey->folder = g_strdup(member);
    if (is_folder || archive_ending(member))
        g_hash_table_add(survey->members, g_steal_pointer(&member));
    return WALK_SKIP_FOLDER;
}

static void survey_clear(Survey *survey)
{
    g_hash_table_unref(survey->members);
    g_free(survey->folder);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

// Whether class.zip holds just class/, which is then no student even in a class of one.
static bool is_named_after(const char *path, const char *prefix)
{
    g_autofree char *name = g_path_get_basename(path);
    const gsize stem = strlen(name) - archive_ending(name);
    return name[stem] && strncmp(name, prefix, stem) == 0 && g_str_equal(prefix + stem, "/");
}

// A lone folder is a wrapper only if a class turns up inside it: it may be the only student.
static bool look_for_class(const char *path, const Bank *bank, const char *prefix, guint depth,
                           Layout *layout, GError **error)
{
    g_auto(Survey) survey = {bank, prefix,
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (!walk_path(path, note_member, &survey, error))
        return false;
    const guint members = g_hash_table_size(survey.members);
    const bool is_download = survey.has_canvas || survey.has_moodle;
    const bool is_work = !is_download && (survey.has_work || survey.topics > 0);
    if (depth == 0 && is_work && survey.topics == members)
        return fail(error, FAILURE_USAGE,
                    "%s holds one student's work, not a class; grade it without --class", path);
    if (is_download || (!is_work && (members > 1 || is_named_after(path, prefix)))) {
        g_free(layout->wrapper);
        *layout = (Layout){g_strdup(prefix), survey.has_canvas};
    }
    if (is_download || is_work || members != 1 || !survey.folder || depth == DEEPEST_WRAPPER)
        return true;
    g_autofree char *inner = g_strconcat(prefix, survey.folder, "/", NULL);
    return look_for_class(path, bank, inner, depth + 1, layout, error);
}

Layout *layout_survey(const char *path, const Bank *bank, GError **error)
{
    g_autoptr(Layout) layout = g_new0(Layout, 1);
    layout->wrapper = g_strdup("");
    return look_for_class(path, bank, "", 0, layout, error) ? g_steal_pointer(&layout) : NULL;
}

void layout_free(Layout *layout)
{
    g_free(layout->wrapper);
    g_free(layout);
}
