#include "bank/tracks.h"

#include <string.h>

static void track_free(gpointer data)
{
    Track *track = data;
    g_free(track->name);
    g_free(track->title);
    g_ptr_array_unref(track->ids);
    g_free(track);
}

static const Track *find_track(const GPtrArray *tracks, const char *name)
{
    for (guint i = 0; name && i < tracks->len; i++)
        if (g_ascii_strcasecmp(((const Track *)tracks->pdata[i])->name, name) == 0)
            return tracks->pdata[i];
    return NULL;
}

// A topic stands for those of its exercises that the track does not have yet.
static void read_members(Reader *reader, const cJSON *list, const GPtrArray *ids, bool strict,
                         Track *track)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (const cJSON *entry = read_list(reader, list, 1, G_MAXINT) ? list->child : NULL; entry;
         entry = entry->next) {
        const char *name = read_string(reader, entry);
        const guint before = track->ids->len;
        bool is_known = false;
        for (guint i = 0; name && i < ids->len; i++) {
            if (!id_is_within(ids->pdata[i], name))
                continue;
            is_known = true;
            if (g_hash_table_add(taken, ids->pdata[i]))
                g_ptr_array_add(track->ids, ids->pdata[i]);
        }
        if (name && strict && track->ids->len == before)
            reader_fault(reader, entry, "\"%s\" is %s", name,
                         is_known ? "in this track already" : "no exercise and no topic");
    }
}

static const char *read_track_name(Reader *reader, const cJSON *node, const GPtrArray *earlier)
{
    const char *name = read_string(reader, node);
    if (name && !g_regex_match_simple("^[A-Za-z][A-Za-z0-9_-]*\\z", name, 0, 0))
        reader_fault(reader, node,
                     "must start with a letter, and hold only letters, digits, - and _");
    else if (name && (find_track(earlier, name) || g_ascii_strcasecmp(name, WHOLE_COURSE) == 0))
        reader_fault(reader, node, "the name \"%s\" is taken", name);
    return name ? name : "";
}

GPtrArray *read_tracks(Reader *reader, const cJSON *list, const GPtrArray *ids, bool strict)
{
    GPtrArray *tracks = g_ptr_array_new_with_free_func(track_free);
    for (const cJSON *node = read_list(reader, list, 0, 100) ? list->child : NULL; node;
         node = node->next) {
        if (!read_object(reader, node, "name title language exercises"))
            continue;
        Track *track = g_new0(Track, 1);
        track->name =
            g_strdup(read_track_name(reader, read_required(reader, node, "name"), tracks));
        const char *title = read_string(reader, json_get(node, "title"));
        track->title = g_strdup(title ? title : "");
        track->language = read_language(reader, json_get(node, "language"));
        track->ids = g_ptr_array_new();
        read_members(reader, read_required(reader, node, "exercises"), ids, strict, track);
        g_ptr_array_add(tracks, track);
    }
    return tracks;
}

void write_tracks(cJSON *course, const Bank *bank, const GPtrArray *ids)
{
    cJSON *list = NULL;
    for (guint t = 0; t < bank->tracks->len; t++) {
        const Track *track = bank->tracks->pdata[t];
        g_autoptr(GPtrArray) kept = g_ptr_array_new();
        for (guint i = 0; i < track->ids->len; i++)
            if (g_ptr_array_find_with_equal_func((GPtrArray *)ids, track->ids->pdata[i],
                                                 g_str_equal, NULL))
                g_ptr_array_add(kept, track->ids->pdata[i]);
        if (kept->len == 0)
            continue;
        list = list ? list : cJSON_AddArrayToObject(course, "tracks");
        cJSON *node = json_append_object(list);
        json_add_text(node, "name", track->name);
        json_add_text(node, "title", track->title);
        json_add_text(node, "language", track->language ? track->language->key : NULL);
        json_add_texts(node, "exercises", kept);
    }
}

const Track *bank_track(const Bank *bank, const char *name)
{
    return find_track(bank->tracks, name);
}

bool bank_check_track_name(const Bank *bank, const char *name, GError **error)
{
    if (bank_track(bank, name) || g_ascii_strcasecmp(name, WHOLE_COURSE) == 0)
        return true;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < bank->tracks->len; i++)
        g_string_append_printf(names, "%s, ", ((const Track *)bank->tracks->pdata[i])->name);
    return names->len ? fail(error, FAILURE_USAGE, "no track \"%s\"; choose %sor " WHOLE_COURSE,
                             name, names->str)
                      : fail(error, FAILURE_USAGE, "this course has no tracks");
}
