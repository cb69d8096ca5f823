#include "grade/content.h"

#include "bank/exercise.h"
#include "base/paths.h"
#include "base/text.h"

#include <string.h>

static bool links_within(const Entry *entry, guint depth)
{
    if (!entry->on_disk || depth == 0)
        return false;
    g_autofree char *folder = g_strdup(entry->on_disk);
    for (guint i = 0; i < depth; i++)
        *strrchr(folder, '/') = '\0';
    return path_is_inside(entry->on_disk, folder) &&
           g_file_test(entry->on_disk, G_FILE_TEST_IS_REGULAR);
}

const char *why_closed(const Entry *entry, guint depth)
{
    if (entry->kind == ENTRY_OUTSIDE)
        return "has a path that leads out of its archive";
    if (entry->kind == ENTRY_LINK && !links_within(entry, depth))
        return "is a link, and was not followed";
    return entry->kind == ENTRY_SPECIAL ? "is not a plain file" : NULL;
}

char *bare_code(const char *source)
{
    GString *code = g_string_new(NULL);
    bool in_string = false;
    for (const char *at = source; *at; at++) {
        const bool is_block = at[0] == '/' && at[1] == '*';
        if (!in_string && (is_block || (at[0] == '/' && at[1] == '/'))) {
            const char *end = strstr(at + 2, is_block ? "*/" : "\n");
            if (!end)
                break;
            at = end + is_block;
            continue;
        }
        in_string = *at != '\n' && in_string != (*at == '"' && (at == source || at[-1] != '\\'));
        if (!g_ascii_isspace(*at))
            g_string_append_c(code, *at);
    }
    return g_string_free(code, FALSE);
}

// What is saved under a kernel's name by mistake. NULL for other text.
static const char *why_no_source(const char *text)
{
    static const char *const starts[][2] = {
        {"{\\rtf", "is rich text, not plain text"},
        {"<!doctype html", "is a web page, not plain text"},
        {"<html", "is a web page, not plain text"},
        {"version https://git-lfs", "is a pointer to a file in Git LFS, which was not fetched"}};
    text += strspn(text, " \t\n");
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_ascii_strncasecmp(text, starts[i][0], strlen(starts[i][0])) == 0)
            return starts[i][1];
    return NULL;
}

Content content_read(const Entry *entry, guint depth)
{
    const char *closed = why_closed(entry, depth);
    if (closed)
        return (Content){.why_not = g_strdup(closed)};
    g_autoptr(GError) error = NULL;
    GBytes *bytes = entry_read(entry, SOURCE_SIZE_LIMIT, &error);
    if (!bytes)
        return (Content){.why_not = g_strconcat("cannot be read: ", error->message, NULL),
                         .is_retried = entry->on_disk != NULL};
    if (g_bytes_get_size(bytes) > SOURCE_SIZE_LIMIT)
        return (Content){bytes, .why_not = g_strdup("is larger than the limit of 1 MiB")};
    g_autofree char *text = text_decode(bytes, "cannot be read", true, &error);
    if (!text)
        return (Content){bytes, .why_not = g_strdup(error->message)};
    if (why_no_source(text) && !g_str_has_suffix(entry->path, ".html"))
        return (Content){bytes, .why_not = g_strdup(why_no_source(text))};
    g_autofree char *code = g_str_has_prefix(text_encoding(bytes), "UTF-") ? NULL : bare_code(text);
    return (Content){bytes, g_steal_pointer(&text),
                     .may_be_garbled = code && !g_str_is_ascii(code)};
}

void content_clear(Content *content)
{
    g_clear_pointer(&content->bytes, g_bytes_unref);
    g_free(content->text);
    g_free(content->why_not);
}
