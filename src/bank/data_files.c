#include "bank/data_formats.h"

#include "base/cache.h"
#include "base/files.h"
#include "base/paths.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

struct DataFiles {
    const Bank *bank;
    GMutex lock;
    GTree *bytes;        // paths to GBytes
    GHashTable *decoded; // a path and a request, as text, to Data
};

static void data_free(gpointer pointer)
{
    Data *data = pointer;
    g_bytes_unref(data->elements);
    g_free(data);
}

static gint compare_paths(gconstpointer a, gconstpointer b, gpointer unused G_GNUC_UNUSED)
{
    return strcmp(a, b);
}

DataFiles *data_files_new(const Bank *bank)
{
    DataFiles *files = g_new0(DataFiles, 1);
    files->bank = bank;
    files->bytes = g_tree_new_full(compare_paths, NULL, g_free, (GDestroyNotify)g_bytes_unref);
    files->decoded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, data_free);
    g_mutex_init(&files->lock);
    return files;
}

void data_files_free(DataFiles *files)
{
    g_tree_unref(files->bytes);
    g_hash_table_unref(files->decoded);
    g_mutex_clear(&files->lock);
    g_free(files);
}

void *data_allocate(Data *data, Type type, guint64 cells, GError **error)
{
    data->count = cells / type.lanes;
    if (cells == 0 || cells % type.lanes) {
        fail(error, FAILURE_USAGE, "has %lu values, which is no whole number of %s elements", cells,
             type_name(type));
        return NULL;
    }
    if (data->count > BUFFER_BYTES_LIMIT / type_size(type)) {
        fail(error, FAILURE_USAGE, "too large: %lu elements of %s are over the limit of 512 MiB",
             data->count, type_name(type));
        return NULL;
    }
    void *elements = g_malloc0_n(data->count, type_size(type));
    data->elements = g_bytes_new_take(elements, data->count * type_size(type));
    return elements;
}

// The cells one after another, little-endian and without padding.
static bool data_from_raw(GBytes *file, const DataRequest *request, Data *data, GError **error)
{
    const Type type = request->type;
    size_t size = 0, packed = cell_type(type, 0).bytes;
    const char *bytes = g_bytes_get_data(file, &size);
    for (size_t lane = 1; lane < type.lanes; lane++)
        packed += cell_type(type, lane).bytes;
    if (size % packed)
        return fail(error, FAILURE_USAGE,
                    "has %zu bytes, which is no whole number of %s elements of %zu bytes", size,
                    type_name(type), packed);
    if (packed != type_size(type) && !request->knows_count)
        return fail(error, FAILURE_USAGE,
                    "may or may not hold the padding of %s; write it without, and give \"count\"",
                    type_name(type));
    void *elements = data_allocate(data, type, size / packed * type.lanes, error);
    for (size_t cell = 0; elements && cell < data->count * type.lanes; cell++) {
        memcpy((char *)elements + cell_offset(type, cell), bytes, cell_type(type, cell).bytes);
        bytes += cell_type(type, cell).bytes;
    }
    return elements != NULL;
}

typedef bool Decoder(GBytes *file, const DataRequest *request, Data *data, GError **error);

// Browsers and phones save either kind under the other's name.
static bool data_from_picture(GBytes *file, const DataRequest *request, Data *data, GError **error)
{
    if (request->type.layout || request->channels > 4)
        return fail(error, FAILURE_USAGE, "a pixel has 1 to 4 channels, and cannot be a %s",
                    type_name(request->type));
    if (bytes_start_with(file, "\x89PNG"))
        return data_from_png(file, request, data, error);
    if (bytes_start_with(file, "\xFF\xD8"))
        return data_from_jpeg(file, request, data, error);
    return fail(error, FAILURE_USAGE,
                "is neither a PNG nor a JPEG, whatever its name; save it as one");
}

static Decoder *decoder_for(const char *path, GError **error)
{
    static const struct {
        const char *suffix;
        Decoder *decode;
    } kinds[] = {
        {".png", data_from_picture}, {".jpg", data_from_picture}, {".jpeg", data_from_picture},
        {".npy", data_from_npy},     {".csv", data_from_csv},     {".tsv", data_from_csv},
        {".txt", data_from_csv},     {".bin", data_from_raw},     {".raw", data_from_raw}};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_has_suffix(lower, kinds[i].suffix))
            return kinds[i].decode;
    fail(error, FAILURE_USAGE,
         "unknown kind of file; its name must end in .png, .jpg, .jpeg, .npy, .csv, .tsv, .txt, "
         ".bin or .raw%s",
         g_str_has_suffix(lower, ".npz")    ? "; save each array with numpy.save"
         : g_str_has_suffix(lower, ".xlsx") ? "; save the sheet as CSV"
                                            : "");
    return NULL;
}

static bool check_path(const Bank *bank, const char *path, bool is_secret, GError **error)
{
    g_autofree char *whole = g_build_filename(bank->root, path, NULL);
    g_autofree char *enclosed = g_strconcat("/", path, "/", NULL),
                    *real = path_below(whole, bank->root);
    if (*path == '/' || strstr(enclosed, "/../"))
        return fail(error, FAILURE_USAGE,
                    "may lead outside the bank; put the file in the bank, and give its path from "
                    "there without \"..\"");
    if (strchr(path, '\\') || strstr(enclosed, "//") || strstr(enclosed, "/./"))
        return fail(error, FAILURE_USAGE,
                    "must be a plain path from the bank's folder, such as data/photo.png");
    if (!real)
        return fail(error, FAILURE_USAGE,
                    "a link leads outside the bank; copy the file into the bank");
    const bool is_answer = g_str_has_prefix(path, "answers/") || g_str_has_prefix(real, "answers/");
    if (!is_secret && (is_answer || g_str_has_prefix(path, "results/")))
        return fail(error, FAILURE_USAGE,
                    "students get this file, so it cannot lie in %s/; move it to data/",
                    is_answer ? "answers" : "results");
    return true;
}

static GBytes *load(const Bank *bank, const char *path, GError **error)
{
    g_autofree char *whole = g_build_filename(bank->root, path, NULL);
    struct stat status;
    const char *cause = stat(whole, &status) != 0             ? g_strerror(errno)
                        : !S_ISREG(status.st_mode)            ? "is not a plain file"
                        : status.st_size > BUFFER_BYTES_LIMIT ? "too large: the limit is 512 MiB"
                        : status.st_size == 0                 ? "is empty"
                                                              : NULL;
    g_autoptr(GBytes) bytes = cause ? NULL : file_read(whole, BUFFER_BYTES_LIMIT, error);
    if (bytes && bytes_start_with(bytes, "version https://git-lfs"))
        cause = "is only Git LFS's pointer to the file; run `git lfs pull`";
    if (!cause)
        return g_steal_pointer(&bytes);
    fail(error, FAILURE_USAGE, "%s", cause);
    return NULL;
}

const Data *data_files_read(DataFiles *files, const char *path, const DataRequest *request,
                            GError **error)
{
    Decoder *decode =
        check_path(files->bank, path, request->is_secret, error) ? decoder_for(path, error) : NULL;
    if (!decode)
        return NULL;
    if (*request->columns && decode != data_from_csv) {
        fail(error, FAILURE_USAGE, "is not a table, so it has no \"columns\"");
        return NULL;
    }
    g_autofree char *columns = g_strjoinv("\n", (char **)request->columns);
    g_autofree char *key = g_strdup_printf("%s %u %d %s\n%s", type_name(request->type),
                                           request->channels, request->knows_count, path, columns);
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&files->lock);
    if (g_hash_table_contains(files->decoded, key))
        return g_hash_table_lookup(files->decoded, key);
    if (!g_tree_lookup(files->bytes, path)) {
        GBytes *bytes = load(files->bank, path, error);
        if (!bytes)
            return NULL;
        g_tree_insert(files->bytes, g_strdup(path), bytes);
    }
    Data *data = g_new0(Data, 1);
    if (!decode(g_tree_lookup(files->bytes, path), request, data, error)) {
        data_free(data);
        return NULL;
    }
    g_hash_table_insert(files->decoded, g_steal_pointer(&key), data);
    return data;
}

GBytes *data_files_bytes(DataFiles *files, const char *path)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&files->lock);
    return g_tree_lookup(files->bytes, path);
}

void data_files_digest(DataFiles *files, GChecksum *digest)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&files->lock);
    for (GTreeNode *node = g_tree_node_first(files->bytes); node; node = g_tree_node_next(node))
        cache_key_add_bulk(digest, g_tree_node_value(node));
}
