#include "run/session.h"

#include "run/outline.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    PRINTED_LIMIT = 8192,
    FINDINGS_LIMIT = 64,
    DEVICES_LIMIT = 64,
    TEXT_LIMIT = 8 * 1024 * 1024,
    TOOL_SECONDS = 30, // for a compiler, or for moving buffers
    POLL_MILLISECONDS = 20,
    // A child that uses no processor time is stopped after this many times its allowance.
    IDLE_FACTOR = 20,
    OPENING_SECONDS = 60, // of elapsed time, since a driver that hangs may use no processor
};

struct Session {
    DriverKind kind;
    int channels[CHANNEL_COUNT];
    Wire wire;
    bool alive, asked, timed_out;
    bool was_told_to_open;
    char *start_failure;
    clockid_t processor_clock;
    double processor_deadline, elapsed_deadline;
    GString *printed;
    bool printed_is_cut;
};

Run *run_new(void)
{
    Run *run = g_new0(Run, 1);
    run->findings = findings_new();
    run->buffers = bytes_list_new();
    run->marks = bytes_list_new();
    run->trace = trace_records_new();
    run->lines = line_profiles_new();
    return run;
}

void run_free(Run *run)
{
    if (!run)
        return;
    g_array_unref(run->findings);
    g_ptr_array_unref(run->buffers);
    g_ptr_array_unref(run->marks);
    g_array_unref(run->lines);
    g_free(run->printed);
    g_array_unref(run->trace);
    g_free(run);
}

static double seconds_on(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void allow(Session *session, double seconds, bool elapsed)
{
    session->processor_deadline =
        elapsed ? G_MAXDOUBLE : seconds_on(session->processor_clock) + seconds;
    session->elapsed_deadline =
        seconds_on(CLOCK_MONOTONIC) + (elapsed ? seconds : MAX(seconds, 3) * IDLE_FACTOR);
}

// Reads a bounded amount, so that a kernel which prints without end still meets its deadline.
static void drain_printed(Session *session)
{
    char block[65536];
    const ssize_t size = read(session->channels[CHANNEL_PRINTED], block, sizeof block);
    const size_t room = PRINTED_LIMIT - session->printed->len;
    for (size_t i = 0; size > 0 && i < MIN((size_t)size, room); i++)
        g_string_append_c(session->printed, block[i] ? block[i] : '?');
    session->printed_is_cut |= size > (ssize_t)room;
}

static char *take_printed(Session *session)
{
    drain_printed(session);
    if (session->printed_is_cut)
        g_string_append(session->printed, "\n[output cut at 8 KiB]\n");
    char *text = session->printed->len ? g_utf8_make_valid(session->printed->str, -1) : NULL;
    g_string_truncate(session->printed, 0);
    session->printed_is_cut = false;
    return text;
}

static bool await_child(void *context, short events)
{
    Session *session = context;
    struct pollfd watched[] = {{session->channels[CHANNEL_TALK], events, 0},
                               {session->channels[CHANNEL_PRINTED], POLLIN, 0}};
    poll(watched, G_N_ELEMENTS(watched), POLL_MILLISECONDS);
    if (watched[1].revents & POLLIN)
        drain_printed(session);
    if (watched[0].revents)
        return true;
    session->timed_out = seconds_on(session->processor_clock) > session->processor_deadline ||
                         seconds_on(CLOCK_MONOTONIC) > session->elapsed_deadline;
    return !session->timed_out;
}

static bool open_channel(int channel, int *near, int *far)
{
    int ends[2] = {-1, -1};
    const bool opened = channel == CHANNEL_PRINTED
                            ? pipe2(ends, O_CLOEXEC) == 0 && fcntl(*ends, F_SETFL, O_NONBLOCK) == 0
                            : socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
    *near = ends[0];
    *far = ends[1];
    return opened;
}

static bool connect_child(Session *session, Server *server, GError **error)
{
    int far[CHANNEL_COUNT];
    bool opened = true;
    for (int i = 0; i < CHANNEL_COUNT; i++)
        opened &= open_channel(i, &session->channels[i], &far[i]);
    opened = opened ? server_fork(server, far, error)
                    : fail(error, FAILURE_MACHINE, "%s", g_strerror(errno));
    for (int i = 0; i < CHANNEL_COUNT; i++)
        close(far[i]);
    if (!opened)
        return false;
    struct pollfd life = {session->channels[CHANNEL_LIFE], POLLIN, 0};
    while (poll(&life, 1, TOOL_SECONDS * IDLE_FACTOR * 1000) < 0 && errno == EINTR)
        continue;
    pid_t pid = 0;
    if (recv(life.fd, &pid, sizeof pid, MSG_DONTWAIT) != sizeof pid)
        return fail(error, FAILURE_MACHINE, "it stopped while loading its tools");
    session->processor_clock = CLOCK_MONOTONIC;
    clock_getcpuclockid(pid, &session->processor_clock);
    return true;
}

static void close_channels(const Session *session)
{
    for (int i = 0; i < CHANNEL_COUNT; i++)
        close(session->channels[i]);
}

Session *session_new(Server *server, DriverKind kind)
{
    Session *session = g_new0(Session, 1);
    session->kind = kind;
    session->printed = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    // A server that was ending as this asked it is replaced at the second try.
    session->alive = connect_child(session, server, NULL);
    if (!session->alive) {
        close_channels(session);
        session->alive = connect_child(session, server, &error);
    }
    session->start_failure = error ? g_strdup(error->message) : NULL;
    session->wire = (Wire){session->channels[CHANNEL_TALK], await_child, session};
    return session;
}

// Returns the child's wait status, or -1 when its server has gone too.
static int end_child(Session *session)
{
    int status = -1;
    if (session->alive) {
        shutdown(session->channels[CHANNEL_LIFE], SHUT_WR);
        while (recv(session->channels[CHANNEL_LIFE], &status, sizeof status, 0) < 0 &&
               errno == EINTR)
            continue;
    }
    session->alive = false;
    return status;
}

void session_free(Session *session)
{
    if (!session)
        return;
    close_channels(session);
    g_string_free(session->printed, TRUE);
    g_free(session->start_failure);
    g_free(session);
}

bool session_is_alive(const Session *session)
{
    return session->alive;
}

static void report_tool_failure(Session *session, int status, const char *doing, GArray *findings)
{
    g_autofree char *printed = take_printed(session);
    const char *how = "it ended without an answer";
    if (session->start_failure)
        how = session->start_failure;
    else if (session->timed_out)
        how = "it ran out of time";
    else if (status != -1 && WIFSIGNALED(status))
        how = g_strsignal(WTERMSIG(status));
    finding_advise(findings_add(findings, VERDICT_ERROR, 0, "The worker failed while %s: %s.%s%s",
                                doing, how, printed ? "\n" : "",
                                printed ? g_strchomp(printed) : ""),
                   "This is no verdict on the kernel. `gpuquiz doctor` checks the tools.");
}

// A child that ran a kernel may have been corrupted by it.
static bool receive_findings(Session *session, GArray *findings)
{
    g_autoptr(GArray) received = findings_new();
    if (!wire_receive_array(&session->wire, received, FINDINGS_LIMIT))
        return false;
    for (guint i = 0; i < received->len; i++) {
        Finding *finding = &g_array_index(received, Finding, i);
        if ((guint)finding->verdict >= VERDICT_PASS)
            return false;
        finding->message[sizeof finding->message - 1] = '\0';
        finding->advice[sizeof finding->advice - 1] = '\0';
    }
    g_array_append_vals(findings, received->data, received->len);
    return true;
}

static void send_request(Session *session, const Request *request, const char *source)
{
    allow(session, TOOL_SECONDS, false);
    session->asked = session->alive && wire_send(&session->wire, request, sizeof *request) &&
                     (!source || wire_send(&session->wire, source, strlen(source)));
}

// What LLVM, C++ and GLib print when an allocation fails.
static bool ran_out_of_memory(const char *printed)
{
    return strstr(printed, "out of memory") || strstr(printed, "std::bad_alloc") ||
           strstr(printed, "failed to allocate");
}

// The inspector's compiler has the same limits on every machine, so exceeding one is a verdict.
static void report_lost_compiler(Session *session, GArray *findings)
{
    const bool took_too_long =
        session->timed_out && seconds_on(session->processor_clock) > session->processor_deadline;
    const int status = end_child(session);
    drain_printed(session);
    const bool decides = session->kind == DRIVER_INSPECTOR;
    const char *const advice =
        "Look for a macro, a template or an initialiser that grows very large.";
    if (decides && took_too_long)
        finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, 0,
                                    "Compiling took more than %d seconds.", TOOL_SECONDS),
                       advice);
    else if (decides && ran_out_of_memory(session->printed->str))
        finding_advise(
            findings_add(findings, VERDICT_BUILD_ERROR, 0, "The compiler ran out of memory."),
            advice);
    else if (decides && strstr(session->printed->str, OUT_OF_STACK))
        finding_advise(
            findings_add(findings, VERDICT_BUILD_ERROR, 0,
                         "The source is nested too deeply for the compiler."),
            "Split very long expressions and chains of `else if` into several statements.");
    else
        report_tool_failure(session, status, "compiling", findings);
}

void session_describe(Session *session, GArray *devices, GArray *findings)
{
    send_request(session, &(Request){.kind = REQUEST_DESCRIBE}, NULL);
    allow(session, OPENING_SECONDS, true);
    if (!session->asked || !receive_findings(session, findings) ||
        !wire_receive_array(&session->wire, devices, DEVICES_LIMIT))
        report_tool_failure(session, end_child(session), "listing devices", findings);
}

void session_outline(Session *session, GArray *kernels, GArray *findings)
{
    send_request(session, &(Request){.kind = REQUEST_OUTLINE}, NULL);
    if (!session->asked || !wire_receive_array(&session->wire, kernels, MOST_KERNELS))
        report_tool_failure(session, end_child(session), "listing kernels", findings);
}

char *session_translate(Session *session, const Request *request, const char *source,
                        GArray *findings)
{
    send_request(session, request, source);
    g_autoptr(GBytes) text = session->asked && receive_findings(session, findings)
                                 ? wire_receive(&session->wire, TEXT_LIMIT)
                                 : NULL;
    if (!text)
        report_lost_compiler(session, findings);
    return text && findings->len == 0 ? g_strdup(g_bytes_get_data(text, NULL)) : NULL;
}

void session_start_opening(Session *session, guint32 device)
{
    send_request(session, &(Request){.kind = REQUEST_OPEN, .device = device}, NULL);
    session->was_told_to_open = session->asked;
}

bool session_is_opening(const Session *session)
{
    return poll(&(struct pollfd){session->channels[CHANNEL_TALK], POLLIN, 0}, 1, 0) == 0;
}

void session_start_build(Session *session, const Request *request, const char *source)
{
    send_request(session, request, source);
}

void session_finish_build(Session *session, ProgramFacts *facts, GArray *findings)
{
    allow(session, OPENING_SECONDS, true);
    if (session->was_told_to_open && !wire_receive_exactly(&session->wire, NULL, 0)) {
        report_tool_failure(session, end_child(session), "opening the device", findings);
        return;
    }
    allow(session, TOOL_SECONDS, false);
    if (session->asked && receive_findings(session, findings) &&
        wire_receive_exactly(&session->wire, facts, sizeof *facts)) {
        g_free(take_printed(session));
        return;
    }
    report_lost_compiler(session, findings);
}

static bool receive_contents(Session *session, const Plan *plan, bool marks, GPtrArray *list)
{
    for (guint i = 0; i < plan->buffers->len; i++) {
        const PlanBuffer *buffer = plan_buffer(plan, i);
        const size_t size = marks ? plan_buffer_cells(buffer) : plan_buffer_size(buffer);
        GBytes *bytes = wire_receive(&session->wire, size);
        if (!bytes)
            return false;
        g_ptr_array_add(list, bytes);
        if (g_bytes_get_size(bytes) != size)
            return false;
    }
    return true;
}

static bool receive_trace(Session *session, GArray *records)
{
    const bool received = wire_receive_array(&session->wire, records, MOST_TRACE_RECORDS);
    for (guint i = 0; i < records->len; i++) {
        TraceRecord *record = trace_record(records, i);
        record->name[sizeof record->name - 1] = record->type[sizeof record->type - 1] = '\0';
        record->value[sizeof record->value - 1] = '\0';
    }
    return received;
}

static bool receive_outputs(Session *session, const Plan *plan, Run *run)
{
    allow(session, TOOL_SECONDS, false);
    guint8 ended = 0;
    if (!receive_findings(session, run->findings) ||
        !wire_receive_exactly(&session->wire, &run->facts, sizeof run->facts) ||
        !wire_receive_array(&session->wire, run->lines, G_MAXUINT16) ||
        !receive_trace(session, run->trace) ||
        !wire_receive_exactly(&session->wire, &ended, sizeof ended))
        return false;
    run->facts.odd_parameter[sizeof run->facts.odd_parameter - 1] = '\0';
    run->facts.inexact_name[sizeof run->facts.inexact_name - 1] = '\0';
    if (!ended)
        return run->findings->len > 0 || run->trace->len > 0;
    return receive_contents(session, plan, false, run->buffers) &&
           (session->kind != DRIVER_INSPECTOR || receive_contents(session, plan, true, run->marks));
}

static void report_lost_run(Session *session, bool launched, double seconds, GArray *findings)
{
    const int status = end_child(session);
    const int signal = status != -1 && WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    const bool faulted = signal == SIGSEGV || signal == SIGBUS || signal == SIGILL ||
                         signal == SIGFPE || signal == SIGTRAP || signal == SIGABRT;
    // The inspector only interprets a kernel, so its own death is never the kernel's doing.
    const bool native = launched && session->kind != DRIVER_INSPECTOR;
    if (native && session->timed_out)
        finding_advise(findings_add(findings, VERDICT_TIMEOUT, 0,
                                    "The kernel was still running after %g s.", seconds),
                       "Look for a loop that never ends, or far more work than the task needs.");
    else if (native && faulted)
        finding_advise(findings_add(findings, VERDICT_CRASH, 0, "The kernel crashed: %s.",
                                    g_strsignal(signal)),
                       "Look for an index far outside its buffer, or a huge private array.");
    else
        report_tool_failure(session, status, "running the kernel", findings);
}

Run *session_run(Session *session, const Request *request, const Plan *plan, double seconds)
{
    Run *run = run_new();
    allow(session, TOOL_SECONDS, false);
    // Two empty frames bracket the launches, so that only they count against the time limit.
    const bool launched = session->alive && wire_send(&session->wire, request, sizeof *request) &&
                          wire_send_plan(&session->wire, plan) &&
                          wire_receive_exactly(&session->wire, NULL, 0);
    allow(session, seconds, session->kind >= DRIVER_OTHER);
    if (!launched || !wire_receive_exactly(&session->wire, NULL, 0) ||
        !receive_outputs(session, plan, run)) {
        g_ptr_array_set_size(run->buffers, 0);
        g_ptr_array_set_size(run->marks, 0);
        report_lost_run(session, launched, seconds, run->findings);
    }
    run->printed = take_printed(session);
    // A driver is not to be trusted after a fault.
    if (session->kind != DRIVER_INSPECTOR && run->findings->len > 0)
        end_child(session);
    return run;
}
