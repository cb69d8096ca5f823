#include "grade/intake.h"

#include "base/cache.h"
#include "grade/collect.h"
#include "grade/layout.h"
#include "grade/sections.h"

#include <string.h>

#define MIXED                                                                                      \
    "Its folders may be different students'. Name each with --student NAME=PATH, or the whole "    \
    "folder if it is one student's"

typedef struct {
    const IntakeOptions *options;
    Terms *terms;
    Collector collector;
    const Layout *layout;
    GHashTable *collections; // by handle
    GPtrArray *submissions;
} Intake;

static Collection *collection_for(Intake *intake, const Owner *owner)
{
    g_autofree char *handle = owner_handle(owner);
    Collection *collection = g_hash_table_lookup(intake->collections, handle);
    if (!collection) {
        Submission *submission = submission_new();
        submission->name = g_strdup(owner->name);
        submission->id = g_strdup(owner->id);
        submission->alias = g_strdup(owner->alias);
        submission->source = g_strdup(owner->source);
        submission->handle = g_steal_pointer(&handle);
        collection = collection_new(&intake->collector, submission);
        g_hash_table_insert(intake->collections, submission->handle, collection);
        g_ptr_array_add(intake->submissions, submission);
    }
    collection_submission(collection)->late |= owner->late;
    return collection;
}

// What may be somebody's work is held under its own name, so that it cannot be overlooked.
static void take_unowned(Intake *intake, const Entry *entry)
{
    const bool is_link = entry->kind == ENTRY_LINK;
    if (!is_link && !is_work_name(entry->path) && !archive_ending(entry->path) &&
        !is_packed_name(entry->path)) {
        strays_add(intake->terms->strays, entry->path, "belongs to no student");
        return;
    }
    g_autofree char *why = is_link
                               ? g_strconcat(entry->path,
                                             " is a link, and was not followed; put a copy in its "
                                             "place, or leave it out with --ignore",
                                             NULL)
                               : g_strconcat(entry->path,
                                             " belongs to no student; name one with --student, or "
                                             "leave it out with --ignore",
                                             NULL);
    Collection *collection = collection_for(intake, &(Owner){(char *)entry->path});
    collection_submission(collection)->is_unclaimed = true;
    collection_doubt_owner(collection, why);
}

static WalkStep take_from_class(const Entry *entry, gpointer data)
{
    Intake *intake = data;
    if (entry->kind == ENTRY_LITTER || entry_is_folder(entry, intake->options->own_folder))
        return WALK_SKIP_FOLDER;
    const Ownership found = layout_ownership(intake->layout, entry);
    if (!found.owner) {
        if (entry->kind != ENTRY_FOLDER && !found.is_ignored)
            take_unowned(intake, entry);
        return WALK_ON;
    }
    Collection *collection = collection_for(intake, found.owner);
    if (found.is_repeated) {
        g_autofree char *why = g_strdup_printf(
            "The class has %s twice, so this may be two students' work; give each a folder with a "
            "name of its own",
            entry->path);
        collection_doubt_owner(collection, why);
    }
    if (found.is_mixed)
        collection_doubt_owner(collection, MIXED);
    g_autofree char *path =
        g_build_filename(found.owner->file ? found.owner->file : "", found.rest, NULL);
    collection_add(collection, entry, (Place){path, path_parts(found.rest), found.owner->arrival});
    return WALK_ON;
}

static bool take_class(Intake *intake, const char *path, GError **error)
{
    const IntakeOptions *options = intake->options;
    const LayoutOptions reading = {options->bank, intake->collector.roster, &options->placement,
                                   options->own_folder};
    g_autoptr(Layout) layout = layout_read(path, &reading, error);
    intake->layout = layout;
    if (!layout || !walk_path(path, take_from_class, intake, error))
        return false;
    intake->terms->layout = layout_describe(layout);
    submissions_sort(intake->submissions);
    for (guint i = 0; i < intake->submissions->len; i++) {
        const Submission *submission = intake->submissions->pdata[i];
        Collection *collection = g_hash_table_lookup(intake->collections, submission->handle);
        if (collection_is_download(collection) ||
            (!submission->source && is_section_name(submission->name) &&
             collection_has_parallel_files(collection)))
            collection_doubt_owner(collection, "It is an archive of several students' work; "
                                               "unpack it, or grade it with --class");
    }
    return intake->submissions->len > 0 ||
           fail(error, FAILURE_USAGE,
                "%s holds no submission: a class has a folder or an archive for each student, or "
                "is a download from Canvas, Moodle, Blackboard or D2L",
                path);
}

typedef struct {
    const Intake *intake;
    Collection *collection;
} Single;

static WalkStep take_from_folder(const Entry *entry, gpointer data)
{
    const Single *single = data;
    if (entry_is_folder(entry, single->intake->options->own_folder))
        return WALK_SKIP_FOLDER;
    collection_add(single->collection, entry, (Place){entry->path, path_parts(entry->path)});
    return WALK_ON;
}

// A download is plain to see. Folders side by side may also be one student's drafts.
static bool check_is_no_class(const Collection *collection, const char *path, GError **error)
{
    if (collection_is_download(collection))
        return fail(error, FAILURE_USAGE,
                    "%s is a class's download, not one student's work; grade it with --class",
                    path);
    if (collection_has_parallel_files(collection))
        g_ptr_array_add(collection_submission(collection)->notes,
                        g_strdup("Several of its folders hold the same exercise. If they are "
                                 "different students', grade it with --class."));
    return true;
}

static bool take_single(Intake *intake, const char *path, GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *last = g_path_get_basename(whole), *file = name_as_text(last);
    const bool is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autofree char *name = g_strndup(file, strlen(file) - (is_file ? archive_ending(file) : 0));
    g_autofree char *as_given = name_as_text(path);
    const bool is_taken = g_hash_table_contains(intake->collections, name);
    if (is_taken && g_hash_table_contains(intake->collections, as_given))
        return fail(error, FAILURE_USAGE, "two submissions are named %s; give their whole paths",
                    name);
    Single single = {intake, collection_for(intake, &(Owner){is_taken ? as_given : name})};
    const char *shown = archive_ending(file) ? file : as_given;
    if (!is_file || !archive_ending(file))
        collection_submission(single.collection)->folder =
            is_file ? g_get_current_dir() : g_strdup(whole);
    if (is_file)
        collection_add(single.collection, &(Entry){ENTRY_FILE, shown, path}, (Place){shown});
    return (is_file || walk_path(path, take_from_folder, &single, error)) &&
           check_is_no_class(single.collection, path, error);
}

static int compare_pieces(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const Piece *const *)a)->id, (*(const Piece *const *)b)->id);
}

static void seal(Submission *submission)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_ptr_array_sort(submission->pieces, compare_pieces);
    cache_key_add_text(sum, submission->variant);
    for (guint i = 0; i < submission->pieces->len; i++) {
        const Piece *piece = submission->pieces->pdata[i];
        cache_key_add_text(sum, piece->id);
        cache_key_add_text(sum, piece->digest);
    }
    submission->digest = g_strdup(g_checksum_get_string(sum));
}

static bool conclude(const Intake *intake, GError **error)
{
    if (!uses_check(intake->collector.uses, error))
        return false;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < intake->submissions->len; i++) {
        Submission *submission = intake->submissions->pdata[i];
        if (!collection_finish(g_hash_table_lookup(intake->collections, submission->handle), error))
            return false;
        intake_answers(submission, intake->collector.matcher, intake->terms,
                       intake->options->record);
        seal(submission);
        cache_key_add_text(sum, submission->handle);
        cache_key_add_text(sum, submission->digest);
    }
    intake_check_variants(intake->submissions, intake->terms);
    intake->terms->class_size = intake->submissions->len;
    intake->terms->class_digest = g_strdup(g_checksum_get_string(sum));
    return true;
}

GPtrArray *intake_submissions(const char *const *paths, const IntakeOptions *options, Terms *terms,
                              GError **error)
{
    g_autoptr(GArray) uses = uses_read(&options->placement, terms, error);
    if (!uses)
        return NULL;
    g_autoptr(Matcher) matcher = matcher_new(options->bank, terms);
    g_autoptr(Guesser) guesser = guesser_new(options->bank, terms);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)submission_free);
    g_autoptr(GHashTable) collections =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)collection_free);
    const Collector collector = {terms, matcher, guesser, options->roster, uses, options->record};
    Intake intake = {options, terms, collector, NULL, collections, all};
    record_begin(options->record);
    for (; *paths; paths++)
        if (!(terms->is_class ? take_class : take_single)(&intake, *paths, error))
            return NULL;
    return conclude(&intake, error) && record_commit(options->record, error) ? g_steal_pointer(&all)
                                                                             : NULL;
}
