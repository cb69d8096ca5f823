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
    if (g_str_has_prefix(text, "{\\rtf"))
        return (Content){bytes, .why_not = g_strdup("is rich text, not plain text")};
    return (Content){bytes, g_steal_pointer(&text)};
}

void content_clear(Content *content)
{
    g_clear_pointer(&content->bytes, g_bytes_unref);
    g_free(content->text);
    g_free(content->why_not);
}
