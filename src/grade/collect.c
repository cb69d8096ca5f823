// A file becomes a candidate for one exercise, or a stray. A stray that may be work also becomes a
// doubt, so that no exercise gets a 0 while its work may lie unread. choice.c weighs them.
#include "grade/collect.h"

#include "base/paths.h"
#include "base/text.h"
#include "grade/content.h"
#include "grade/download.h"

#include <string.h>

enum {
    ARCHIVE_SIZE_LIMIT = 512 << 20, // of one inside another, which is held in memory
    UNPACKED_LIMIT = 256 << 20,
    MEMBER_LIMIT = 20000,
    NESTING_LIMIT = 3,
};
// Litter counts toward no other limit. This one bounds the time that skipping it takes.
#define LITTER_LIMIT (G_GUINT64_CONSTANT(8) << 30)

#define ADVICE "; name the file to grade with --use"
// Files in which a kernel may have been saved or pasted, and formats that are not read.
#define SOURCE_NAME                                                                                \
    "(?i)(^|/)[^./]*$|\\.(txt|c|cc|cpp|cuh|h|hpp|ocl|clc|opencl|rtf|py|ipynb|bak|cl~)$"
#define DOCUMENT_NAME "(?i)\\.(docx?|odt|pages|pdf|png|jpe?g|heic)$"
// A bank has such files, named after its exercises.
#define DATA_NAME "\\.(json|md|bin|npy)$"
#define ANSWERS_NAME "(?i)answer[^/]*$"
#define TEXT_ENTRY_NAME "onlinetext.html" // what a student typed into Moodle

struct Collection {
    const Collector *collector;
    Submission *submission;
    FileChoice *choice;
    GPtrArray *uses; // those that name this student, the latest for each exercise
    GPtrArray *used; // those of them that have met their file
    guint64 unpacked, members, litter;
    char *unknown, *document; // the first file of no known kind, and the first document; or NULL
    bool is_owner_doubted;
    // Signs that it is a class.
    GHashTable *owners, *paths_by_name;
    bool has_own_work, has_parallel_files;
};

// An entry on its way in.
typedef struct {
    Collection *collection;
    Place place;
    const char *member; // its name in the class, or that of its archive
    guint nesting;      // in the student's own archives
} Origin;

static void take(const Entry *entry, Origin source);

static gboolean is_for_same_exercise(gconstpointer first, gconstpointer second)
{
    return g_str_equal(((const Use *)first)->id, ((const Use *)second)->id);
}

Collection *collection_new(const Collector *collector, Submission *submission)
{
    Collection *collection = g_new(Collection, 1);
    *collection = (Collection){collector,
                               submission,
                               choice_new(),
                               g_ptr_array_new(),
                               g_ptr_array_new(),
                               .owners = counts_new(),
                               .paths_by_name = counts_new()};
    for (guint i = 0; i < collector->uses->len; i++) {
        Use *use = &g_array_index(collector->uses, Use, i);
        if (!use_applies(use, submission))
            continue;
        use->students++;
        if (!g_ptr_array_find_with_equal_func(collection->uses, use, is_for_same_exercise, NULL))
            g_ptr_array_add(collection->uses, use);
    }
    return collection;
}

void collection_free(Collection *collection)
{
    choice_free(collection->choice);
    g_ptr_array_unref(collection->uses);
    g_ptr_array_unref(collection->used);
    g_hash_table_unref(collection->owners);
    g_hash_table_unref(collection->paths_by_name);
    g_free(collection->unknown);
    g_free(collection->document);
    g_free(collection);
}

Submission *collection_submission(const Collection *collection)
{
    return collection->submission;
}

static const char *shown_path(Origin source)
{
    return *source.place.path ? source.place.path : source.member;
}

static void leave_out(Origin source, const char *why)
{
    strays_add(source.collection->submission->strays, shown_path(source), "%s", why);
}

// Leaves it out, and holds these exercises. `ids` ends in NULL; without it, all are held.
static void doubt(Origin source, DoubtKind kind, const char *const *ids, const char *why)
{
    leave_out(source, why);
    g_autofree char *whole = g_strconcat(shown_path(source), " ", why, ADVICE, NULL);
    Doubt doubt = {kind, NULL, shown_path(source), whole, source.place.arrival};
    if (!ids)
        choice_add_doubt(source.collection->choice, doubt);
    for (; ids && (doubt.id = *ids); ids++)
        choice_add_doubt(source.collection->choice, doubt);
}

static bool is_over_limit(const Collection *collection)
{
    return collection->unpacked > UNPACKED_LIMIT || collection->members > MEMBER_LIMIT ||
           collection->litter > LITTER_LIMIT;
}

static WalkStep take_member(const Entry *entry, gpointer data)
{
    Origin source = *(const Origin *)data;
    const guint64 cost = MIN(entry->cost_to_skip, LITTER_LIMIT);
    if (entry->kind == ENTRY_LITTER) {
        source.collection->litter += cost + 512; // a header's size
    } else {
        source.collection->members++;
        source.collection->unpacked += cost;
    }
    if (is_over_limit(source.collection))
        return WALK_STOP;
    g_autofree char *path = g_strconcat(source.place.path, "/", entry->path, NULL);
    source.place.path = path;
    take(entry, source);
    return WALK_ON;
}

// NULL once all of it has been read.
static char *read_archive(const Entry *entry, Origin source)
{
    Collection *collection = source.collection;
    if (source.nesting++ == NESTING_LIMIT)
        return g_strdup("lies in more than 3 archives");
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = entry->on_disk ? NULL : entry_read(entry, ARCHIVE_SIZE_LIMIT, &error);
    if (bytes && g_bytes_get_size(bytes) > ARCHIVE_SIZE_LIMIT)
        return g_strdup("is larger than the limit of 512 MiB");
    collection->litter += bytes ? g_bytes_get_size(bytes) : 0;
    const guint64 before = collection->members;
    if (error || !walk_archive(entry->on_disk, bytes, take_member, &source, &error))
        return g_strconcat("cannot be read: ", error->message, NULL);
    if (is_over_limit(collection))
        return g_strdup("was read only up to the limit of 20,000 files and 256 MiB");
    return collection->members == before ? g_strdup("is an archive with no file in it") : NULL;
}

static Content read_content(const Entry *entry, Origin source)
{
    const Content content = content_read(entry, source.place.depth);
    if (content.bytes && source.nesting > 0)
        source.collection->unpacked += g_bytes_get_size(content.bytes);
    return content;
}

static void learn_language(Collection *collection, const Content *student)
{
    g_autoptr(JsonFile) file = json_parse(student->bytes, STUDENT_FILE, NULL);
    const char *key = file ? json_get_text(file->root, "language") : NULL;
    if (key && source_language_named(key, NULL))
        choice_prefer(collection->choice, source_language_named(key, NULL));
}

// Returns why the candidate is held, if its exercise does not take its language.
static char *weigh_language(const Terms *terms, const char *path, Candidate *candidate)
{
    const int index = terms_index_of(terms, candidate->id);
    candidate->language = kernel_language(path);
    if (index < 0 || !candidate->language)
        return NULL;
    const Item *item = terms_item(terms, (guint)index);
    const SourceLanguage *required = item_required_language(item);
    const bool is_taken = item->languages & language_bit(candidate->language);
    candidate->is_refused = required ? required != candidate->language : !is_taken;
    return candidate->is_refused && !required && !candidate->is_chosen
               ? g_strdup_printf("%s is %s, which this exercise does not take" ADVICE, path,
                                 candidate->language->name)
               : NULL;
}

static void offer(Origin source, const Content *content, Candidate candidate)
{
    const Collector *collector = source.collection->collector;
    g_autofree char *unread = NULL, *digest = NULL;
    if (content->text) {
        digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, content->bytes);
        if (!record_has(collector->record, TABLE_FILES, digest))
            record_put(collector->record, TABLE_FILES, digest, content->bytes);
        candidate.is_starter = is_handed_out(collector->guesser, content->text);
        if (g_str_equal(candidate.id, STUDENT_FILE))
            learn_language(source.collection, content);
    } else {
        leave_out(source, content->why_not);
        unread = g_strconcat(source.place.path, " ", content->why_not, ADVICE, NULL);
    }
    g_autofree char *refusal = weigh_language(collector->terms, source.place.path, &candidate);
    if (!unread && refusal && !candidate.is_starter) {
        leave_out(source, "is in a language that its exercise does not take");
        unread = g_steal_pointer(&refusal);
    }
    candidate.file = source.place.path;
    candidate.member = source.member;
    candidate.digest = unread ? NULL : digest;
    candidate.unread = unread;
    candidate.arrival = source.place.arrival;
    candidate.is_retried = content->is_retried;
    candidate.may_be_garbled = content->may_be_garbled;
    choice_add_candidate(source.collection->choice, candidate);
    if (!content->text || candidate.is_starter || candidate.is_chosen)
        return;
    g_autoptr(GPtrArray) others =
        guess_other_exercises(collector->guesser, candidate.id, content->text);
    g_autofree char *why =
        g_strconcat(candidate.file, " has this exercise's kernel too", ADVICE, NULL);
    for (guint i = 0; i < others->len; i++)
        choice_add_doubt(
            source.collection->choice,
            (Doubt){DOUBT_FILE, others->pdata[i], candidate.file, why, candidate.arrival});
}

// A kernel whose name fits no exercise, or several.
static void take_kernel(const Entry *entry, Origin source)
{
    const Guesser *guesser = source.collection->collector->guesser;
    g_auto(Content) content = read_content(entry, source);
    g_auto(Guess) guess = guess_exercise(guesser, source.place.path, content.text);
    const char *const *ids = (const char *const *)guess.ids->pdata;
    g_autofree char *all = g_strjoinv(" and ", (char **)ids),
                    *fits = g_strconcat("fits ", all, NULL);
    if (content.text && is_handed_out(guesser, content.text))
        leave_out(source, "has nothing that was not handed out");
    else if (guess.is_certain)
        offer(source, &content, (Candidate){ids[0]});
    else if (guess.ids->len == 0)
        leave_out(source, NOT_ASSIGNED);
    else
        doubt(source, DOUBT_KERNEL, ids,
              content.why_not      ? content.why_not
              : !guess.has_clue    ? "fits no exercise"
              : guess.ids->len > 1 ? fits
                                   : "has the name of one exercise and the kernel of another");
}

static bool is_named(GRegex **regex, const char *pattern, Origin source)
{
    return g_regex_match(regex_once(regex, pattern), source.place.path, 0, NULL);
}

// Whether it is a JSON object with an assigned quiz among its keys.
static bool has_answers(const Entry *entry, Origin source)
{
    g_auto(Content) content = read_content(entry, source);
    g_autoptr(JsonFile) file = content.text ? json_parse(content.bytes, entry->path, NULL) : NULL;
    for (const cJSON *key = file ? file->root->child : NULL; key && key->string; key = key->next) {
        g_auto(Match) match = match_quiz(source.collection->collector->matcher, key->string);
        if (match.id)
            return true;
    }
    return false;
}

// A file that is no kernel by its name.
static void take_other(const Entry *entry, Origin source)
{
    static GRegex *is_source, *is_document, *is_data, *is_answers;
    Collection *collection = source.collection;
    const char *path = source.place.path, *closed = why_closed(entry, source.place.depth);
    const bool is_json = g_str_has_suffix(path, ".json");
    const bool is_text_entry = g_str_equal(path, TEXT_ENTRY_NAME);
    const bool may_be_text = is_text_entry || is_named(&is_source, SOURCE_NAME, source);
    const bool may_be_answers = is_named(&is_answers, ANSWERS_NAME, source);
    g_auto(Content) content =
        may_be_text || (is_json && may_be_answers) ? read_content(entry, source) : (Content){0};
    g_auto(Guess) guess = guess_exercise(collection->collector->guesser, path, content.text);
    if (is_json && may_be_answers)
        offer(source, &content, (Candidate){ANSWERS_FILE});
    else if (is_packed_name(path))
        doubt(source, DOUBT_ARCHIVE, NULL, "is packed in a format that is not read");
    else if (closed && may_be_text) // it may be a link to a folder
        doubt(source, DOUBT_FILE, NULL, closed);
    else if (is_text_entry && content.text &&
             (strstr(content.text, "global") || strstr(content.text, "http")))
        doubt(source, DOUBT_FILE, NULL, "may hold a kernel or a link to one");
    else if (!is_named(&is_data, DATA_NAME, source) && (guess.has_clue || guess.has_kernel) &&
             guess.ids->len > 0)
        doubt(source, DOUBT_FILE, (const char *const *)guess.ids->pdata,
              "may hold work, but its name is not that of a kernel file");
    else if (may_be_answers || (is_json && !guess.has_clue && has_answers(entry, source)))
        doubt(source, DOUBT_FILE, (const char *const[]){ANSWERS_FILE, NULL},
              "may hold answers, but is not " ANSWERS_FILE);
    else
        leave_out(source, closed ? closed : "fits no exercise");
    if (!collection->document && is_named(&is_document, DOCUMENT_NAME, source))
        collection->document = g_strdup(path);
    if (!collection->unknown || g_str_has_suffix(collection->unknown, ".txt")) {
        g_free(collection->unknown);
        collection->unknown = g_strdup(path);
    }
}

// Notes the signs that these files are several students'.
static void look_for_class(Origin source, const char *id)
{
    Collection *collection = source.collection;
    const char *path = source.place.path, *name = strrchr(path, '/');
    const bool has_number = strpbrk(path, "0123456789") || strstr(path, "_assign");
    g_autofree char *owner =
        has_number ? download_owner_in(path, collection->collector->roster) : NULL;
    collection->has_own_work |= id && !owner;
    if (owner)
        counts_add(collection->owners, owner);
    g_autofree char *key = id && name ? g_strdup_printf("%u%s", path_parts(path), name) : NULL;
    collection->has_parallel_files |= key && counts_add(collection->paths_by_name, key) > 1;
}

static bool is_file_of(const Use *use, const Entry *entry, Origin source)
{
    g_autofree char *file = name_as_text(use->file);
    return g_str_equal(file, source.place.path) ||
           (!source.nesting && g_str_equal(file, source.member)) ||
           (entry->on_disk && path_is_same(use->file, entry->on_disk));
}

static bool take_if_chosen(const Entry *entry, Origin source)
{
    g_auto(Content) content = {0};
    bool is_chosen = false;
    for (guint i = 0; i < source.collection->uses->len; i++) {
        Use *use = source.collection->uses->pdata[i];
        if (!is_file_of(use, entry, source))
            continue;
        if (!is_chosen)
            content = read_content(entry, source);
        is_chosen = true;
        offer(source, &content, (Candidate){use->id, .rank = 1, .is_chosen = true});
        g_ptr_array_add(source.collection->used, use);
        g_ptr_array_add(
            source.collection->submission->notes,
            g_strdup_printf("%s was chosen for %s with --use.", source.place.path, use->id));
    }
    return is_chosen;
}

static void take_file(const Entry *entry, Origin source)
{
    g_auto(Match) match = match_file(source.collection->collector->matcher, source.place.path);
    if (source.nesting > 0 || !source.collection->collector->terms->is_class)
        look_for_class(source, match.id);
    if (take_if_chosen(entry, source))
        return;
    g_auto(Content) content = match.id ? read_content(entry, source) : (Content){0};
    if (match.id)
        offer(source, &content, (Candidate){match.id, .rank = match.rank});
    else if (!match.is_open)
        leave_out(source, match.why_not);
    else if (kernel_ending(source.place.path))
        take_kernel(entry, source);
    else
        take_other(entry, source);
}

static void take(const Entry *entry, Origin source)
{
    if (entry->kind == ENTRY_FOLDER && !source.collection->unknown)
        source.collection->unknown = entry_skipped_folder(entry);
    if (entry->kind == ENTRY_FOLDER || entry->kind == ENTRY_LITTER)
        return;
    if (entry->kind == ENTRY_UNREADABLE) {
        doubt(source, DOUBT_ARCHIVE, NULL,
              entry->on_disk ? "cannot be read: Permission denied" : "cannot be read");
    } else if (archive_ending(source.place.path)) {
        const char *closed = why_closed(entry, source.place.depth);
        g_autofree char *why = closed ? g_strdup(closed) : read_archive(entry, source);
        if (why)
            doubt(source, DOUBT_ARCHIVE, NULL, why);
    } else {
        take_file(entry, source);
    }
}

void collection_add(Collection *collection, const Entry *entry, Place place)
{
    take(entry, (Origin){collection, place, entry->path});
}

void collection_doubt_owner(Collection *collection, const char *why)
{
    if (!collection->is_owner_doubted)
        choice_add_doubt(collection->choice, (Doubt){DOUBT_OWNER, NULL, "", why});
    collection->is_owner_doubted = true;
}

bool collection_is_download(const Collection *collection)
{
    return g_hash_table_size(collection->owners) > 1 && !collection->has_own_work;
}

bool collection_has_parallel_files(const Collection *collection)
{
    return collection->has_parallel_files;
}

bool collection_finish(Collection *collection, GError **error)
{
    for (guint i = 0; i < collection->uses->len; i++) {
        const Use *use = collection->uses->pdata[i];
        if (g_ptr_array_find(collection->used, use, NULL))
            continue;
        g_autofree char *file = name_as_text(use->file);
        if (g_file_test(use->file, G_FILE_TEST_IS_REGULAR))
            take_if_chosen(&(Entry){ENTRY_FILE, file, use->file},
                           (Origin){collection, {file}, file});
        else if (use->was_typed)
            return fail(error, FAILURE_USAGE, "--use %s: neither %s nor this folder has that file",
                        use->option, collection->submission->handle);
    }
    // Beside starters alone, a document may be the work.
    const char *unknown = !choice_has_candidates(collection->choice, false)  ? collection->unknown
                          : !choice_has_candidates(collection->choice, true) ? collection->document
                                                                             : NULL;
    if (unknown) {
        g_autofree char *why = g_strconcat(
            unknown, " was handed in, but no file has work on an exercise", ADVICE, NULL);
        choice_add_doubt(collection->choice, (Doubt){DOUBT_FILE, NULL, unknown, why});
    }
    choice_decide(collection->choice, collection->submission);
    return true;
}
