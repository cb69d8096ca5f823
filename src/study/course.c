#include "study/course.h"

#include "base/cache.h"
#include "base/files.h"
#include "config.h"

#include <fcntl.h>
#include <unistd.h>

// Each exercise's kind, language, points and title.
#define SUMMARIES_TYPE G_VARIANT_TYPE("a(yyds)")

const char *const standing_names[] = {"new", "tried", "answered", "passed"};

// Their stamps change when an exercise gains or loses a language.
static void add_kernel_folders(GChecksum *key, const Bank *bank)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < bank->ids->len; i++) {
        char *folder = g_path_get_dirname(bank->ids->pdata[i]);
        if (!g_hash_table_add(seen, folder))
            continue;
        g_autofree char *path = bank_path(bank, "kernels", folder, "");
        const FileStamp stamp = file_stamp(AT_FDCWD, path);
        g_checksum_update(key, (const guchar *)&stamp, sizeof stamp);
    }
}

static char *summaries_key(const Bank *bank)
{
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *root = g_canonicalize_filename(bank->root, NULL);
    cache_key_add_text(key, "summaries " VERSION);
    cache_key_add_text(key, root);
    cache_key_add_text(key, bank->language->key);
    add_kernel_folders(key, bank);
    // Paths from the folder itself are quicker to follow.
    g_autofree char *path = g_build_filename(root, "exercises", NULL);
    const int folder = open(path, O_PATH | O_CLOEXEC);
    for (guint i = 0; i < bank->ids->len; i++) {
        g_autofree char *name = g_strconcat(bank->ids->pdata[i], ".json", NULL);
        const FileStamp stamp = file_stamp(folder, name);
        cache_key_add_text(key, bank->ids->pdata[i]);
        g_checksum_update(key, (const guchar *)&stamp, sizeof stamp);
    }
    close(folder);
    return g_strdup(g_checksum_get_string(key));
}

static GVariant *read_summaries(const Bank *bank, GError **error)
{
    g_auto(GVariantBuilder) all = G_VARIANT_BUILDER_INIT(SUMMARIES_TYPE);
    for (guint i = 0; i < bank->ids->len; i++) {
        g_autoptr(Exercise) summary = exercise_load_summary(bank, bank->ids->pdata[i], error);
        if (!summary)
            return NULL;
        g_variant_builder_add(&all, "(yyds)", summary->kind, summary->language->index,
                              summary->points, summary->title);
    }
    return g_variant_ref_sink(g_variant_builder_end(&all));
}

// Looking at a thousand files takes a tenth of the time of reading them.
static GVariant *recall_summaries(const Bank *bank, GError **error)
{
    g_autofree char *key = summaries_key(bank);
    g_autoptr(GBytes) known = cache_get(key);
    if (known)
        return g_variant_ref_sink(g_variant_new_from_bytes(SUMMARIES_TYPE, known, TRUE));
    GVariant *summaries = read_summaries(bank, error);
    if (summaries && bank->ids->len > 0)
        cache_put(key, g_variant_get_data(summaries), g_variant_get_size(summaries));
    return summaries;
}

bool course_leaves_out_other_languages(const Bank *bank)
{
    return !bank->is_published && bank_has_language(bank, bank->language);
}

static GHashTable *numbers_of(const GPtrArray *ids)
{
    GHashTable *numbers = g_hash_table_new(g_str_hash, g_str_equal); // from 1
    for (guint i = 0; i < ids->len; i++)
        g_hash_table_insert(numbers, ids->pdata[i], GUINT_TO_POINTER(i + 1));
    return numbers;
}

Course *course_open(const Bank *bank, const Work *work, GError **error)
{
    g_autoptr(Course) course = g_new(Course, 1);
    *course = (Course){bank,
                       work,
                       g_new0(CourseEntry, bank->ids->len),
                       bank->ids->len,
                       .leaves_out = course_leaves_out_other_languages(bank),
                       .summaries = recall_summaries(bank, error)};
    if (!course->summaries)
        return NULL;
    course->track = bank_track(bank, work->track);
    const GPtrArray *followed = course->track ? course->track->ids : bank->ids;
    g_autoptr(GHashTable) numbers = numbers_of(followed);
    guint others = followed->len;
    for (guint i = 0; i < course->count; i++) {
        const guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, bank->ids->pdata[i]));
        CourseEntry *entry = &course->entries[number ? number - 1 : others++];
        entry->is_off_track = number == 0;
        guchar kind = 0, language = 0;
        g_variant_get_child(course->summaries, i, "(yyd&s)", &kind, &language, &entry->points,
                            &entry->title);
        entry->id = bank->ids->pdata[i];
        entry->kind = kind;
        entry->only_in = language == bank->language->index ? NULL : &source_languages[language];
    }
    return course_refresh(course, error) ? g_steal_pointer(&course) : NULL;
}

// `answers` is NULL unless the bank is published.
static Standing standing_of(const CourseEntry *entry, GHashTable *answers)
{
    if (answers && entry->kind != KIND_CODE)
        return g_hash_table_contains(answers, entry->id) ? STANDING_ANSWERED : STANDING_NEW;
    if (entry->state.verdict == VERDICT_MISSING)
        return STANDING_NEW;
    return entry->state.verdict == VERDICT_PASS ? STANDING_PASSED : STANDING_TRIED;
}

bool course_refresh(Course *course, GError **error)
{
    g_autoptr(Progress) progress = progress_read(course->work, error);
    const bool published = course->bank->is_published;
    g_autoptr(GHashTable) answers =
        progress && published ? work_answers(course->work, error) : NULL;
    if (!progress || (published && !answers))
        return false;
    for (CourseEntry *entry = course->entries; entry < course->entries + course->count; entry++) {
        entry->state = progress_of(progress, entry->id);
        entry->state.review &= !published;
        entry->standing = standing_of(entry, answers);
        g_autofree char *topic = id_topic(entry->id);
        entry->is_skipped = progress_skips(progress, topic);
        entry->is_extra = entry->is_off_track || entry->is_skipped ||
                          (course->leaves_out && entry->only_in && entry->standing == STANDING_NEW);
    }
    g_clear_pointer(&course->progress, progress_free);
    course->progress = g_steal_pointer(&progress);
    return true;
}

void course_free(Course *course)
{
    g_clear_pointer(&course->progress, progress_free);
    g_clear_pointer(&course->summaries, g_variant_unref);
    g_free(course->entries);
    g_free(course);
}

bool entry_is_done(const CourseEntry *entry)
{
    return entry->standing >= STANDING_ANSWERED;
}

const CourseEntry *course_find(const Course *course, const char *id)
{
    for (guint i = 0; i < course->count; i++)
        if (g_strcmp0(course->entries[i].id, id) == 0)
            return &course->entries[i];
    return NULL;
}

GPtrArray *course_entries(const Course *course, const GPtrArray *ids)
{
    GPtrArray *entries = g_ptr_array_sized_new(ids->len);
    g_autoptr(GHashTable) wanted = numbers_of(ids);
    for (guint i = 0; i < course->count; i++)
        if (g_hash_table_contains(wanted, course->entries[i].id))
            g_ptr_array_add(entries, &course->entries[i]);
    return entries;
}

static const CourseEntry *first_undone(const Course *course, size_t start)
{
    for (size_t step = 0; step < course->count; step++) {
        const CourseEntry *entry = &course->entries[(start + step) % course->count];
        if (!entry_is_done(entry) && !entry->is_extra)
            return entry;
    }
    return NULL;
}

const CourseEntry *course_after(const Course *course, const CourseEntry *from)
{
    return first_undone(course, (size_t)(from - course->entries) + 1);
}

const CourseEntry *course_next(const Course *course)
{
    const CourseEntry *place = course_find(course, progress_place(course->progress));
    return first_undone(course, place ? (size_t)(place - course->entries) : 0);
}

static void count_in(CourseTotals *totals, const CourseEntry *entry)
{
    if (entry->is_extra) {
        totals->extra_done += entry_is_done(entry);
        totals->extra_left += !entry_is_done(entry);
        return;
    }
    totals->count++;
    totals->done += entry_is_done(entry);
    totals->answered += entry->standing == STANDING_ANSWERED;
    totals->review += entry->state.review;
    const double missed = entry->state.missed;
    if (entry->standing == STANDING_PASSED)
        totals->points += missed > 0 ? score_round(entry->points * (1 - missed)) : entry->points;
    totals->max_points += entry->points;
}

CourseTotals course_totals(const Course *course)
{
    CourseTotals totals = {0};
    for (guint i = 0; i < course->count; i++)
        count_in(&totals, &course->entries[i]);
    return totals;
}

static void clear_tally(gpointer data)
{
    g_free(((CourseTotals *)data)->topic);
}

GArray *course_topics(const Course *course)
{
    GArray *topics = g_array_new(FALSE, TRUE, sizeof(CourseTotals));
    g_array_set_clear_func(topics, clear_tally);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal); // from 1
    for (guint i = 0; i < course->count; i++) {
        if (course->entries[i].is_extra)
            continue;
        g_autofree char *topic = id_topic(course->entries[i].id);
        if (!g_hash_table_contains(numbers, topic)) {
            const CourseTotals fresh = {g_strdup(topic)};
            g_array_append_val(topics, fresh);
            g_hash_table_insert(numbers, fresh.topic, GUINT_TO_POINTER(topics->len));
        }
        const guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, topic));
        count_in(&g_array_index(topics, CourseTotals, number - 1), &course->entries[i]);
    }
    return topics;
}

static gint64 turn_of(const CourseEntry *entry)
{
    if (entry->state.review)
        return -2;
    return entry->standing == STANDING_NEW ? -1 : (gint64)entry->state.asked;
}

static gint compare_turns(gconstpointer a, gconstpointer b)
{
    const gint64 first = turn_of(*(const CourseEntry *const *)a),
                 second = turn_of(*(const CourseEntry *const *)b);
    return (first > second) - (first < second);
}

GPtrArray *course_round(const Course *course, const GPtrArray *ids, guint count)
{
    // With no progress to go by, only chance keeps one round from repeating the last.
    const bool by_chance = !course->work->is_initialised && !course->bank->is_published;
    GPtrArray *round = g_ptr_array_new();
    g_autoptr(GPtrArray) entries = course_entries(course, ids);
    // Extras are asked only where nothing else was chosen. What is chosen by name is wanted,
    // whatever the track.
    const bool is_named = ids->len < course->count;
    for (int with_extras = 0; with_extras <= 1 && round->len == 0; with_extras++) {
        for (guint i = 0; i < entries->len; i++) {
            const CourseEntry *entry = entries->pdata[i];
            if (entry->kind != KIND_CODE && entry->standing != STANDING_ANSWERED &&
                (with_extras || !entry->is_extra || (is_named && !entry->only_in)))
                g_ptr_array_add(round, (gpointer)entry);
        }
    }
    while (by_chance && round->len > count)
        g_ptr_array_remove_index(round, (guint)g_random_int_range(0, (gint32)round->len));
    g_ptr_array_sort(round, compare_turns); // stable, so ties keep the course's order
    g_ptr_array_set_size(round, (gint)MIN(round->len, count));
    return round;
}
