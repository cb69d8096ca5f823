#include "grade/override.h"

static gpointer override_new(void)
{
    return g_new0(Override, 1);
}

static void override_free(gpointer data)
{
    Override *override = data;
    g_free(override->id);
    g_free(override->reason);
    g_free(override->date);
    g_free(override->digest);
    g_free(override);
}

void override_fields(Codec codec, gpointer data)
{
    Override *override = data;
    code_text(codec, "id", &override->id);
    code_real(codec, "score", &override->score);
    code_text(codec, "reason", &override->reason);
    code_text(codec, "date", &override->date);
    code_text_or_null(codec, "sha256", &override->digest);
}

static void overrides_fields(Codec codec, gpointer overrides)
{
    code_list(codec, "overrides", overrides, override_new, override_fields);
}

// An id outlasts a change of name.
static char *key_for(const Submission *submission)
{
    return g_strconcat(
        submission->id ? "id:" : "name:", submission->id ? submission->id : submission->name, NULL);
}

GPtrArray *overrides_load(Record *record, const Submission *submission)
{
    g_autofree char *key = key_for(submission);
    g_autoptr(cJSON) stored = record_get_json(record, TABLE_OVERRIDES, key);
    return codec_read(overrides_fields, stored, g_ptr_array_new_with_free_func(override_free));
}

Override *overrides_find(const GPtrArray *overrides, const char *id)
{
    for (guint i = 0; i < overrides->len; i++)
        if (g_str_equal(((const Override *)overrides->pdata[i])->id, id))
            return overrides->pdata[i];
    return NULL;
}

static bool save(Record *record, const Submission *submission, const GPtrArray *overrides,
                 GError **error)
{
    g_autofree char *key = key_for(submission);
    g_autoptr(cJSON) stored = codec_write(overrides_fields, overrides);
    record_put_json(record, TABLE_OVERRIDES, key, stored);
    return record_check(record, error);
}

void overrides_move(Record *record, const Submission *from, const Submission *to)
{
    g_autoptr(GPtrArray) overrides = overrides_load(record, from);
    g_autofree char *old_key = key_for(from), *new_key = key_for(to);
    if (overrides->len > 0 && !g_str_equal(old_key, new_key) && save(record, to, overrides, NULL))
        record_put_text(record, TABLE_OVERRIDES, old_key, NULL);
}

bool override_set(Record *record, const Submission *submission, const char *id, double score,
                  const char *reason, GError **error)
{
    g_autoptr(GPtrArray) overrides = overrides_load(record, submission);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    const Piece *piece = submission_piece(submission, id);
    Override *override = override_new();
    *override = (Override){g_strdup(id), g_strdup(reason), g_date_time_format(now, "%FT%TZ"), score,
                           piece ? g_strdup(piece->digest) : NULL};
    g_ptr_array_remove(overrides, overrides_find(overrides, id));
    g_ptr_array_add(overrides, override);
    return save(record, submission, overrides, error);
}

bool override_remove(Record *record, const Submission *submission, const char *id, GError **error)
{
    g_autoptr(GPtrArray) overrides = overrides_load(record, submission);
    return g_ptr_array_remove(overrides, overrides_find(overrides, id))
               ? save(record, submission, overrides, error)
               : fail(error, FAILURE_USAGE, "%s has no override for %s", submission->handle, id);
}
