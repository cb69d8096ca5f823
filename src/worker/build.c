// Compiles the preprocessed source for the device, or for the inspector.
#include "worker/diagnostics.h"
#include "worker/worker.h"

#include <string.h>

static bool device_text_has(const Worker *worker, cl_device_info what, const char *part)
{
    char text[16384] = "";
    clGetDeviceInfo(worker->device, what, sizeof text, text, NULL);
    return strstr(text, part) != NULL;
}

static const char *warp_implementation(const Worker *worker)
{
    if (worker->inspector)
        return worker->warp_simulated;
    return opencl_has_warps(worker->device) ? worker->warp_ptx : worker->warp_barriers;
}

static char *build_options(const Worker *worker, const Request *request, bool describes_args)
{
    // Oclgrind has no OpenCL C 3.0, whose required part is 1.2.
    const guint32 language =
        worker->inspector && request->language == 300 ? 120 : request->language;
    return g_strdup_printf("-cl-std=CL%u.%u -w%s%s%s%s", language / 100, language / 10 % 10,
                           describes_args ? " -cl-kernel-arg-info" : "",
                           request->optimised ? "" : " -cl-opt-disable",
                           worker->inspector ? " -disable-O0-optnone" : "",
                           // PoCL 7 declares the image calls only under this macro of OpenCL C 3.0.
                           worker->kind == DRIVER_POCL ? " -D__opencl_c_images=1" : "");
}

static void report_failure(const Worker *worker, cl_int status, const char *source,
                           GArray *findings)
{
    size_t size = 0;
    clGetProgramBuildInfo(worker->program, worker->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    g_autofree char *log = g_malloc0(size + 1);
    clGetProgramBuildInfo(worker->program, worker->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    if (strstr(source, "double") && !device_text_has(worker, CL_DEVICE_EXTENSIONS, "cl_khr_fp64"))
        findings_add(findings, VERDICT_UNSUPPORTED, 0, "This device has no double precision.");
    else if (status == CL_INVALID_BUILD_OPTIONS)
        findings_add(findings, VERDICT_UNSUPPORTED, 0, "This device lacks the language version.");
    else if (!diagnostics_read(log, source, findings))
        findings_add(findings, VERDICT_ERROR, 0, "The compiler failed (%s). %s",
                     opencl_status_name(status), g_strstrip(log));
}

// For PoCL this also generates and links the machine code, which it would otherwise do at the
// first launch: on the kernel's clock, and after the sandbox has closed.
static size_t binary_size(cl_program program)
{
    size_t size = 0;
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    return size;
}

static void rebuild_for_inspection(Worker *worker, ProgramFacts *facts, GArray *findings)
{
    size_t size = binary_size(worker->program);
    g_autofree guint8 *bitcode = g_malloc(size);
    clGetProgramInfo(worker->program, CL_PROGRAM_BINARIES, sizeof bitcode, &bitcode, NULL);
    g_autoptr(GBytes) prepared = worker->inspector->prepare(bitcode, size, facts, findings);
    if (!prepared)
        return;
    const guint8 *data = g_bytes_get_data(prepared, &size);
    cl_int status = CL_SUCCESS;
    worker->program =
        clCreateProgramWithBinary(worker->context, 1, &worker->device, &size, &data, NULL, &status);
    if (status == CL_SUCCESS)
        status = clBuildProgram(worker->program, 1, &worker->device, "", NULL, NULL);
    opencl_succeeded(status, "Loading the program into the inspector", findings);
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

void build(void *state, const Request *request, const char *source, ProgramFacts *facts,
           GArray *findings)
{
    Worker *worker = state;
    if (!opencl_open(worker, request->device, findings))
        return;
    g_autofree char *whole =
        g_strconcat(request->warps ? warp_implementation(worker) : "", source, NULL);
    const cl_int status = compile_for_driver(worker, request, whole);
    if (status != CL_SUCCESS)
        report_failure(worker, status, source, findings);
    else if (worker->inspector)
        rebuild_for_inspection(worker, facts, findings);
    else if (worker->kind == DRIVER_POCL)
        binary_size(worker->program);
}
