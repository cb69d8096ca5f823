#include "grade/intake.h"

#include "bank/exercise.h"
#include "base/cache.h"
#include "grade/layout.h"

#include <stdlib.h>
#include <string.h>

enum {
    ARCHIVE_SIZE_LIMIT = 64 << 20,
    UNPACKED_LIMIT = 256 << 20,
    MEMBER_LIMIT = 20000,
    NESTING_LIMIT = 3,
};

// A submission while it is read.
typedef struct {
    Submission *submission;
    guint64 unpacked, members;
    // Signs that what was given as one submission is a class.
    guint first_owner; // a hash
    bool has_owner, has_other_owner, has_own_work, has_parallel_files;
} Tray;

typedef struct {
    const IntakeOptions *options;
    Terms *terms;
    const Matcher *matcher;
    const Layout *layout;
    char *own_folder;
    GHashTable *trays; // by handle
    GPtrArray *submissions;
} Intake;

// Where an entry lies in a submission.
typedef struct {
    const Intake *intake;
    Tray *tray;
    const char *path;
    guint64 upload;
    guint nesting; // in the student's own archives
    guint depth;   // on disk, below the student's own folder
} Place;

static void take(const Entry *entry, Place place);

static void leave_out(Place place, const char *why)
{
    strays_add(place.tray->submission->strays, *place.path ? place.path : ".", "%s", why);
}

// Inside a student's archive, damage is the student's. Anywhere else it must not cost a score.
static void fail_to_read(Place place, const char *cause)
{
    Submission *submission = place.tray->submission;
    g_autofree char *why = g_strconcat("cannot be read: ", cause, NULL);
    leave_out(place, why);
    if (place.nesting == 0 && !submission->unread)
        submission->unread = g_strdup_printf("%s %s", *place.path ? place.path : "The folder", why);
}

static bool is_over_limit(const Tray *tray)
{
    return tray->unpacked > UNPACKED_LIMIT || tray->members > MEMBER_LIMIT;
}

static WalkStep take_member(const Entry *entry, gpointer data)
{
    Place place = *(const Place *)data;
    place.tray->members++;
    place.tray->unpacked += MIN(entry->cost_to_skip, UNPACKED_LIMIT + 1);
    if (is_over_limit(place.tray))
        return WALK_STOP;
    g_autofree char *path = g_strconcat(place.path, "/", entry->path, NULL);
    place.path = path;
    take(entry, place);
    return WALK_ON;
}

static void take_archive(const Entry *entry, Place place)
{
    if (place.nesting == NESTING_LIMIT) {
        leave_out(place, "lies in more than 3 archives");
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = entry_read(entry, ARCHIVE_SIZE_LIMIT, &error);
    if (!bytes) {
        fail_to_read(place, error->message);
        return;
    }
    place.tray->unpacked += g_bytes_get_size(bytes);
    place.nesting++;
    if (g_bytes_get_size(bytes) > ARCHIVE_SIZE_LIMIT)
        leave_out(place, "is larger than the limit of 64 MiB");
    else if (!walk_bytes(bytes, take_member, &place, &error))
        fail_to_read(place, error->message);
    else if (is_over_limit(place.tray))
        leave_out(place, "was read only up to the limit of 20,000 files and 256 MiB");
}

static void read_piece(const Entry *entry, Place place, const Match *match)
{
    Piece *piece = submission_add_piece(place.tray->submission, match->id, place.path);
    piece->upload = place.upload;
    piece->rank = match->rank;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = entry_read(entry, SOURCE_SIZE_LIMIT, &error);
    if (!bytes) {
        piece->unread = g_strdup_printf("%s cannot be read: %s", place.path, error->message);
        piece->is_retried = place.nesting == 0;
        strays_add(place.tray->submission->strays, place.path, "cannot be read: %s",
                   error->message);
        return;
    }
    place.tray->unpacked += place.nesting ? g_bytes_get_size(bytes) : 0;
    piece->digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    Record *record = place.intake->options->record;
    if (!record_has(record, TABLE_FILES, piece->digest))
        record_put(record, TABLE_FILES, piece->digest, bytes);
}

// The name breaks a tie, so that the order of an archive's members decides nothing.
static bool outranks(Place place, const Match *match, const Piece *rival)
{
    if (place.upload != rival->upload)
        return place.upload > rival->upload;
    return match->rank != rival->rank ? match->rank > rival->rank
                                      : strcmp(place.path, rival->file) <= 0;
}

static void note_owner(Tray *tray, const char *path, bool is_work)
{
    g_autoptr(Owner) owner = owner_in_path(path);
    tray->has_own_work |= is_work && !owner;
    if (!owner)
        return;
    const guint hash = g_str_hash(owner->id ? owner->id : owner->name);
    if (!tray->has_owner)
        tray->first_owner = hash;
    tray->has_owner = true;
    tray->has_other_owner |= hash != tray->first_owner;
}

// As alice/max.cl and bob/max.cl are.
static bool are_parallel(const char *path, const char *other)
{
    const char *name = strrchr(path, '/');
    return name && g_str_has_suffix(other, name) && path_parts(path) == path_parts(other);
}

static void take_file(const Entry *entry, Place place)
{
    Submission *submission = place.tray->submission;
    g_auto(Match) match = match_file(place.intake->matcher, place.path);
    if (!place.intake->terms->is_class)
        note_owner(place.tray, place.path, match.id != NULL);
    if (!match.id) {
        const bool is_packed = g_regex_match_simple("\\.(7z|rar|xz|gz|zst)$", place.path, 0, 0);
        leave_out(place,
                  is_packed ? "is not zip, tar, tar.gz or tar.bz2; unpack it" : match.why_not);
        return;
    }
    Piece *rival = submission_piece(submission, match.id);
    const bool wins = !rival || outranks(place, &match, rival);
    place.tray->has_parallel_files |= rival && are_parallel(place.path, rival->file);
    if (rival)
        strays_add(submission->strays, wins ? rival->file : place.path,
                   "gave way to another file for %s", match.id);
    if (rival && wins)
        g_ptr_array_remove(submission->pieces, rival);
    if (wins)
        read_piece(entry, place, &match);
}

static bool links_within(const Entry *entry, Place place)
{
    if (!entry->on_disk || place.depth == 0)
        return false;
    g_autofree char *folder = g_strdup(entry->on_disk);
    for (guint i = 0; i < place.depth; i++)
        *strrchr(folder, '/') = '\0';
    g_autofree char *root = realpath(folder, NULL), *target = realpath(entry->on_disk, NULL);
    return root && target && g_str_has_prefix(target, root) && target[strlen(root)] == '/' &&
           g_file_test(target, G_FILE_TEST_IS_REGULAR);
}

static void take(const Entry *entry, Place place)
{
    if (entry->kind == ENTRY_FOLDER || entry->kind == ENTRY_LITTER)
        return;
    if (entry->kind == ENTRY_OUTSIDE)
        leave_out(place, "has a path that leads out of its archive");
    else if (entry->kind == ENTRY_UNREADABLE)
        fail_to_read(place, "Permission denied");
    else if (entry->kind == ENTRY_SPECIAL)
        leave_out(place, "is not a plain file");
    else if (entry->kind == ENTRY_LINK && !links_within(entry, place))
        leave_out(place, "is a link, and was not followed");
    else if (archive_ending(place.path))
        take_archive(entry, place);
    else
        take_file(entry, place);
}

static Tray *tray_for(Intake *intake, const char *name, const char *id)
{
    g_autofree char *handle = g_strconcat(name, id ? "_" : NULL, id, NULL);
    Tray *tray = g_hash_table_lookup(intake->trays, handle);
    if (tray)
        return tray;
    tray = g_new0(Tray, 1);
    tray->submission = submission_new();
    tray->submission->name = g_strdup(name);
    tray->submission->id = g_strdup(id);
    tray->submission->handle = g_steal_pointer(&handle);
    g_hash_table_insert(intake->trays, tray->submission->handle, tray);
    g_ptr_array_add(intake->submissions, tray->submission);
    return tray;
}

static bool is_own_folder(const Intake *intake, const Entry *entry)
{
    if (entry->kind != ENTRY_FOLDER || !entry->on_disk || !intake->own_folder)
        return false;
    g_autofree char *folder = realpath(entry->on_disk, NULL);
    return g_strcmp0(folder, intake->own_folder) == 0;
}

static WalkStep take_from_class(const Entry *entry, gpointer data)
{
    Intake *intake = data;
    if (is_own_folder(intake, entry))
        return WALK_SKIP_FOLDER;
    g_autoptr(Owner) owner = layout_owner(intake->layout, entry);
    if (!owner) {
        if (entry->kind != ENTRY_FOLDER && entry->kind != ENTRY_LITTER)
            strays_add(intake->terms->strays, entry->path, "%s",
                       entry->kind == ENTRY_LINK ? "is a link, and was not followed"
                                                 : "belongs to no student");
        return WALK_ON;
    }
    Tray *tray = tray_for(intake, owner->name, owner->id);
    tray->submission->late |= owner->late;
    take(entry, (Place){intake, tray, owner->path, owner->upload, 0, owner->depth});
    return WALK_ON;
}

static bool take_class(Intake *intake, const char *path, GError **error)
{
    g_autoptr(Layout) layout = layout_survey(path, intake->options->bank, error);
    intake->layout = layout;
    if (!layout || !walk_path(path, take_from_class, intake, error))
        return false;
    submissions_sort(intake->submissions);
    return intake->submissions->len > 0 ||
           fail(error, FAILURE_USAGE,
                "%s holds no submission: a class has a folder or an archive for each student, or "
                "is a download from Canvas or Moodle",
                path);
}

static WalkStep take_from_folder(const Entry *entry, gpointer data)
{
    Place place = *(const Place *)data;
    if (is_own_folder(place.intake, entry))
        return WALK_SKIP_FOLDER;
    place.path = entry->path;
    place.depth = path_parts(entry->path);
    take(entry, place);
    return WALK_ON;
}

// A download is plain to see. Folders side by side may also be one student's drafts.
static bool check_is_no_class(const Tray *tray, const char *path, GError **error)
{
    if (tray->has_other_owner && !tray->has_own_work)
        return fail(error, FAILURE_USAGE,
                    "%s is a class's download, not one student's work; grade it with --class",
                    path);
    if (tray->has_parallel_files)
        g_ptr_array_add(tray->submission->notes,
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
    const bool is_taken = g_hash_table_contains(intake->trays, name);
    if (is_taken && g_hash_table_contains(intake->trays, as_given))
        return fail(error, FAILURE_USAGE, "two submissions are named %s; give their whole paths",
                    name);
    Place place = {intake, tray_for(intake, is_taken ? as_given : name, NULL),
                   archive_ending(file) ? file : as_given};
    if (!is_file || !archive_ending(file))
        place.tray->submission->folder = is_file ? g_get_current_dir() : g_strdup(whole);
    if (is_file)
        take(&(Entry){ENTRY_FILE, place.path, path}, place);
    return (is_file || walk_path(path, take_from_folder, &place, error)) &&
           check_is_no_class(place.tray, path, error);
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

static void conclude(const Intake *intake)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < intake->submissions->len; i++) {
        Submission *submission = intake->submissions->pdata[i];
        intake_answers(submission, intake->matcher, intake->terms, intake->options->record);
        seal(submission);
        cache_key_add_text(sum, submission->handle);
        cache_key_add_text(sum, submission->digest);
    }
    intake_check_variants(intake->submissions, intake->terms);
    intake->terms->class_size = intake->submissions->len;
    intake->terms->class_digest = g_strdup(g_checksum_get_string(sum));
}

GPtrArray *intake_submissions(const char *const *paths, const IntakeOptions *options, Terms *terms,
                              GError **error)
{
    g_autoptr(Matcher) matcher = matcher_new(options->bank, terms);
    g_autoptr(GHashTable) trays = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)submission_free);
    g_autofree char *own_folder = options->own_folder ? realpath(options->own_folder, NULL) : NULL;
    Intake state = {options, terms, matcher, NULL, own_folder, trays, all};
    record_begin(options->record);
    for (; *paths; paths++)
        if (!(terms->is_class ? take_class : take_single)(&state, *paths, error))
            return NULL;
    conclude(&state);
    return record_commit(options->record, error) ? g_steal_pointer(&all) : NULL;
}
