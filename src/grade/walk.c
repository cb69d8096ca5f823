#include "grade/walk.h"

#include "base/paths.h"
#include "base/text.h"
#include "grade/match.h"

#include <archive.h>
#include <archive_entry.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_SIZE = 65536, LONGEST_PATH = 1024, LOOK_AHEAD = 256 << 20 };

#define CUT_OFF "it is cut off or damaged"

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

gsize archive_ending(const char *name)
{
    static const char *const endings[] = {".zip",  ".tar",    ".tar.gz", ".tgz",     ".tar.bz2",
                                          ".tbz2", ".tar.xz", ".txz",    ".tar.zst", ".7z",
                                          ".rar",  ".tbz",    ".tzst"};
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

// Code page 437 is the zip format's other encoding, and gives every byte a letter of its own.
#define ZIP_ENCODING "CP437"

// The encoding of names that are not UTF-8, from all of them together.
static const char *encoding_of(const GString *names, bool is_zip)
{
    // What Windows writes into a zip where it does not write code page 437.
    static const char *const others[] = {"CP932", "GB18030", "BIG5", "UHC",
                                         "CP949", "IBM866",  NULL};
    g_autoptr(GBytes) bytes = g_bytes_new(names->str, names->len);
    const char *found = text_encoding(bytes);
    return !is_zip || g_strv_contains(others, found) ? found : ZIP_ENCODING;
}

static void gather_name(GString *names, const char *name)
{
    if (!g_utf8_validate(name, -1, NULL))
        g_string_append_printf(names, "%s\n", name);
}

static char *decode_name(const char *name, const char *encoding)
{
    if (g_utf8_validate(name, -1, NULL))
        return g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    char *text = text_convert(name, strlen(name), encoding);
    text = text ? text : text_convert(name, strlen(name), ZIP_ENCODING);
    return text ? text : g_utf8_make_valid(name, -1);
}

char *name_as_text(const char *name)
{
    g_autoptr(GString) names = g_string_new(name);
    return decode_name(name, encoding_of(names, false));
}

static bool is_litter(const char *name)
{
    static const char *const names[] = {"__MACOSX",    "Thumbs.db",    "desktop.ini",  "venv",
                                        "__pycache__", "node_modules", "site-packages"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(name, names[i]) == 0)
            return true;
    if (name[0] != '.' || name[1] == '_' || name[1] == '#')
        return name[0] == '.';
    // Moodle insists on a first name, so people with one name often have "." there. iCloud leaves
    // .NAME.icloud in place of a file that it has not fetched.
    return !strstr(name, "_assignsubmission_") && !g_str_has_suffix(name, ".icloud") &&
           !kernel_ending(name);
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
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        gather_name(names, listing[i]->d_name);
    const char *encoding = encoding_of(names, false);
    bool goes_on = true;
    for (int i = 0; i < count; i++) {
        g_autofree struct dirent *found = listing[i];
        if (!goes_on || is_litter(found->d_name))
            continue;
        g_autofree char *name = decode_name(found->d_name, encoding);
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
static char *tidy_path(const char *written, const char *encoding, bool *leads_outside)
{
    g_autofree char *cut = g_strndup(written, LONGEST_PATH), *text = decode_name(cut, encoding);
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

typedef struct {
    const char *path;
    GBytes *bytes;
    const char *encoding; // of its names; NULL until one of them is not UTF-8
} ArchiveSource;

static bool is_zip(Archive *archive)
{
    return (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
}

static int open_archive(Archive *archive, const ArchiveSource *source)
{
    // Only a zip's directory says which members are links, and it exposes a cut-off download.
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_set_option(archive, NULL, "mac-ext", NULL);
    return source->path ? archive_read_open_filename(archive, source->path, BLOCK_SIZE)
                        : archive_read_open_memory(archive, g_bytes_get_data(source->bytes, NULL),
                                                   g_bytes_get_size(source->bytes));
}

static bool goes_well(int status)
{
    return status == ARCHIVE_OK || status == ARCHIVE_WARN;
}

// Reads ahead for a sample of the names, as far as that is cheap.
static const char *find_encoding(const ArchiveSource *source, const char *first)
{
    g_autoptr(Archive) archive = archive_read_new();
    g_autoptr(GString) names = g_string_new(NULL);
    struct archive_entry *header = NULL;
    gather_name(names, first);
    int status = open_archive(archive, source);
    for (gint64 skipped = 0; goes_well(status) && names->len < BLOCK_SIZE && skipped < LOOK_AHEAD &&
                             goes_well(status = archive_read_next_header(archive, &header));) {
        const char *name = archive_entry_pathname(header);
        gather_name(names, name ? name : "");
        skipped += is_zip(archive) ? 0 : CLAMP(archive_entry_size(header), 512, LOOK_AHEAD);
    }
    return encoding_of(names, is_zip(archive));
}

static WalkStep visit_member(Archive *archive, struct archive_entry *header, ArchiveSource *source,
                             Visitor visit, gpointer context)
{
    const char *written = archive_entry_pathname(header);
    if (written && !source->encoding && !g_utf8_validate(written, -1, NULL))
        source->encoding = find_encoding(source, written);
    bool leads_outside = false;
    g_autofree char *path =
        tidy_path(written ? written : "(a damaged name)",
                  source->encoding ? source->encoding : "UTF-8", &leads_outside);
    const EntryKind kind = !path           ? ENTRY_LITTER
                           : !written      ? ENTRY_UNREADABLE
                           : leads_outside ? ENTRY_OUTSIDE
                           : archive_entry_hardlink(header)
                               ? ENTRY_LINK
                               : kind_of(archive_entry_filetype(header));
    const guint64 cost = is_zip(archive) ? 0 : (guint64)MAX(archive_entry_size(header), 0);
    return visit(&(Entry){kind, path ? path : "", NULL, archive, cost}, context);
}

static bool fail_in(Archive *archive, GError **error)
{
    const char *cause = archive_error_string(archive);
    const bool is_unknown = !cause || g_str_has_prefix(cause, "Unrecognized");
    return fail(error, FAILURE_USAGE, "%s", is_unknown ? CUT_OFF : cause);
}

// A zip ends with a record that says where its directory lies. In one that is cut off, libarchive
// may find the record of a zip inside it, and would read that one as if it were the whole.
static bool ends_in_inner_zip(GBytes *bytes)
{
    enum { RECORD_SIZE = 22, ZIP64_LOCATOR_SIZE = 20, SIZE_AT = 12, START_AT = 16 };
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size < RECORD_SIZE || memcmp(data, "PK\3\4", 4) != 0)
        return false;
    for (gsize at = size - RECORD_SIZE; at > ZIP64_LOCATOR_SIZE && size - at < BLOCK_SIZE; at--) {
        if (memcmp(data + at, "PK\5\6", 4) != 0)
            continue;
        guint32 length = 0, start = 0;
        memcpy(&length, data + at + SIZE_AT, sizeof length);
        memcpy(&start, data + at + START_AT, sizeof start);
        return (gsize)GUINT32_FROM_LE(start) + GUINT32_FROM_LE(length) != at &&
               memcmp(data + at - ZIP64_LOCATOR_SIZE, "PK\6\7", 4) != 0;
    }
    return false;
}

bool walk_archive(const char *path, GBytes *bytes, Visitor visit, gpointer context, GError **error)
{
    g_autoptr(GMappedFile) file = path ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    g_autoptr(GBytes) mapped = file ? g_mapped_file_get_bytes(file) : NULL;
    if ((mapped || bytes) && ends_in_inner_zip(mapped ? mapped : bytes))
        return fail(error, FAILURE_USAGE, CUT_OFF);
    // libarchive drops a name that the locale cannot spell.
    const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), own = uselocale(unicode);
    g_autoptr(Archive) archive = archive_read_new();
    ArchiveSource source = {path, bytes};
    int status = open_archive(archive, &source);
    struct archive_entry *header = NULL;
    while (goes_well(status)) {
        status = archive_read_next_header(archive, &header);
        if (goes_well(status) &&
            visit_member(archive, header, &source, visit, context) == WALK_STOP)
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
    g_prefix_error(error, "%s is no folder, nor a whole archive: ", folder_or_archive);
    return false;
}

char *entry_skipped_folder(const Entry *entry)
{
    g_autoptr(GDir) folder = entry->on_disk ? g_dir_open(entry->on_disk, 0, NULL) : NULL;
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(entry->on_disk, name, NULL);
        if (is_litter(name) && kind_on_disk(path) == ENTRY_FOLDER)
            return name_as_text(name);
    }
    return NULL;
}

bool entry_is_folder(const Entry *entry, const char *folder)
{
    return entry->kind == ENTRY_FOLDER && entry->on_disk && folder &&
           path_is_same(entry->on_disk, folder);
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
