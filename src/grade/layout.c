// A class is read from the top. Each folder on the way is a download, whose names say whose they
// are, or else has members: folders and archives. A member is a student unless it holds students
// itself, as a section or a wrapper round the class does. sections.c tells those apart.
#include "grade/layout.h"

#include "base/paths.h"
#include "base/text.h"
#include "grade/canvas.h"
#include "grade/match.h"
#include "grade/sections.h"

#include <string.h>

#define WORD_ENDS "._- "

struct Layout {
    LayoutOptions options;
    const char *path;
    Listing *listing;
    GHashTable *owners, *ignored, *mixed; // by Node
    GPtrArray *plain;                     // the Nodes of students that no download has named
    const char *system;                   // a download's title, or NULL
    guint sections;
    bool is_anonymous, is_classroom;
};

static bool is_chosen(const Layout *layout, const char *name)
{
    return g_strcmp0(layout->options.placement->layout, name) == 0;
}

static Owner *add_owner(Layout *layout, const Node *node, const char *name)
{
    Owner *owner = g_new0(Owner, 1);
    owner->name = g_strdup(name);
    owner->file = node->children ? NULL : g_strdup(node->name);
    g_hash_table_insert(layout->owners, (gpointer)node, owner);
    return owner;
}

// The longest run of words at the start of `text` that the roster has, or NULL.
static char *known_start(const Layout *layout, const char *text)
{
    g_autofree char *name = g_strdup(text);
    for (gsize end = strlen(name); end-- > 2;) {
        if (!strchr(WORD_ENDS, name[end]) || strchr(WORD_ENDS, name[end - 1]))
            continue;
        name[end] = '\0';
        if (roster_has(layout->options.roster, name))
            return g_steal_pointer(&name);
    }
    return NULL;
}

// A loose file is a student's if its name has just one of the roster's. Work may have it anywhere,
// and another file at its start. An exercise's name is nobody's, and a number only at the start.
static void place_file(Layout *layout, const Node *file)
{
    g_autofree char *owner = NULL;
    for (const char *at = file->name; *at && (at == file->name || file->has_work);) {
        g_autofree char *name = known_start(layout, at);
        const bool counts = name && !is_exercise_name(layout->options.bank, name) &&
                            (at == file->name || name[strspn(name, "0123456789")]);
        at += name ? strlen(name) : strcspn(at, WORD_ENDS);
        at += strspn(at, WORD_ENDS);
        if (counts && owner && !roster_is_same(layout->options.roster, owner, name))
            return;
        if (counts && !owner)
            owner = g_steal_pointer(&name);
    }
    if (owner)
        add_owner(layout, file, owner);
}

static void place_member(Layout *layout, const Node *member, bool is_in_download)
{
    if (!is_member(member)) {
        place_file(layout, member);
    } else if (member->has_work || !is_in_download) {
        g_autofree char *name = member_name(member);
        add_owner(layout, member, name);
        g_ptr_array_add(layout->plain, (gpointer)member);
    }
}

static Survey survey_of(const Layout *layout)
{
    const bool is_plain = is_chosen(layout, "folders");
    const char *named = layout->options.placement->layout;
    return (Survey){layout->options.bank,
                    layout->options.roster,
                    is_chosen(layout, "sections") ? NULL : named,
                    is_plain,
                    is_chosen(layout, "sections"),
                    layout->sections > 0};
}

static bool place_folder(Layout *layout, const Node *folder, GError **error);

static bool place_download(Layout *layout, const Node *folder, Download *download, GError **error)
{
    const Survey survey = survey_of(layout);
    for (guint i = 0; i < folder->children->len; i++) {
        const Node *member = folder->children->pdata[i];
        Owner *owner = g_steal_pointer(&download->owners->pdata[i]);
        if (!owner) {
            if (survey.is_plain || !is_extra_work(&survey, member))
                place_member(layout, member, true);
            else if (!place_folder(layout, member, error))
                return false;
            continue;
        }
        g_hash_table_insert(layout->owners, (gpointer)member, owner);
        layout->is_anonymous |= g_str_has_prefix(owner->name, CANVAS_ANONYMOUS);
        if (download->certainty == MAY_BE)
            return fail(error, FAILURE_USAGE,
                        "the names in %s have two readings. In a download from %s, %s is the file "
                        "%s of the student %s: for that, add --layout %s. If each folder and "
                        "archive is a student of its own, add --layout folders",
                        layout->path, download->title, member->name, owner->file, owner->name,
                        download->source);
    }
    layout->system = download->title;
    return true;
}

static bool place_folder(Layout *layout, const Node *folder, GError **error)
{
    const Survey survey = survey_of(layout);
    g_auto(Download) download = download_read(folder, survey.source, survey.roster);
    if (download.certainty != IS_NOT)
        return place_download(layout, folder, &download, error);
    const Node *wrapper = layout->sections ? NULL : find_wrapper(&survey, folder, layout->path);
    g_auto(Sections) found = find_sections(&survey, folder);
    if (found.doubtful && !wrapper)
        return fail(error, FAILURE_USAGE,
                    "the folders in %s have two readings. If %s is a section that holds students, "
                    "add --layout sections. If it is one student, add --layout folders",
                    layout->path, found.doubtful->path);
    layout->sections += wrapper ? 0 : g_hash_table_size(found.sections);
    for (guint i = 0; i < folder->children->len; i++) {
        const Node *child = folder->children->pdata[i];
        if (g_hash_table_contains(found.mixed, child))
            g_hash_table_add(layout->mixed, (gpointer)child);
        if (!(wrapper && child == wrapper) && !g_hash_table_contains(found.sections, child))
            place_member(layout, child, false);
        else if (!place_folder(layout, child, error))
            return false;
    }
    return true;
}

// GitHub Classroom clones SLUG-LOGIN for each student into SLUG-submissions.
static char *classroom_prefix(const Layout *layout, const Node *member)
{
    g_autofree char *whole = g_canonicalize_filename(layout->path, NULL);
    g_autofree char *last = g_path_get_basename(whole);
    const char *folder = member->parent->parent ? member->parent->name : last;
    const char *ending = g_strrstr(folder, "-submissions");
    return ending ? g_strndup(folder, (gsize)(ending + 1 - folder)) : NULL;
}

static void find_aliases(Layout *layout)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < layout->plain->len; i++) {
        const Owner *owner = g_hash_table_lookup(layout->owners, layout->plain->pdata[i]);
        g_ptr_array_add(names, owner->name);
    }
    g_autofree char *slug = names->len ? classroom_prefix(layout, layout->plain->pdata[0]) : NULL;
    g_autofree char *shared = shared_prefix(names, "-_", layout->options.roster);
    // The "mary-" of a lone mary-ann is no assignment's name.
    const bool is_title = strpbrk(shared, "0123456789") || names->len > 1;
    for (guint i = 0; i < layout->plain->len; i++) {
        Owner *owner = g_hash_table_lookup(layout->owners, layout->plain->pdata[i]);
        const bool has_slug = slug && g_str_has_prefix(owner->name, slug);
        const char *prefix = has_slug ? slug : is_title ? shared : "";
        if (!*prefix || !g_str_has_prefix(owner->name, prefix))
            continue;
        const char *alias = owner->name + strlen(prefix);
        // The 7 of team-7 could be any cell of a sheet.
        if (strlen(alias) > 3 || alias[strspn(alias, "0123456789")])
            owner->alias = g_strdup(alias);
        layout->is_classroom |= has_slug || (g_str_has_suffix(prefix, "-") && owner->alias &&
                                             roster_has(layout->options.roster, alias));
    }
}

// Students of one name in different sections are named by their paths.
static void separate_namesakes(const Layout *layout)
{
    g_autoptr(GHashTable) paths = counts_new(), names = counts_new();
    for (int is_counted = 0; is_counted < 2; is_counted++) {
        for (guint i = 0; i < layout->plain->len; i++) {
            const Node *node = layout->plain->pdata[i];
            Owner *owner = g_hash_table_lookup(layout->owners, node);
            g_autofree char *path = g_build_filename(node->parent->path, owner->name, NULL);
            if (!is_counted && counts_add(paths, path) == 1)
                counts_add(names, owner->name);
            if (is_counted && counts_of(names, owner->name) > 1) {
                g_free(owner->name);
                owner->name = g_steal_pointer(&path);
            }
        }
    }
}

// The one node that `path` names, taken out of its folder. NULL without an error is no fault.
static Node *take_named(const Layout *layout, const char *option, const char *path, GError **error)
{
    g_autofree char *below =
        g_file_test(path, G_FILE_TEST_EXISTS) ? path_below(path, layout->path) : NULL;
    g_autoptr(GPtrArray) found = listing_find(layout->listing, below ? below : path);
    if (found->len == 1) {
        listing_detach(found->pdata[0]);
        return found->pdata[0];
    }
    if (found->len > 1)
        fail(error, FAILURE_USAGE, "%s has %u files or folders named %s; give the whole path",
             layout->path, found->len, path);
    else if (placement_was_typed(layout->options.placement, option))
        fail(error, FAILURE_USAGE, "%s has no file or folder named %s", layout->path, path);
    return NULL;
}

// Adds the Nodes that --student names to `named`.
static bool obey_instructor(Layout *layout, GPtrArray *named, GError **error)
{
    const Placement *placement = layout->options.placement;
    g_autoptr(GError) fault = NULL;
    for (char **path = placement->ignored; path && *path && !fault; path++)
        g_hash_table_add(layout->ignored, take_named(layout, *path, *path, &fault));
    for (char **option = placement->students; option && *option && !fault; option++) {
        g_auto(GStrv) parts = g_strsplit(*option, "=", 2);
        if (g_strv_length(parts) != 2 || !*parts[0])
            return fail(error, FAILURE_USAGE, "--student takes NAME=PATH, such as alice=max.cl");
        Node *node = take_named(layout, *option, parts[1], &fault);
        g_autofree char *name = name_as_text(parts[0]);
        if (node && !g_hash_table_contains(layout->owners, node)) {
            add_owner(layout, node, name);
            g_ptr_array_add(named, node);
        }
    }
    return !fault || fail(error, FAILURE_USAGE, "%s", fault->message);
}

// If the class has a student of that name already, the file becomes part of their submission.
static bool join_student(const Layout *layout, Owner *named, GError **error)
{
    g_autofree char *handle = NULL;
    const Owner *owner = NULL, *found = NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, layout->owners);
    while (g_hash_table_iter_next(&each, NULL, (gpointer *)&owner)) {
        g_autofree char *own = owner_handle(owner);
        const Submission student = {
            .name = owner->name, .id = owner->id, .alias = owner->alias, .handle = own};
        const bool is_only_named = !owner->source && !owner->alias && g_str_equal(own, named->name);
        if (is_only_named || !submission_is_called(&student, named->name))
            continue;
        if (handle && !g_str_equal(handle, own))
            return fail(error, FAILURE_USAGE, "--student: \"%s\" could be %s or %s", named->name,
                        handle, own);
        g_free(handle);
        handle = g_steal_pointer(&own);
        found = owner;
    }
    if (found) {
        g_free(named->name);
        *named = (Owner){g_strdup(found->name), g_strdup(found->id), g_strdup(found->alias),
                         found->source, .file = named->file};
    }
    return true;
}

static bool check_choice(const char *choice, GError **error)
{
    static const char *const choices[] = {DOWNLOAD_SOURCES, "folders", "sections", NULL};
    g_autofree char *all = g_strjoinv(", ", (char **)choices);
    return !choice || g_strv_contains(choices, choice) ||
           fail(error, FAILURE_USAGE, "--layout takes one of: %s", all);
}

static bool check_is_class(const Layout *layout, GError **error)
{
    const Survey survey = survey_of(layout);
    if (survey.source && !survey.is_plain && !layout->system)
        return fail(error, FAILURE_USAGE, "no name in %s has the form that --layout %s reads",
                    layout->path, survey.source);
    const bool has_other_owners = g_hash_table_size(layout->owners) > layout->plain->len;
    return has_other_owners || !is_one_submission(&survey, layout->listing->root) ||
           fail(error, FAILURE_USAGE,
                "%s holds one student's work, not a class; grade it without --class. If its files "
                "are different students', name them with --student or with a --sheet",
                layout->path);
}

Layout *layout_read(const char *path, const LayoutOptions *options, GError **error)
{
    g_autoptr(Layout) layout = g_new(Layout, 1);
    *layout = (Layout){*options,
                       path,
                       listing_read(path, options->own_folder, error),
                       g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)owner_free),
                       g_hash_table_new(NULL, NULL),
                       g_hash_table_new(NULL, NULL),
                       g_ptr_array_new()};
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    if (!layout->listing || !check_choice(options->placement->layout, error) ||
        !obey_instructor(layout, named, error) ||
        !place_folder(layout, layout->listing->root, error) || !check_is_class(layout, error))
        return NULL;
    find_aliases(layout);
    separate_namesakes(layout);
    for (guint i = 0; i < named->len; i++)
        if (!join_student(layout, g_hash_table_lookup(layout->owners, named->pdata[i]), error))
            return NULL;
    return g_steal_pointer(&layout);
}

void layout_free(Layout *layout)
{
    g_clear_pointer(&layout->listing, listing_free);
    g_hash_table_unref(layout->owners);
    g_hash_table_unref(layout->ignored);
    g_hash_table_unref(layout->mixed);
    g_ptr_array_unref(layout->plain);
    g_free(layout);
}

char *layout_describe(const Layout *layout)
{
    GString *text = g_string_new(NULL);
    if (layout->system)
        g_string_printf(text, "%s download from %s", layout->is_anonymous ? "an anonymous" : "a",
                        layout->system);
    else
        g_string_assign(text, layout->is_classroom ? "repositories from GitHub Classroom"
                                                   : "a folder or a file for each student");
    if (layout->system && layout->plain->len > 0)
        g_string_append_printf(text, " and %u other submission%s", layout->plain->len,
                               text_plural(layout->plain->len));
    if (layout->sections)
        g_string_append_printf(text, ", in %u section%s", layout->sections,
                               text_plural(layout->sections));
    return g_string_free(text, FALSE);
}

Ownership layout_ownership(const Layout *layout, const Entry *entry)
{
    const Node *own = g_hash_table_lookup(layout->listing->nodes, entry->path);
    for (const Node *node = own; node; node = node->parent) {
        if (g_hash_table_contains(layout->ignored, node))
            return (Ownership){.is_ignored = true};
        const Owner *owner = g_hash_table_lookup(layout->owners, node);
        if (owner)
            return (Ownership){owner, entry->path + strlen(node->path) + (node != own), false,
                               !owner->id && own->times_listed > 1 &&
                                   (node == own || !own->children),
                               g_hash_table_contains(layout->mixed, node)};
    }
    return (Ownership){0};
}
