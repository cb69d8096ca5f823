// A child's side of a session: reads each request, and sends what came of it.
#include "worker/confine.h"
#include "worker/execute.h"

#include <stdio.h>
#include <string.h>

static bool answer_describe(const Wire *wire, GArray *findings)
{
    g_autoptr(GArray) infos = g_array_new(FALSE, TRUE, sizeof(DeviceInfo));
    opencl_describe(infos, findings);
    return wire_send_array(wire, findings) && wire_send_array(wire, infos);
}

static bool answer_source(Worker *worker, const Wire *wire, const Request *request,
                          GArray *findings)
{
    g_autoptr(GBytes) bytes = wire_receive(wire, G_MAXINT);
    if (!bytes)
        return false;
    const char *source = g_bytes_get_data(bytes, NULL);
    if (request->kind == REQUEST_PREPROCESS) {
        g_autofree char *text = preprocess(worker, request, source, findings);
        return wire_send_array(wire, findings) && wire_send(wire, text, text ? strlen(text) : 0);
    }
    ProgramFacts facts = {.uses_warps = request->warps};
    build(worker, request, source, &facts, findings);
    confine_for_running(worker);
    return wire_send_array(wire, findings) && wire_send(wire, &facts, sizeof facts);
}

static bool send_list(const Wire *wire, const GPtrArray *list)
{
    bool sent = true;
    for (guint i = 0; sent && i < list->len; i++)
        sent = wire_send_bytes(wire, list->pdata[i]);
    return sent;
}

static bool answer_run(const Worker *worker, const Wire *wire, const Request *request,
                       GArray *findings)
{
    confine_memory(worker, G_MAXUINT32);
    g_autoptr(Plan) plan = wire_receive_plan(wire);
    if (!plan)
        return false;
    g_autoptr(Execution) execution = execution_new(worker, request, plan, findings);
    wire_send(wire, NULL, 0);
    execution_launch(execution);
    fflush(stdout);
    wire_send(wire, NULL, 0);
    const guint8 ended = execution_collect(execution);
    return wire_send_array(wire, findings) &&
           wire_send(wire, &execution->facts, sizeof execution->facts) &&
           wire_send(wire, &ended, sizeof ended) &&
           (!ended || (send_list(wire, execution->outputs) && send_list(wire, execution->marks)));
}

void converse(Worker *worker, int socket)
{
    const Wire wire = {.fd = socket};
    Request request;
    for (bool open = true; open && wire_receive_exactly(&wire, &request, sizeof request);) {
        g_autoptr(GArray) findings = findings_new();
        if (request.kind == REQUEST_DESCRIBE)
            open = answer_describe(&wire, findings);
        else if (request.kind == REQUEST_RUN)
            open = answer_run(worker, &wire, &request, findings);
        else
            open = answer_source(worker, &wire, &request, findings);
    }
}
