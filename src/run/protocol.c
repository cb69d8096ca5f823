#include "run/protocol.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>

const char *const count_names[] = {"global_loads",
                                   "global_stores",
                                   "local_loads",
                                   "local_stores",
                                   "global_atomics",
                                   "local_atomics",
                                   "atomics",
                                   "barriers",
                                   "accesses_per_item",
                                   "global_load_requests",
                                   "global_load_sectors",
                                   "global_store_requests",
                                   "global_store_sectors",
                                   "local_load_requests",
                                   "local_load_conflicts",
                                   "local_store_requests",
                                   "local_store_conflicts",
                                   "branches",
                                   "divergent_branches",
                                   NULL};

char *count_label(CountKind kind)
{
    return g_strdelimit(g_strdup(count_names[kind]), "_", ' ');
}

static bool pass_channels(int socket, int channels[CHANNEL_COUNT], bool sends)
{
    const size_t size = CHANNEL_COUNT * sizeof(int);
    union {
        char space[CMSG_SPACE(CHANNEL_COUNT * sizeof(int))];
        struct cmsghdr header;
    } control = {{0}};
    char byte = 0;
    struct iovec payload = {&byte, 1};
    struct msghdr message = {.msg_iov = &payload,
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    if (sends) {
        control.header.cmsg_level = SOL_SOCKET;
        control.header.cmsg_type = SCM_RIGHTS;
        control.header.cmsg_len = CMSG_LEN(size);
        memcpy(CMSG_DATA(&control.header), channels, size);
        return sendmsg(socket, &message, MSG_NOSIGNAL) == 1;
    }
    if (recvmsg(socket, &message, 0) != 1 || control.header.cmsg_len != CMSG_LEN(size))
        return false;
    memcpy(channels, CMSG_DATA(&control.header), size);
    return true;
}

bool channels_send(int socket, const int channels[CHANNEL_COUNT])
{
    return pass_channels(socket, (int *)channels, true);
}

bool channels_receive(int socket, int channels[CHANNEL_COUNT])
{
    return pass_channels(socket, channels, false);
}

static bool may_retry(const Wire *wire, ssize_t moved, short events)
{
    return moved < 0 &&
           (errno == EINTR || (errno == EAGAIN && wire->wait && wire->wait(wire->context, events)));
}

static bool send_all(const Wire *wire, const void *data, size_t size)
{
    const int flags = MSG_NOSIGNAL | (wire->wait ? MSG_DONTWAIT : 0);
    for (size_t done = 0; done < size;) {
        const ssize_t moved = send(wire->fd, (const char *)data + done, size - done, flags);
        if (moved > 0)
            done += (size_t)moved;
        else if (!may_retry(wire, moved, POLLOUT))
            return false;
    }
    return true;
}

static bool receive_all(const Wire *wire, void *data, size_t size)
{
    const int flags = wire->wait ? MSG_DONTWAIT : 0;
    for (size_t done = 0; done < size;) {
        const ssize_t moved = recv(wire->fd, (char *)data + done, size - done, flags);
        if (moved > 0)
            done += (size_t)moved;
        else if (!may_retry(wire, moved, POLLIN))
            return false;
    }
    return true;
}

bool wire_send(const Wire *wire, const void *data, size_t size)
{
    return send_all(wire, &size, sizeof size) && send_all(wire, data, size);
}

bool wire_send_array(const Wire *wire, GArray *array)
{
    return wire_send(wire, array->data, (size_t)array->len * g_array_get_element_size(array));
}

bool wire_send_bytes(const Wire *wire, GBytes *bytes)
{
    return wire_send(wire, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

bool wire_send_plan(const Wire *wire, const Plan *plan)
{
    bool sent = wire_send_array(wire, plan->buffers) && wire_send_array(wire, plan->launches) &&
                wire_send_array(wire, plan->args);
    for (guint i = 0; sent && plan_type(plan, i); i++)
        if (plan_type(plan, i)->layout)
            sent = wire_send(wire, plan_type(plan, i)->layout, sizeof(StructLayout));
    for (guint i = 0; sent && i < plan->starts->len; i++)
        sent = wire_send_bytes(wire, plan->starts->pdata[i]);
    return sent;
}

GBytes *wire_receive(const Wire *wire, size_t limit)
{
    size_t size = 0;
    if (!receive_all(wire, &size, sizeof size) || size > limit)
        return NULL;
    g_autofree char *data = g_malloc(size + 1);
    data[size] = '\0';
    return receive_all(wire, data, size) ? g_bytes_new_take(g_steal_pointer(&data), size) : NULL;
}

bool wire_receive_exactly(const Wire *wire, void *data, size_t size)
{
    size_t announced = 0;
    return receive_all(wire, &announced, sizeof announced) && announced == size &&
           receive_all(wire, data, size);
}

bool wire_receive_array(const Wire *wire, GArray *array, size_t most)
{
    const size_t element = g_array_get_element_size(array);
    g_autoptr(GBytes) bytes = wire_receive(wire, most * element);
    if (bytes)
        g_array_append_vals(array, g_bytes_get_data(bytes, NULL),
                            (guint)(g_bytes_get_size(bytes) / element));
    return bytes != NULL;
}

// A struct's type arrives with the sender's pointer in it.
static bool receive_layouts(const Wire *wire, const Plan *plan)
{
    for (guint i = 0; plan_type(plan, i); i++) {
        StructLayout layout;
        if (!plan_type(plan, i)->layout)
            continue;
        if (!wire_receive_exactly(wire, &layout, sizeof layout))
            return false;
        plan_type(plan, i)->layout = struct_type(&layout).layout;
    }
    return true;
}

Plan *wire_receive_plan(const Wire *wire)
{
    g_autoptr(Plan) plan = plan_new();
    if (!wire_receive_array(wire, plan->buffers, G_MAXINT) ||
        !wire_receive_array(wire, plan->launches, G_MAXINT) ||
        !wire_receive_array(wire, plan->args, G_MAXINT) || !receive_layouts(wire, plan))
        return NULL;
    for (guint i = 0; i < plan->buffers->len; i++) {
        GBytes *start = wire_receive(wire, plan_buffer_size(plan_buffer(plan, i)));
        if (!start)
            return NULL;
        g_ptr_array_add(plan->starts, start);
    }
    return g_steal_pointer(&plan);
}
