#include "report/class/output.h"

#include "bank/student.h"
#include "base/cache.h"
#include "base/files.h"
#include "base/paths.h"
#include "grade/walk.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

// It only has to notice an edit, and reports can be large.
#define REPORT_HASH G_CHECKSUM_MD5

enum { MOST_NAMED = 12 };

Output output_for(Record *record, const char *folder)
{
    return (Output){record, folder, NULL, g_ptr_array_new_with_free_func(g_free),
                    g_ptr_array_new_with_free_func(g_free)};
}

void output_clear(Output *output)
{
    g_free(output->copy_folder);
    g_ptr_array_unref(output->copies);
    g_ptr_array_unref(output->edited);
}

bool output_check(const char *option, const char *path, bool is_json, GError **error)
{
    if (!path || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_autofree char *base = g_path_get_basename(path), *name = g_ascii_strdown(base, -1);
    const bool is_work = archive_ending(name) || source_language_of(name) ||
                         g_str_has_suffix(name, ".db") || g_str_equal(name, ANSWERS_FILE) ||
                         g_str_equal(name, STUDENT_FILE) ||
                         (!is_json && g_str_has_suffix(name, ".json"));
    return !is_work ||
           fail(error, FAILURE_USAGE,
                "%s would replace %s, which is no such report; name a file to write", option, path);
}

// NULL when there is no plain file with anything in it. One that cannot be read matches no hash.
static char *hash_of(const char *path)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return NULL;
    g_autoptr(GChecksum) sum = g_checksum_new(REPORT_HASH);
    FILE *stream = fopen(path, "rbe");
    guchar block[16384];
    while (stream && !feof(stream) && !ferror(stream))
        g_checksum_update(sum, block, (gssize)fread(block, 1, sizeof block, stream));
    if (stream)
        fclose(stream);
    return g_strdup(g_checksum_get_string(sum));
}

// Reports in the folder are named from there, so that it can be moved.
static char *setting_for(const Output *output, const char *path)
{
    g_autofree char *below = output->folder ? path_below(path, output->folder) : NULL;
    g_autofree char *whole = below ? NULL : g_canonicalize_filename(path, NULL);
    return g_strconcat("report:", below ? below : whole, NULL);
}

// A file outside the folder may come from another grading, so the cache lists those hashes too.
static char *cache_key_for(const char *hash)
{
    g_autofree char *text = g_strconcat("report:", hash, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static bool is_ours(const char *hash, const char *written)
{
    if (written && strstr(written, hash))
        return true;
    g_autofree char *key = cache_key_for(hash);
    g_autoptr(GBytes) known = cache_get(key);
    return known != NULL;
}

static char *unused_name(const char *start)
{
    for (guint number = 1;; number++) {
        g_autofree char *name = g_strdup_printf("%s%u", start, number);
        if (!path_is_taken(name))
            return g_steal_pointer(&name);
    }
}

static char *copy_path(Output *output, const char *path)
{
    g_autofree char *below = output->folder ? path_below(path, output->folder) : NULL;
    g_autofree char *start =
        below ? g_build_filename(output->folder, "kept/", NULL) : g_strconcat(path, ".kept-", NULL);
    if (below && !output->copy_folder)
        output->copy_folder = unused_name(start);
    return below ? g_build_filename(output->copy_folder, below, NULL) : unused_name(start);
}

// A second name for the same file keeps its date and its permissions.
static bool keep_copy(Output *output, const char *path, GError **error)
{
    char *copy = copy_path(output, path);
    g_ptr_array_add(output->copies, copy);
    g_autofree char *folder = g_path_get_dirname(copy);
    if (g_mkdir_with_parents(folder, 0777) == 0 && link(path, copy) == 0)
        return true;
    g_autoptr(GBytes) old = file_read(path, G_MAXINT, error);
    return old &&
           file_write(copy, g_bytes_get_data(old, NULL), (gssize)g_bytes_get_size(old), error);
}

// Makes way for a report with this hash, and says whether it has to be written.
static bool prepare(Output *output, const char *path, const char *hash, bool *is_due,
                    GError **error)
{
    g_autofree char *setting = setting_for(output, path), *present = hash_of(path);
    g_autofree char *written = record_get_text(output->record, TABLE_SETTINGS, setting);
    const bool is_recorded = written && g_str_has_prefix(written, hash);
    *is_due = g_strcmp0(present, hash) != 0;
    if (*is_due && present && !is_ours(present, written)) {
        *is_due = !is_recorded;
        if (is_recorded)
            g_ptr_array_add(output->edited, g_strdup(path));
        else if (!keep_copy(output, path, error))
            return false;
        g_clear_pointer(&present, g_free);
    }
    // The present hash stays beside the new one, as the program may die before it writes.
    g_autofree char *both = g_strjoin(" ", hash, *is_due ? present : NULL, NULL);
    if (!is_recorded && record_is_writable(output->record))
        record_put_text(output->record, TABLE_SETTINGS, setting, both);
    return true;
}

static char *followed(const char *path)
{
    const bool is_link = g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !path_is_stream(path);
    char *target = is_link ? realpath(path, NULL) : NULL;
    return target ? target : g_strdup(path);
}

Replacement *output_open(const char *path, GError **error)
{
    g_autofree char *target = followed(path);
    return replacement_open(target, error);
}

bool output_commit(Output *output, Replacement *file, GError **error)
{
    const bool is_whole = file->temporary && fflush(file->stream) == 0 && !ferror(file->stream);
    g_autofree char *hash = is_whole ? hash_of(file->temporary) : NULL;
    bool is_due = true;
    if (hash && !prepare(output, file->path, hash, &is_due, error))
        return false;
    if (hash && !(output->folder && path_is_inside(file->path, output->folder))) {
        g_autofree char *key = cache_key_for(hash);
        cache_put(key, "", 0);
    }
    return !is_due || replacement_commit(file, false, error);
}

bool output_put(Output *output, const char *path, const char *text, GError **error)
{
    g_autofree char *target = followed(path);
    g_autofree char *hash = g_compute_checksum_for_string(REPORT_HASH, text, -1);
    bool is_due = true;
    return prepare(output, target, hash, &is_due, error) &&
           (!is_due || file_replace(target, text, -1, false, error));
}

bool output_is_report(const Output *output, const char *path)
{
    g_autofree char *setting = setting_for(output, path), *present = hash_of(path);
    g_autofree char *written =
        output->record ? record_get_text(output->record, TABLE_SETTINGS, setting) : NULL;
    return present && is_ours(present, written);
}

void output_remove(Output *output, const char *path)
{
    if (output_is_report(output, path))
        g_remove(path);
}

static void add_paths(Page *page, const char *heading, const GPtrArray *paths)
{
    page_add_wrapped(page, STYLE_WARNING, "", paths->len ? heading : "");
    for (guint i = 0; i < MIN(paths->len, MOST_NAMED); i++)
        page_add_lines(page, STYLE_PLAIN, "  ", paths->pdata[i]);
    if (paths->len > MOST_NAMED)
        page_add(page, STYLE_PLAIN, "  and %u more\n", paths->len - MOST_NAMED);
}

void page_add_copies(Page *page, const Output *output)
{
    add_paths(page,
              "These files were edited. Their reports have not changed, so they are left alone:",
              output->edited);
    add_paths(page,
              "New reports replaced files that may hold somebody's own work. Those are kept as:",
              output->copies);
}
