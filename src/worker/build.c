// Compiles the translated source for the device.
#include "run/names.h"
#include "worker/worker.h"

static const char *warp_implementation(const Worker *worker)
{
    return opencl_has_warps(worker->device) ? worker->warp_ptx : worker->warp_barriers;
}

static char *build_options(const Worker *worker, const Request *request, bool describes_args)
{
    const guint32 language = request->language;
    return g_strdup_printf("-cl-std=CL%u.%u -w%s%s%s", language / 100, language / 10 % 10,
                           describes_args ? " -cl-kernel-arg-info" : "",
                           request->optimised ? "" : " -cl-opt-disable",
                           // PoCL 7 declares the image calls only under this macro of OpenCL C 3.0.
                           worker->kind == DRIVER_POCL ? " -D__opencl_c_images=1" : "");
}

// The inspector's compiler is the same on every machine, so it alone decides what is a build error.
static void report_failure(const Worker *worker, cl_int status, GArray *findings)
{
    size_t size = 0;
    clGetProgramBuildInfo(worker->program, worker->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    g_autofree char *log = g_malloc0(size + 1);
    clGetProgramBuildInfo(worker->program, worker->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    // PoCL puts "error:" before the place; every other compiler puts it after.
    g_autoptr(GRegex) error = g_regex_new(
        "^(?=.*error).*" SOURCE_NAME ":(\\d+)(?::\\d+)?(?: <[^>]*>)?: (?:(?:fatal )?error: )?(.*)$",
        G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(log, -1);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(error, valid, 0, &match);
    g_autofree char *line = g_match_info_fetch(match, 1), *text = g_match_info_fetch(match, 2);
    const bool lacks_function =
        g_regex_match_simple("Cannot find symbol|[uU]nresolved|undefined symbol", valid, 0, 0);
    if (status == CL_INVALID_BUILD_OPTIONS)
        findings_add(findings, VERDICT_UNSUPPORTED, 0, "This device lacks the language version.");
    else if (text || lacks_function)
        finding_advise(
            findings_add(findings, VERDICT_UNSUPPORTED,
                         line ? (guint32)g_ascii_strtoull(line, NULL, 10) : 0,
                         "This device's compiler refuses what the inspector's accepts: %s",
                         text ? text : "it lacks a built-in function"),
            "Write it another way, or judge it on another device.");
    else
        findings_add(findings, VERDICT_ERROR, 0, "The compiler failed (%s). %s",
                     opencl_status_name(status), g_strstrip(valid));
}

// For PoCL this also generates and links the machine code, which it would otherwise do at the
// first launch: on the kernel's clock, and after the sandbox has closed.
static size_t binary_size(cl_program program)
{
    size_t size = 0;
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    return size;
}

static cl_int compile(Worker *worker, const char *source, const char *options)
{
    cl_int status = CL_SUCCESS;
    worker->program = clCreateProgramWithSource(worker->context, 1, &source, NULL, &status);
    return worker->program
               ? clBuildProgram(worker->program, 1, &worker->device, options, NULL, NULL)
               : status;
}

static bool compile_with_short_header(Worker *worker, const char *source, const char *options)
{
    g_autofree char *declared = pocl_header_prepend(worker->pocl_header, source);
    g_autofree char *skipping =
        g_strconcat(options, " ", pocl_header_options(worker->pocl_header), NULL);
    return compile(worker, declared, skipping) == CL_SUCCESS;
}

static cl_int compile_for_driver(Worker *worker, const Request *request, const char *source)
{
    g_autofree char *options = build_options(worker, request, true);
    // Only the whole header may convict: a macro of PoCL's could name a built-in that was cut.
    if (worker->pocl_header && compile_with_short_header(worker, source, options))
        return CL_SUCCESS;
    const cl_int status = compile(worker, source, options);
    if (status == CL_SUCCESS || worker->kind != DRIVER_OTHER)
        return status;
    // NVIDIA's compiler fails to describe a kernel that has no parameters.
    g_autofree char *undescribed = build_options(worker, request, false);
    return compile(worker, source, undescribed);
}

void build(void *state, const Request *request, const char *source,
           ProgramFacts *facts G_GNUC_UNUSED, GArray *findings)
{
    Worker *worker = state;
    if (!opencl_open(worker, request->device, findings))
        return;
    g_autofree char *whole =
        g_strconcat(request->warps ? warp_implementation(worker) : "", source, NULL);
    const cl_int status = compile_for_driver(worker, request, whole);
    if (status != CL_SUCCESS)
        report_failure(worker, status, findings);
    else if (worker->kind == DRIVER_POCL)
        binary_size(worker->program);
}
