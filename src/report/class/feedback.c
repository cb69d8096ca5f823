// What a student reads about their work: in a file of their own, and in the terminal.
#include "report/class/gradebook.h"

#include <string.h>

enum { LONGEST_FILE_NAME = 200 };

static void add_reason(Page *page, const char *prefix, const GPtrArray *files, const char *why,
                       guint most)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(files->len, most); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", (const char *)files->pdata[i]);
    if (files->len > most)
        g_string_append_printf(text, " and %u more", files->len - most);
    g_string_append_printf(text, ": %s%s", files->len > 1 ? "each " : "", why);
    page_add_wrapped(page, STYLE_WARNING, prefix, text->str);
}

void page_add_strays(Page *page, const char *prefix, const GPtrArray *strays, guint most)
{
    g_autoptr(GHashTable) done = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < strays->len; i++) {
        char *why = ((const Stray *)strays->pdata[i])->why;
        if (!g_hash_table_add(done, why))
            continue;
        g_autoptr(GPtrArray) files = g_ptr_array_new();
        for (guint j = i; j < strays->len; j++) {
            const Stray *stray = strays->pdata[j];
            if (g_str_equal(stray->why, why))
                g_ptr_array_add(files, stray->file);
        }
        add_reason(page, prefix, files, why, most);
    }
}

void page_add_adjustment(Page *page, const char *prefix, const Scored *scored)
{
    if (scored->adjustment.text)
        page_add_wrapped(page, STYLE_PLAIN, prefix, scored->adjustment.text);
}

void page_add_student(Page *page, const Scored *scored)
{
    const Submission *submission = scored->submission;
    page_add(page, STYLE_BOLD, "%s: " SCORE "/" SCORE "%s%s", submission_label(submission),
             scored->score, scored->max_score, scored->is_complete ? "" : " so far",
             submission->late ? " (late)" : "");
    page_add(page, STYLE_PLAIN, "\n");
    page_add_adjustment(page, "", scored);
    page_add(page, STYLE_PLAIN, "\n");
    g_autoptr(GString) missing = g_string_new(NULL);
    for (guint i = 0; i < scored->results->len; i++) {
        const Result *result = scored_result(scored, i);
        if (result->verdict == VERDICT_MISSING && result->findings->len + result->notes->len == 0) {
            g_string_append_printf(missing, "%s%s", missing->len ? ", " : "", result->id);
            continue;
        }
        page_add_scored(page, scored, result);
    }
    if (missing->len > 0) {
        page_add_lines(page, STYLE_BAD, "", "missing");
        page_add_wrapped(page, STYLE_PLAIN, "  ", missing->str);
    }
    if (submission->strays->len > 0)
        page_add(page, STYLE_PLAIN, "\nNot graded:\n");
    page_add_strays(page, "  ", submission->strays, G_MAXUINT);
}

// No two handles give the same name, and none leaves the folder.
static char *file_name(const char *handle)
{
    const bool would_hide = *handle == '.';
    g_autofree char *rest = g_uri_escape_string(handle + would_hide, " ,'()+@", TRUE);
    g_autofree char *name = g_strconcat(would_hide ? "%2E" : "", rest, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, handle, -1);
    if (strlen(name) <= LONGEST_FILE_NAME)
        return g_strconcat(name, ".txt", NULL);
    *g_utf8_prev_char(name + LONGEST_FILE_NAME) = '\0';
    return g_strdup_printf("%s-%.16s.txt", name, hash);
}

bool write_feedback(const Gradebook *book, const char *folder, GError **error)
{
    g_autofree char *caveats = gradebook_caveats(book);
    for (guint i = 0; i < book->terms->removed->len; i++) {
        g_autofree char *name = file_name(book->terms->removed->pdata[i]);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        output_remove(book->output, path);
    }
    for (guint i = 0; i < book->terms->count; i++) {
        g_autoptr(Scored) scored = gradebook_student(book, i);
        g_autofree char *name = file_name(scored->submission->handle);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_auto(Page) page = page_for(NULL);
        page_add_lines(&page, STYLE_PLAIN, "", book->terms->title ? book->terms->title : "");
        page_add_wrapped(&page, STYLE_PLAIN, "", caveats);
        page_add_student(&page, scored);
        if (!output_put(book->output, path, page.text->str, error))
            return false;
    }
    return true;
}
