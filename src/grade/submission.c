#include "grade/submission.h"

#include "base/text.h"

#include <string.h>

enum { MOST_STRAYS = 1000 };

static gpointer stray_new(void)
{
    return g_new0(Stray, 1);
}

static void stray_free(gpointer data)
{
    Stray *stray = data;
    g_free(stray->file);
    g_free(stray->why);
    g_free(stray);
}

GPtrArray *strays_new(void)
{
    return g_ptr_array_new_with_free_func(stray_free);
}

void strays_add(GPtrArray *strays, const char *file, const char *format, ...)
{
    if (strays->len <= MOST_STRAYS)
        g_ptr_array_add(strays, stray_new());
    Stray *stray = strays->pdata[strays->len - 1];
    if (strays->len > MOST_STRAYS) {
        const guint64 count = stray->file ? g_ascii_strtoull(stray->file, NULL, 10) + 1 : 1;
        g_free(stray->file);
        stray->file = g_strdup_printf("%" G_GUINT64_FORMAT " more", count);
        stray->why = stray->why ? stray->why : g_strdup("too many to name");
        return;
    }
    va_list args;
    va_start(args, format);
    *stray = (Stray){g_strdup(file), g_strdup_vprintf(format, args)};
    va_end(args);
}

static void stray_fields(Codec codec, gpointer data)
{
    Stray *stray = data;
    code_text(codec, "file", &stray->file);
    code_text(codec, "why", &stray->why);
}

void code_strays(Codec codec, GPtrArray *strays)
{
    code_list(codec, "unmatched", strays, stray_new, stray_fields);
}

static gpointer piece_new(void)
{
    return g_new0(Piece, 1);
}

static void piece_free(gpointer data)
{
    Piece *piece = data;
    char *const texts[] = {piece->id,     piece->file,      piece->digest,
                           piece->answer, piece->key,       piece->unread,
                           piece->origin, piece->if_failed, piece->if_not_built};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(piece);
}

static void piece_fields(Codec codec, gpointer data)
{
    Piece *piece = data;
    code_text(codec, "id", &piece->id);
    code_text(codec, "file", &piece->file);
    code_text_or_null(codec, "sha256", &piece->digest);
    code_text_or_null(codec, "answer", &piece->answer);
    code_text_or_null(codec, "origin", &piece->origin);
    code_text_or_null(codec, "key", &piece->key);
    code_text_or_null(codec, "unread", &piece->unread);
    code_text_or_null(codec, "if_failed", &piece->if_failed);
    code_text_or_null(codec, "if_not_built", &piece->if_not_built);
    code_flag(codec, "retried", &piece->is_retried);
}

Submission *submission_new(void)
{
    Submission *submission = g_new0(Submission, 1);
    submission->pieces = g_ptr_array_new_with_free_func(piece_free);
    submission->strays = strays_new();
    submission->notes = g_ptr_array_new_with_free_func(g_free);
    return submission;
}

void submission_free(Submission *submission)
{
    if (!submission)
        return;
    char *const texts[] = {submission->name,   submission->id,      submission->handle,
                           submission->digest, submission->variant, submission->unread,
                           submission->folder, submission->source,  submission->alias,
                           submission->origin};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_ptr_array_unref(submission->pieces);
    g_ptr_array_unref(submission->strays);
    g_ptr_array_unref(submission->notes);
    g_free(submission);
}

void submission_fields(Codec codec, gpointer data)
{
    Submission *submission = data;
    code_text(codec, "name", &submission->name);
    code_text_or_null(codec, "id", &submission->id);
    code_text_or_null(codec, "source", &submission->source);
    code_text_or_null(codec, "alias", &submission->alias);
    code_text(codec, "handle", &submission->handle);
    code_text_or_null(codec, "folder", &submission->folder);
    code_text_or_null(codec, "origin", &submission->origin);
    code_flag(codec, "unclaimed", &submission->is_unclaimed);
    code_flag(codec, "has_work", &submission->has_work);
    code_wide(codec, "attempt", &submission->attempt);
    code_flag(codec, "late", &submission->late);
    code_flag(codec, "namesake", &submission->has_namesake);
    code_text(codec, "sha256", &submission->digest);
    code_text_or_null(codec, "variant", &submission->variant);
    code_text_or_null(codec, "unread", &submission->unread);
    code_list(codec, "pieces", submission->pieces, piece_new, piece_fields);
    code_strays(codec, submission->strays);
    code_texts(codec, "notes", submission->notes);
}

const char *submission_label(const Submission *submission)
{
    return submission->has_namesake ? submission->handle : submission->name;
}

static int compare_handles(gconstpointer a, gconstpointer b)
{
    const char *first = (*(const Submission *const *)a)->handle;
    const char *second = (*(const Submission *const *)b)->handle;
    const int order = g_ascii_strcasecmp(first, second);
    return order ? order : strcmp(first, second);
}

// Without case and accents, which an instructor may well leave out.
static char *name_as_typed(const char *name)
{
    enum { FIRST_ACCENT = 0x300, LAST_ACCENT = 0x36F };
    g_autofree char *valid = g_utf8_make_valid(name, -1), *folded = g_utf8_casefold(valid, -1);
    g_autofree char *split = g_utf8_normalize(folded, -1, G_NORMALIZE_NFD);
    GString *kept = g_string_new(NULL);
    for (const char *at = split; *at; at = g_utf8_next_char(at))
        if (g_utf8_get_char(at) < FIRST_ACCENT || g_utf8_get_char(at) > LAST_ACCENT)
            g_string_append_unichar(kept, g_utf8_get_char(at));
    return g_string_free(kept, FALSE);
}

void submissions_sort(GPtrArray *submissions)
{
    g_ptr_array_sort(submissions, compare_handles);
    g_autoptr(GHashTable) first = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < submissions->len; i++) {
        Submission *own = submissions->pdata[i];
        g_autofree char *name = name_as_typed(own->name);
        Submission *other = g_hash_table_lookup(first, name);
        if (other)
            own->has_namesake = other->has_namesake = true;
        else
            g_hash_table_insert(first, g_steal_pointer(&name), own);
    }
}

Piece *submission_piece(const Submission *submission, const char *id)
{
    for (guint i = 0; i < submission->pieces->len; i++)
        if (g_str_equal(((const Piece *)submission->pieces->pdata[i])->id, id))
            return submission->pieces->pdata[i];
    return NULL;
}

const char *submission_held(const Submission *submission, const char *id)
{
    const Piece *piece = submission_piece(submission, id);
    return piece ? piece->unread : submission->unread;
}

Piece *submission_add_piece(Submission *submission, const char *id, const char *file)
{
    Piece *piece = piece_new();
    *piece = (Piece){.id = g_strdup(id), .file = g_strdup(file)};
    g_ptr_array_add(submission->pieces, piece);
    return piece;
}

void submission_save(const Submission *submission, Record *record, guint position)
{
    g_autofree char *key = g_strdup_printf("%u", position);
    g_autoptr(cJSON) object = codec_write(submission_fields, submission);
    record_put_json(record, TABLE_SUBMISSIONS, key, object);
}

Submission *submission_load(Record *record, guint position)
{
    g_autofree char *key = g_strdup_printf("%u", position);
    g_autoptr(cJSON) object = record_get_json(record, TABLE_SUBMISSIONS, key);
    Submission *submission = codec_read(submission_fields, object, submission_new());
    if (!object)
        submission->unread = g_strdup("The record is damaged.");
    return submission;
}

bool names_are_alike(const char *name, const char *other)
{
    g_autofree char *first = name_as_typed(name), *second = name_as_typed(other);
    return g_str_equal(first, second);
}

bool submission_is_called(const Submission *submission, const char *name)
{
    return g_str_equal(submission->handle, name) || g_strcmp0(submission->id, name) == 0 ||
           g_strcmp0(submission->alias, name) == 0 || names_are_alike(submission->name, name);
}

Submission *submission_find(Record *record, guint count, const char *name, GError **error)
{
    g_autoptr(GPtrArray) handles = g_ptr_array_new_null_terminated(count + 1, g_free, TRUE);
    g_autoptr(GPtrArray) alike = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    guint found = 0;
    for (guint i = 0; i < count; i++) {
        g_autoptr(Submission) submission = submission_load(record, i);
        if (g_str_equal(submission->handle, name))
            return g_steal_pointer(&submission);
        g_ptr_array_add(handles, g_strdup(submission->handle));
        if (submission_is_called(submission, name)) {
            g_ptr_array_add(alike, handles->pdata[i]);
            found = i;
        }
    }
    if (alike->len == 1)
        return submission_load(record, found);
    g_autofree char *all = g_strjoinv(", ", (char **)alike->pdata);
    const char *nearest = text_nearest(name, (const char *const *)handles->pdata);
    if (alike->len > 1)
        fail(error, FAILURE_USAGE, "\"%s\" could be any of: %s", name, all);
    else if (nearest)
        fail(error, FAILURE_USAGE, "no student \"%s\"; did you mean %s?", name, nearest);
    else
        fail(error, FAILURE_USAGE, "no student \"%s\" in this grading", name);
    return NULL;
}
