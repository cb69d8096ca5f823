// gpuquiz-inspector: the back end that compiles with clang and runs kernels under the checks. It is
// a program of its own, so that its LLVM never meets a driver's.
#include "compile/cuda/cuda.h"
#include "config.h"
#include "inspector/checks/profile.h"
#include "inspector/checks/trace.h"
#include "inspector/kernels.h"
#include "inspector/outline.h"

#include <llvm/Config/llvm-config.h>
#include <malloc.h>

typedef struct {
    const Plan *plan;
    RunOutput *output;
    Machine *machine;   // NULL when a kernel does not fit its launch
    GPtrArray *kernels; // one for each launch
} Execution;

typedef struct {
    Program *program;
} Inspector;

// A grading notes which inspector judged it.
static void describe(void *state G_GNUC_UNUSED, GArray *devices, GArray *findings G_GNUC_UNUSED)
{
    const DeviceInfo self = {"the inspector", "gpuquiz", VERSION " with LLVM " LLVM_VERSION_STRING};
    g_array_append_val(devices, self);
}

static char *translate(void *state G_GNUC_UNUSED, const Request *request, const char *source,
                       GArray *findings)
{
    if (request->capability)
        return cuda_ptx(source, request->capability, findings);
    return language_of(request->language)->translate(source, request->language, findings);
}

static void build(void *state, const Request *request, const char *text, ProgramFacts *facts,
                  GArray *findings)
{
    Inspector *inspector = state;
    LLVMModuleRef module = language_compile(text, request, findings);
    inspector->program = module ? program_lower(language_of(request->language), module,
                                                request->traced, facts, findings)
                                : NULL;
}

static void outline(void *state, GArray *kernels)
{
    const Program *program = ((const Inspector *)state)->program;
    g_array_set_size(kernels, program ? MIN(program->kernels->len, MOST_KERNELS) : 0);
    for (guint i = 0; program && i < kernels->len; i++)
        outline_kernel(program, program->kernels->pdata[i],
                       &g_array_index(kernels, KernelOutline, i));
}

// Clang and LLVM set up much at their first use, which every child then inherits.
static void warm_up(void)
{
    const Request request = {.language = 120};
    g_autoptr(GArray) findings = findings_new();
    g_autofree char *text =
        translate(NULL, &request,
                  "int f(int x) { return x; } kernel void warm(global float *p) { for (int i = 0; "
                  "i < 2; i++) "
                  "p[get_global_id(0)] += f(i) * 2.0f; barrier(CLK_LOCAL_MEM_FENCE); }",
                  findings);
    if (text)
        build(&(Inspector){0}, &request, text, &(ProgramFacts){0}, findings);
}

static void *start(const BackendSettings *settings, SandboxNeeds *needs)
{
    // Each launch frees what the next will allocate, and giving it back to the system is slow.
    enum { KEPT_BYTES = 32 << 20 };
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    static const char *const readable[] = {CLANG_RESOURCES "/include", NULL};
    // Most of the room for stamps of accesses is never touched.
    *needs = (SandboxNeeds){
        .readable = readable, .memory_mebibytes = 1536, .buffer_copies = 64, .stack_mebibytes = 64};
    cuda_open_headers();
    cuda_open_libdevice();
    if (settings->warm)
        warm_up();
    return g_new0(Inspector, 1);
}

static void *load(void *state, const Request *request, Plan *plan, RunOutput *output)
{
    const Program *program = ((const Inspector *)state)->program;
    Execution *execution = g_new(Execution, 1);
    *execution = (Execution){plan, output, NULL, g_ptr_array_new()};
    for (guint i = 0; i < plan->launches->len && output->findings->len == 0; i++)
        g_ptr_array_add(execution->kernels,
                        (gpointer)kernel_for_launch(
                            program, plan, &g_array_index(plan->launches, PlanLaunch, i), output));
    if (output->findings->len == 0)
        execution->machine = machine_new(program, request, plan, output);
    return execution;
}

static bool is_running(const Execution *execution)
{
    return execution->machine && !execution->machine->stopped;
}

static void launch(void *data)
{
    const Execution *execution = data;
    for (guint i = 0; i < execution->kernels->len && is_running(execution); i++)
        machine_launch(execution->machine, execution->kernels->pdata[i],
                       &g_array_index(execution->plan->launches, PlanLaunch, i));
}

static bool collect(void *data)
{
    const Execution *execution = data;
    if (execution->machine)
        profile_finish(execution->machine, execution->output->lines);
    if (is_running(execution))
        machine_collect(execution->machine, execution->output);
    if (execution->machine && execution->machine->trace)
        trace_end(execution->machine->trace);
    // The answer to a question needs no buffers.
    return is_running(execution) && !execution->machine->trace;
}

static void release(void *data)
{
    Execution *execution = data;
    g_clear_pointer(&execution->machine, machine_destroy);
    g_ptr_array_unref(execution->kernels);
    g_free(execution);
}

int main(int argc, char **argv)
{
    static const Backend backend = {.start = start,
                                    .describe = describe,
                                    .translate = translate,
                                    .build = build,
                                    .load = load,
                                    .launch = launch,
                                    .collect = collect,
                                    .outline = outline,
                                    .release = release};
    return backend_main(argc, argv, &backend);
}
