#include "grade/archives.h"

#include "support/harness.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

void put_archive(const char *path, const char *const *members)
{
    put_file(path, "");
    struct archive *archive = archive_write_new();
    g_assert_cmpint(archive_write_set_format_filter_by_ext(archive, path), ==, ARCHIVE_OK);
    archive_write_open_filename(archive, path);
    for (; *members; members += 2) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, members[0]);
        archive_entry_set_mode(entry, g_str_has_suffix(members[0], "/") ? AE_IFDIR | 0755
                                                                        : AE_IFREG | 0644);
        archive_entry_set_size(entry, (la_int64_t)strlen(members[1]));
        g_assert_cmpint(archive_write_header(archive, entry), >=, ARCHIVE_WARN);
        archive_write_data(archive, members[1], strlen(members[1]));
        archive_entry_free(entry);
    }
    g_assert_cmpint(archive_write_free(archive), ==, ARCHIVE_OK);
}
