// run-cuda FILE THREADS BYTES [DEVICE]: launches the file's kernel `sweep` as one block, and writes
// its one buffer to standard output. Without a DEVICE it runs under the inspector.
#include "run/machine.h"

#include <stdio.h>

static void require_none(const GArray *findings)
{
    if (findings->len > 0)
        g_error("line %u: %s", findings_first(findings)->line, findings_first(findings)->message);
}

static Plan *plan_of(guint64 threads, guint64 bytes)
{
    Plan *plan = plan_new();
    const PlanBuffer buffer = {"out", {NUMBER_SIGNED, 8, 1, ABI_CUDA}, .count = bytes / 8};
    const PlanArg arg = {ARG_BUFFER};
    const PlanLaunch launch = {"sweep", 1, 0, 1, {threads, 1, 1}, {threads, 1, 1}};
    g_array_append_val(plan->buffers, buffer);
    g_array_append_val(plan->args, arg);
    g_array_append_val(plan->launches, launch);
    g_ptr_array_add(plan->starts, g_bytes_new_take(g_malloc0(bytes), bytes));
    return plan;
}

int main(int argc, char **argv)
{
    g_autofree char *source = NULL;
    if (argc < 4 || !g_file_get_contents(argv[1], &source, NULL, NULL))
        g_error("Usage: run-cuda FILE THREADS BYTES [DEVICE]");
    g_autoptr(Machine) machine = machine_open(false);
    const Device *card = argc > 4 ? machine_card(machine, argv[4], NULL) : NULL;
    if (argc > 4 && !card)
        g_error("There is no such card.");
    g_autoptr(GArray) findings = findings_new();
    g_autoptr(Session) inspector = driver_session(machine->inspector);
    g_autoptr(Session) driver = card ? device_session(card) : NULL;
    Request request = {REQUEST_TRANSLATE, card ? card->index : 0, LANGUAGE_CUDA,
                       .capability = card ? card->info.capability : 0, .steps = G_MAXUINT32};
    g_autofree char *text = session_translate(inspector, &request, source, findings);
    require_none(findings);
    Session *session = card ? driver : inspector;
    request.kind = REQUEST_BUILD;
    session_start_build(session, &request, text);
    session_finish_build(session, &(ProgramFacts){0}, findings);
    require_none(findings);
    request.kind = REQUEST_RUN;
    g_autoptr(Plan) plan =
        plan_of(g_ascii_strtoull(argv[2], NULL, 10), g_ascii_strtoull(argv[3], NULL, 10));
    g_autoptr(Run) run = session_run(session, &request, plan, 60);
    require_none(run->findings);
    GBytes *out = run->buffers->pdata[0];
    return fwrite(g_bytes_get_data(out, NULL), g_bytes_get_size(out), 1, stdout) != 1;
}
