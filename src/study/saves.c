// inotify gives a save at once. A look at the file a few times a second serves where inotify is
// deaf: on a network or virtual machine's share, through a link, or once the folder is replaced.
#include "study/saves.h"

#include "base/files.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

enum { LOOK_MILLISECONDS = 200 };

struct Saves {
    int events;
    char *path, *folder, *name;
    int focus_watch;
    FileStamp told, seen; // at the last save, and at the last look
    const Bank *bank;
    GHashTable *topics; // by watch: the part of an id that is its folder
};

static bool stamps_equal(FileStamp a, FileStamp b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static int watch_folder(const Saves *saves, const char *folder)
{
    return inotify_add_watch(saves->events, folder, IN_CLOSE_WRITE | IN_MOVED_TO);
}

Saves *saves_new(void)
{
    Saves *saves = g_new0(Saves, 1);
    saves->events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    saves->topics = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return saves;
}

static void drop_focus(const Saves *saves)
{
    g_free(saves->path);
    g_free(saves->folder);
    g_free(saves->name);
}

void saves_free(Saves *saves)
{
    close(saves->events);
    drop_focus(saves);
    g_hash_table_unref(saves->topics);
    g_free(saves);
}

static const char *saved_id(const Saves *saves, const struct inotify_event *event)
{
    const char *topic = g_hash_table_lookup(saves->topics, GINT_TO_POINTER(event->wd));
    if (!topic || !source_language_of(event->name))
        return NULL;
    g_autofree char *id = g_strconcat(topic, event->name, NULL);
    *strrchr(id, '.') = '\0';
    guint index = 0;
    return g_ptr_array_find_with_equal_func(saves->bank->ids, id, g_str_equal, &index)
               ? saves->bank->ids->pdata[index]
               : NULL;
}

static void note_event(const Saves *saves, const struct inotify_event *event, Save *save)
{
    if (event->len == 0)
        return;
    if (event->wd == saves->focus_watch && g_str_equal(event->name, saves->name))
        save->of_focus = true;
    else if (saved_id(saves, event))
        save->other = saved_id(saves, event);
}

static Save take_events(const Saves *saves)
{
    Save save = {0};
    _Alignas(struct inotify_event) char block[4096];
    for (ssize_t size; (size = read(saves->events, block, sizeof block)) > 0;) {
        for (const char *at = block; at < block + size;) {
            const struct inotify_event *event = (const void *)at;
            note_event(saves, event, &save);
            at += sizeof *event + event->len;
        }
    }
    return save;
}

void saves_focus(Saves *saves, const char *path)
{
    drop_focus(saves);
    saves->path = g_strdup(path);
    saves->folder = g_path_get_dirname(path);
    saves->name = g_path_get_basename(path);
    saves->focus_watch = watch_folder(saves, saves->folder);
    take_events(saves);
    saves->told = saves->seen = file_stamp(AT_FDCWD, path);
}

void saves_follow(Saves *saves, const Work *work, const Bank *bank)
{
    saves->bank = bank;
    for (guint i = 0; i < bank->ids->len; i++) {
        const char *id = bank->ids->pdata[i], *slash = strrchr(id, '/');
        char *topic = g_strndup(id, slash ? (gsize)(slash - id) + 1 : 0);
        g_autofree char *folder = g_build_filename(work->root, topic, NULL);
        g_hash_table_insert(saves->topics, GINT_TO_POINTER(watch_folder(saves, folder)), topic);
    }
}

Save saves_wait(Saves *saves, int input)
{
    struct pollfd sources[] = {{saves->events, POLLIN, 0}, {input, POLLIN, 0}};
    const bool is_quiet = poll(sources, G_N_ELEMENTS(sources), LOOK_MILLISECONDS) == 0;
    Save save = take_events(saves);
    const FileStamp now = file_stamp(AT_FDCWD, saves->path);
    if (is_quiet) {
        saves->focus_watch = watch_folder(saves, saves->folder);
        save.of_focus |= !stamps_equal(now, saves->told) && stamps_equal(now, saves->seen);
    }
    // A file that is away or empty is most likely in the middle of a save.
    const bool is_settled = is_quiet && stamps_equal(now, saves->seen);
    save.of_focus &= now.inode != 0 && (now.size > 0 || is_settled);
    saves->seen = now;
    if (save.of_focus) {
        saves->told = now;
        save.other = NULL;
    }
    return save;
}
