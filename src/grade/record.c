#include "grade/record.h"

#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { RECORD_FORMAT = 1 };

struct Record {
    sqlite3 *database;
    char *path;
    int folder;             // locked
    GHashTable *statements; // by their text
    GError *failure;
    bool is_writable;
};

static const char *const table_names[] = {"settings",    "verdicts",  "failures",
                                          "submissions", "overrides", "temp.files"};

static GMutex lock;
static Record *open_record;

static void note_failure(Record *record)
{
    const int code = sqlite3_errcode(record->database);
    const int cause = code == SQLITE_IOERR ? sqlite3_system_errno(record->database) : 0;
    const bool damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
    if (!record->failure)
        fail(&record->failure, damaged ? FAILURE_USAGE : FAILURE_MACHINE, "%s: %s\n%s",
             record->path, cause ? g_strerror(cause) : sqlite3_errmsg(record->database),
             damaged ? "It is damaged, or no record. Move it away to grade afresh."
                     : "What it holds is safe: fix that, and run the same command again.");
}

static void execute(Record *record, const char *sql)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    if (!record->failure && sqlite3_exec(record->database, sql, NULL, NULL, NULL) != SQLITE_OK)
        note_failure(record);
}

static void finalize(gpointer statement)
{
    sqlite3_finalize(statement);
}

static sqlite3_stmt *prepare(Record *record, const char *sql)
{
    sqlite3_stmt *statement = g_hash_table_lookup(record->statements, sql);
    if (statement)
        return statement;
    if (sqlite3_prepare_v2(record->database, sql, -1, &statement, NULL) == SQLITE_OK)
        g_hash_table_insert(record->statements, g_strdup(sql), statement);
    else
        note_failure(record);
    return statement;
}

static GBytes *first_column(sqlite3_stmt *statement)
{
    const void *data = sqlite3_column_blob(statement, 0);
    const gsize size = (gsize)sqlite3_column_bytes(statement, 0);
    return g_string_free_to_bytes(g_string_new_len(size ? data : "", (gssize)size));
}

// Runs "HEAD table TAIL", in which ?1 is the key and ?2 the value. Returns its first cell, if any.
static GBytes *query(Record *record, const char *head, RecordTable table, const char *tail,
                     const char *key, GBytes *value)
{
    g_autofree char *sql = g_strjoin(" ", head, table_names[table], tail, NULL);
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    sqlite3_stmt *statement = record->failure ? NULL : prepare(record, sql);
    if (!statement)
        return NULL;
    gsize size = 0;
    const void *data = value ? g_bytes_get_data(value, &size) : NULL;
    if (key)
        sqlite3_bind_text(statement, 1, key, -1, SQLITE_STATIC);
    if (value)
        sqlite3_bind_blob64(statement, 2, data, size, SQLITE_STATIC);
    const int status = sqlite3_step(statement);
    GBytes *cell = status == SQLITE_ROW ? first_column(statement) : NULL;
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        note_failure(record);
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    return cell;
}

static void lay_out(Record *record)
{
    // An exclusive log needs no shared memory, so it works on a cluster's file system too.
    execute(record, "PRAGMA locking_mode = EXCLUSIVE");
    if (record->is_writable)
        execute(record, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    execute(record, "BEGIN");
    for (size_t i = 0; i < G_N_ELEMENTS(table_names); i++) {
        g_autofree char *sql = g_strdup_printf(
            "CREATE TABLE IF NOT EXISTS %s (key TEXT PRIMARY KEY, value BLOB)", table_names[i]);
        execute(record, sql);
    }
    g_autofree char *format = record_get_text(record, TABLE_SETTINGS, "format");
    if (!format)
        record_put_text(record, TABLE_SETTINGS, "format", "1");
    else if (g_ascii_strtoll(format, NULL, 10) > RECORD_FORMAT)
        fail(&record->failure, FAILURE_USAGE,
             "%s: has format %s, which needs a newer gpuquiz than this", record->path, format);
    execute(record, "COMMIT");
}

static bool claim_folder(Record *record, const char *folder, void (*on_wait)(const char *folder),
                         GError **error)
{
    // It holds the seed, and everyone's scores.
    if (g_mkdir_with_parents(folder, 0700) == 0)
        record->folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (record->folder < 0)
        return fail(error, FAILURE_MACHINE, "cannot make %s: %s", folder, g_strerror(errno));
    if (flock(record->folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        on_wait(folder);
        flock(record->folder, LOCK_EX);
    }
    return true;
}

// The folder's lock keeps writers away from a record that is only read, so SQLite needs none of its
// own. It must still read the log that a killed run left.
static char *address_of(const Record *record)
{
    g_autofree char *path = g_canonicalize_filename(record->path, NULL);
    g_autofree char *log = g_strconcat(path, "-wal", NULL);
    g_autofree char *escaped = g_uri_escape_string(path, "/", FALSE);
    const char *reading =
        g_file_test(log, G_FILE_TEST_EXISTS) ? "?mode=ro&vfs=unix-none" : "?mode=ro&immutable=1";
    return g_strconcat("file://", escaped, record->is_writable ? "" : reading, NULL);
}

Record *record_open(const char *folder, void (*on_wait)(const char *folder), GError **error)
{
    g_autoptr(Record) record = g_new0(Record, 1);
    record->folder = -1;
    record->statements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, finalize);
    record->path = folder ? g_build_filename(folder, RECORD_FILE, NULL) : g_strdup("the record");
    if (folder && !claim_folder(record, folder, on_wait, error))
        return NULL;
    record->is_writable = !folder || !record_exists(folder) ||
                          (access(folder, W_OK) == 0 && access(record->path, W_OK) == 0);
    g_autofree char *address = folder ? address_of(record) : g_strdup("");
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI;
    g_mutex_lock(&lock);
    open_record = record;
    if (sqlite3_open_v2(address, &record->database, flags, NULL) != SQLITE_OK)
        note_failure(record);
    g_mutex_unlock(&lock);
    lay_out(record);
    return record_check(record, error) ? g_steal_pointer(&record) : NULL;
}

static void close_database(Record *record)
{
    g_hash_table_unref(record->statements);
    sqlite3_close(record->database);
}

void record_close(Record *record)
{
    if (!record)
        return;
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    open_record = NULL;
    close_database(record);
    if (record->folder >= 0)
        close(record->folder);
    g_clear_error(&record->failure);
    g_free(record->path);
    g_free(record);
}

void record_abandon(void)
{
    g_mutex_lock(&lock); // for good: a run that the signal cuts short must not become a verdict
    if (open_record)
        close_database(open_record);
}

bool record_exists(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, RECORD_FILE, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

bool record_is_writable(const Record *record)
{
    return record->is_writable;
}

bool record_check(Record *record, GError **error)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    if (record->failure)
        g_propagate_error(error, g_error_copy(record->failure));
    return !record->failure;
}

bool record_has(Record *record, RecordTable table, const char *key)
{
    g_autoptr(GBytes) row = query(record, "SELECT 1 FROM", table, "WHERE key = ?1", key, NULL);
    return row != NULL;
}

bool record_is_empty(Record *record, RecordTable table)
{
    g_autoptr(GBytes) row = query(record, "SELECT 1 FROM", table, "LIMIT 1", NULL, NULL);
    return row == NULL;
}

GBytes *record_get(Record *record, RecordTable table, const char *key)
{
    return query(record, "SELECT value FROM", table, "WHERE key = ?1", key, NULL);
}

char *record_get_text(Record *record, RecordTable table, const char *key)
{
    g_autoptr(GBytes) value = record_get(record, table, key);
    return value ? g_strdup(g_bytes_get_data(value, NULL)) : NULL;
}

cJSON *record_get_json(Record *record, RecordTable table, const char *key)
{
    g_autoptr(GBytes) value = record_get(record, table, key);
    return value ? cJSON_Parse(g_bytes_get_data(value, NULL)) : NULL;
}

void record_put(Record *record, RecordTable table, const char *key, GBytes *value)
{
    query(record, "REPLACE INTO", table, "VALUES (?1, ?2)", key, value);
}

void record_put_text(Record *record, RecordTable table, const char *key, const char *text)
{
    g_autoptr(GBytes) value = text ? g_bytes_new_static(text, strlen(text)) : NULL;
    if (value)
        record_put(record, table, key, value);
    else
        query(record, "DELETE FROM", table, "WHERE key = ?1", key, NULL);
}

void record_put_json(Record *record, RecordTable table, const char *key, const cJSON *value)
{
    char *text = cJSON_PrintUnformatted(value);
    record_put_text(record, table, key, text);
    cJSON_free(text);
}

void record_clear(Record *record, RecordTable table)
{
    query(record, "DELETE FROM", table, "", NULL, NULL);
}

void record_keep_only(Record *record, RecordTable table, const char *prefix)
{
    query(record, "DELETE FROM", table, "WHERE instr(key, ?1) != 1", prefix, NULL);
}

void record_begin(Record *record)
{
    execute(record, "BEGIN");
}

bool record_commit(Record *record, GError **error)
{
    execute(record, "COMMIT");
    return record_check(record, error);
}
