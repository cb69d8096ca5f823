#include "run/warm.h"

#include "base/cache.h"
#include "base/files.h"
#include "run/confinement.h"
#include "run/tools.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { USUAL_SECONDS = 180, MOST_SECONDS = 3600, LOCK_TRIES = 2000 };

static bool is_disabled;

void warm_disable(void)
{
    is_disabled = true;
}

guint warm_seconds(void)
{
    if (is_disabled)
        return 0;
    const char *setting = g_getenv("GPUQUIZ_KEEP_WARM");
    if (!setting || !*setting)
        return USUAL_SECONDS;
    return (guint)MIN(g_ascii_strtoull(setting, NULL, 10), MOST_SECONDS);
}

static bool add_process_state(GChecksum *key)
{
    g_autofree char *status = NULL;
    if (!g_file_get_contents("/proc/self/status", &status, NULL, NULL))
        return false;
    static const char *const inherited[] = {"Uid",        "Gid",     "Groups",      "CapEff",
                                            "NoNewPrivs", "Seccomp", "Cpus_allowed"};
    g_auto(GStrv) lines = g_strsplit(status, "\n", -1);
    for (char **line = lines; *line; line++)
        for (size_t i = 0; i < G_N_ELEMENTS(inherited); i++)
            if (g_str_has_prefix(*line, inherited[i]))
                cache_key_add_text(key, *line);
    // The end of a job kills its control group, which must not stop another job's server.
    static const char *const files[] = {"/proc/self/cgroup", "/proc/self/limits"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *text = NULL;
        g_file_get_contents(files[i], &text, NULL, NULL);
        cache_key_add_text(key, text);
    }
    static const char *const namespaces[] = {"/proc/self/ns/pid", "/proc/self/ns/mnt"};
    for (size_t i = 0; i < G_N_ELEMENTS(namespaces); i++) {
        g_autofree char *name = g_file_read_link(namespaces[i], NULL);
        cache_key_add_text(key, name);
    }
    const int others[] = {getpriority(PRIO_PROCESS, 0), (int)confinement_available()};
    cache_key_add(key, others, sizeof others);
    return true;
}

char *warm_folder(const char *program, DriverKind kind, const char *library)
{
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
    const guint settings[] = {kind, warm_seconds()};
    cache_key_add(key, settings, sizeof settings);
    cache_key_add_text(key, program);
    tools_add_to_key(key);
    tools_add_library_to_key(key, library);
    if (!add_process_state(key))
        return NULL;
    // The nodes of a cluster may share their temporary files, but cannot share a socket.
    g_autofree char *temporary = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    return g_strdup_printf("%s/gpuquiz-%u-%08x/%.16s", temporary, geteuid(),
                           g_str_hash(g_get_host_name()), g_checksum_get_string(key));
}

int warm_lock(const char *folder)
{
    g_autofree char *private = g_path_get_dirname(folder);
    for (int try = 0; try < LOCK_TRIES; try++, g_usleep(1000)) {
        if (mkdir(private, 0700) != 0 && errno != EEXIST)
            return -1;
        const int lock = open(private, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (lock < 0 && errno == ENOENT)
            continue;
        struct stat status;
        const bool is_private =
            fstat(lock, &status) == 0 && status.st_uid == geteuid() && !(status.st_mode & 077);
        const bool is_locked = is_private && flock(lock, LOCK_EX | LOCK_NB) == 0;
        const bool is_hopeless = !is_private || (!is_locked && errno != EWOULDBLOCK);
        // The last server to end may have removed the folder in the meantime.
        if (is_locked && fstat(lock, &status) == 0 && status.st_nlink > 0)
            return lock;
        close(lock);
        if (is_hopeless)
            return -1;
    }
    return -1;
}

bool peer_is_same_user(int socket)
{
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

static int open_socket(const char *folder, bool listens)
{
    // Through a descriptor, since the address has room for only a short path.
    const int place = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    struct sockaddr_un address = {AF_UNIX, ""};
    g_snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/" WARM_SOCKET, place);
    const struct sockaddr *name = (const struct sockaddr *)&address;
    const int fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    const bool opened = listens ? bind(fd, name, sizeof address) == 0 && listen(fd, SOMAXCONN) == 0
                                : connect(fd, name, sizeof address) == 0 && peer_is_same_user(fd);
    close(place);
    if (!opened)
        close(fd);
    return opened ? fd : -1;
}

int warm_connect(const char *folder)
{
    return open_socket(folder, false);
}

int warm_listen(const char *folder)
{
    g_autofree char *private = g_path_get_dirname(folder);
    g_autoptr(GDir) listing = g_dir_open(private, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *other = g_build_filename(private, name, NULL);
        const int connection = warm_connect(other);
        if (connection < 0)
            folder_remove(other);
        else
            close(connection);
    }
    return mkdir(folder, 0700) == 0 ? open_socket(folder, true) : -1;
}

void warm_remove(const char *folder)
{
    g_autofree char *private = g_path_get_dirname(folder);
    folder_remove(folder);
    rmdir(private);
}
