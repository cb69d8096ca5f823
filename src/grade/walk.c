#include "grade/walk.h"

#include <archive.h>
#include <archive_entry.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_SIZE = 65536, LONGEST_PATH = 1024 };

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

gsize archive_ending(const char *name)
{
    static const char *const endings[] = {".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2"};
    const gsize length = strlen(name);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        const gsize size = strlen(endings[i]);
        if (length > size && g_ascii_strcasecmp(name + length - size, endings[i]) == 0)
            return size;
    }
    return 0;
}

guint path_parts(const char *path)
{
    guint parts = *path != '\0';
    for (; *path; path++)
        parts += *path == '/';
    return parts;
}

char *name_as_text(const char *name)
{
    if (g_utf8_validate(name, -1, NULL))
        return g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    // Code page 437 is the zip format's other encoding, and gives every byte a letter of its own.
    char *text = g_convert(name, -1, "UTF-8", "CP437", NULL, NULL, NULL);
    return text ? text : g_utf8_make_valid(name, -1);
}

static bool is_litter(const char *name)
{
    // Moodle insists on a first name, so people with one name often have "." there.
    const bool is_student = strstr(name, "_assignsubmission_") && !g_str_has_prefix(name, "._");
    return (name[0] == '.' && !is_student) || g_str_equal(name, "__MACOSX") ||
           g_ascii_strcasecmp(name, "Thumbs.db") == 0 ||
           g_ascii_strcasecmp(name, "desktop.ini") == 0;
}

static EntryKind kind_of(mode_t mode)
{
    return S_ISREG(mode)   ? ENTRY_FILE
           : S_ISDIR(mode) ? ENTRY_FOLDER
           : S_ISLNK(mode) ? ENTRY_LINK
                           : ENTRY_SPECIAL;
}

static EntryKind kind_on_disk(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || (S_ISDIR(status.st_mode) && access(path, R_OK | X_OK) != 0))
        return ENTRY_UNREADABLE;
    return kind_of(status.st_mode);
}

// False once the visitor has stopped the walk.
static bool walk_folder(const char *folder, const char *below, Visitor visit, gpointer context)
{
    struct dirent **listing = NULL;
    const int count = scandir(folder, &listing, NULL, alphasort);
    bool goes_on = true;
    for (int i = 0; i < count; i++) {
        g_autofree struct dirent *found = listing[i];
        if (!goes_on || is_litter(found->d_name))
            continue;
        g_autofree char *name = name_as_text(found->d_name);
        g_autofree char *path = g_build_filename(below, name, NULL);
        g_autofree char *on_disk = g_build_filename(folder, found->d_name, NULL);
        const Entry entry = {kind_on_disk(on_disk), path, on_disk};
        const WalkStep step = visit(&entry, context);
        goes_on = step != WALK_STOP;
        if (entry.kind == ENTRY_FOLDER && step == WALK_ON)
            goes_on = walk_folder(on_disk, path, visit, context);
    }
    free(listing);
    return goes_on;
}

// NULL for litter. What leads outside stays in the path, for the report.
static char *tidy_path(const char *written, bool *leads_outside)
{
    g_autofree char *cut = g_strndup(written, LONGEST_PATH), *text = name_as_text(cut);
    g_auto(GStrv) parts = g_strsplit_set(text, "/\\", -1);
    g_autoptr(GString) path = g_string_new(NULL);
    *leads_outside = text[0] == '/' || text[0] == '\\';
    for (char **part = parts; *part; part++) {
        *leads_outside |= g_str_equal(*part, "..");
        if (!**part || g_str_equal(*part, "."))
            continue;
        if (!*leads_outside && is_litter(*part))
            return NULL;
        g_string_append_printf(path, "%s%s", path->len || text[0] == '/' ? "/" : "", *part);
    }
    return path->len ? g_string_free(g_steal_pointer(&path), FALSE) : NULL;
}

static WalkStep visit_member(Archive *archive, struct archive_entry *header, Visitor visit,
                             gpointer context)
{
    const char *written = archive_entry_pathname(header);
    bool leads_outside = false;
    g_autofree char *path = tidy_path(written ? written : "(a damaged name)", &leads_outside);
    const bool seeks = (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
    const EntryKind kind = !path           ? ENTRY_LITTER
                           : leads_outside ? ENTRY_OUTSIDE
                           : archive_entry_hardlink(header)
                               ? ENTRY_LINK
                               : kind_of(archive_entry_filetype(header));
    const guint64 cost = seeks ? 0 : (guint64)MAX(archive_entry_size(header), 0);
    return visit(&(Entry){kind, path ? path : "", NULL, archive, cost}, context);
}

static bool fail_in(Archive *archive, GError **error)
{
    const char *cause = archive_error_string(archive);
    return fail(error, FAILURE_USAGE, "%s", cause ? cause : "Damaged archive");
}

static bool walk_archive(const char *path, GBytes *bytes, Visitor visit, gpointer context,
                         GError **error)
{
    // libarchive drops a name that the locale cannot spell.
    const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), own = uselocale(unicode);
    g_autoptr(Archive) archive = archive_read_new();
    // Only a zip's directory says which members are links, and it exposes a cut-off download.
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_set_option(archive, NULL, "mac-ext", NULL);
    int status = path ? archive_read_open_filename(archive, path, BLOCK_SIZE)
                      : archive_read_open_memory(archive, g_bytes_get_data(bytes, NULL),
                                                 g_bytes_get_size(bytes));
    struct archive_entry *header = NULL;
    while (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        status = archive_read_next_header(archive, &header);
        if ((status == ARCHIVE_OK || status == ARCHIVE_WARN) &&
            visit_member(archive, header, visit, context) == WALK_STOP)
            status = ARCHIVE_EOF;
    }
    uselocale(own);
    if (unicode)
        freelocale(unicode);
    return status == ARCHIVE_EOF || fail_in(archive, error);
}

bool walk_path(const char *folder_or_archive, Visitor visit, gpointer context, GError **error)
{
    const bool is_folder = g_file_test(folder_or_archive, G_FILE_TEST_IS_DIR);
    if (access(folder_or_archive, is_folder ? R_OK | X_OK : R_OK) != 0)
        return fail(error, FAILURE_USAGE, "%s: %s", folder_or_archive, g_strerror(errno));
    if (is_folder) {
        walk_folder(folder_or_archive, "", visit, context);
        return true;
    }
    if (walk_archive(folder_or_archive, NULL, visit, context, error))
        return true;
    g_prefix_error(error, "%s is no folder, nor a whole zip or tar archive: ", folder_or_archive);
    return false;
}

bool walk_bytes(GBytes *archive, Visitor visit, gpointer context, GError **error)
{
    return walk_archive(NULL, archive, visit, context, error);
}

GBytes *entry_read(const Entry *entry, gsize limit, GError **error)
{
    const int file = entry->archive ? -1 : open(entry->on_disk, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    g_autoptr(GByteArray) data = g_byte_array_new();
    guint8 block[BLOCK_SIZE];
    gssize size = entry->archive || file >= 0 ? 1 : -1;
    while (size > 0 && data->len <= limit) {
        const gsize wanted = MIN(sizeof block, limit + 1 - data->len);
        size = entry->archive ? archive_read_data(entry->archive, block, wanted)
                              : read(file, block, wanted);
        g_byte_array_append(data, block, (guint)MAX(size, 0));
    }
    if (size < 0 && entry->archive)
        fail_in(entry->archive, error);
    else if (size < 0)
        fail(error, FAILURE_MACHINE, "%s", g_strerror(errno));
    if (file >= 0)
        close(file);
    return size < 0 ? NULL : g_byte_array_free_to_bytes(g_steal_pointer(&data));
}
