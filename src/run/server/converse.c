// A child's side of a session: reads each request, and sends what came of it.
#include "run/outline.h"
#include "run/server/confine.h"
#include "run/server/service.h"
#include "run/server/stack.h"

#include <stdio.h>
#include <string.h>

static bool answer_describe(const Service *service, const Wire *wire, GArray *findings)
{
    g_autoptr(GArray) infos = g_array_new(FALSE, TRUE, sizeof(DeviceInfo));
    service->backend->describe(service->state, infos, findings);
    return wire_send_array(wire, findings) && wire_send_array(wire, infos);
}

static bool answer_open(const Service *service, const Wire *wire, const Request *request)
{
    if (service->backend->open)
        service->backend->open(service->state, request->device);
    return wire_send(wire, NULL, 0);
}

static bool answer_source(const Service *service, const Wire *wire, const Request *request,
                          GArray *findings)
{
    g_autoptr(GBytes) bytes = wire_receive(wire, G_MAXINT);
    if (!bytes)
        return false;
    const char *source = g_bytes_get_data(bytes, NULL);
    stack_watch();
    if (request->kind == REQUEST_TRANSLATE) {
        g_autofree char *text =
            service->backend->translate(service->state, request, source, findings);
        return wire_send_array(wire, findings) && wire_send(wire, text, text ? strlen(text) : 0);
    }
    ProgramFacts facts = {.uses_warps = request->warps};
    service->backend->build(service->state, request, source, &facts, findings);
    stack_unwatch();
    confine_for_running(&service->needs);
    return wire_send_array(wire, findings) && wire_send(wire, &facts, sizeof facts);
}

static bool answer_outline(const Service *service, const Wire *wire)
{
    g_autoptr(GArray) kernels = g_array_new(FALSE, TRUE, sizeof(KernelOutline));
    if (service->backend->outline)
        service->backend->outline(service->state, kernels);
    return wire_send_array(wire, kernels);
}

static bool send_list(const Wire *wire, const GPtrArray *list)
{
    bool sent = true;
    for (guint i = 0; sent && i < list->len; i++)
        sent = wire_send_bytes(wire, list->pdata[i]);
    return sent;
}

static size_t buffer_bytes(const Plan *plan)
{
    size_t total = 0;
    for (guint i = 0; i < plan->buffers->len; i++)
        total += plan_buffer_size(plan_buffer(plan, i));
    return total;
}

static bool answer_run(const Service *service, const Wire *wire, const Request *request,
                       GArray *findings)
{
    const Backend *backend = service->backend;
    confine_memory(&service->needs, G_MAXUINT32);
    g_autoptr(Plan) plan = wire_receive_plan(wire);
    if (!plan)
        return false;
    confine_memory(&service->needs, buffer_bytes(plan));
    g_autoptr(GPtrArray) buffers = bytes_list_new(), marks = bytes_list_new();
    g_autoptr(GArray) lines = line_profiles_new();
    g_autoptr(GArray) trace = trace_records_new();
    RunOutput output = {findings, .buffers = buffers, .marks = marks, .lines = lines,
                        .trace = trace};
    void *execution = backend->load(service->state, request, plan, &output);
    wire_send(wire, NULL, 0);
    backend->launch(execution);
    fflush(stdout);
    wire_send(wire, NULL, 0);
    const guint8 ended = backend->collect(execution);
    const bool sent = wire_send_array(wire, findings) &&
                      wire_send(wire, &output.facts, sizeof output.facts) &&
                      wire_send_array(wire, lines) && wire_send_array(wire, trace) &&
                      wire_send(wire, &ended, sizeof ended) &&
                      (!ended || (send_list(wire, buffers) && send_list(wire, marks)));
    backend->release(execution);
    return sent;
}

void converse(const Service *service, int socket)
{
    const Wire wire = {.fd = socket};
    Request request;
    for (bool open = true; open && wire_receive_exactly(&wire, &request, sizeof request);) {
        g_autoptr(GArray) findings = findings_new();
        if (request.kind == REQUEST_DESCRIBE)
            open = answer_describe(service, &wire, findings);
        else if (request.kind == REQUEST_OPEN)
            open = answer_open(service, &wire, &request);
        else if (request.kind == REQUEST_OUTLINE)
            open = answer_outline(service, &wire);
        else if (request.kind == REQUEST_RUN)
            open = answer_run(service, &wire, &request, findings);
        else
            open = answer_source(service, &wire, &request, findings);
    }
}
