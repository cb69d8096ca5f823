#include "compile/analyses.h"
#include "compile/parameter_types.h"
#include "inspector/lower/builder.h"
#include "inspector/prepare/prepare.h"

static void take_members(void *context, const char *name G_GNUC_UNUSED, const char *members,
                         unsigned size)
{
    Parameter *parameter = context;
    parameter->members = *members ? g_intern_string(members) : NULL;
    parameter->struct_size = size;
}

static Kernel *lower_kernel(Program *program, LLVMValueRef function, GArray *findings)
{
    Kernel *kernel = g_new(Kernel, 1);
    *kernel = (Kernel){function,
                       g_strdup(analyse_source_name(function)),
                       .blocks = g_array_new(FALSE, FALSE, sizeof(Block)),
                       .presets = g_array_new(FALSE, FALSE, sizeof(Preset)),
                       .accesses = g_ptr_array_new(),
                       .restricts = g_ptr_array_new()};
    program->language->describe(function, &kernel->signature);
    for (guint i = 0; i < kernel->signature.parameter_count; i++)
        describe_parameter_type(function, i, take_members,
                                (Parameter *)&kernel->signature.parameters[i]);
    Builder builder = {program,
                       kernel,
                       findings,
                       g_array_new(FALSE, FALSE, sizeof(ScalarFacts)),
                       g_ptr_array_new(),
                       g_hash_table_new(NULL, NULL),
                       g_hash_table_new(g_bytes_hash, g_bytes_equal),
                       g_array_new(FALSE, FALSE, sizeof(Scalar))};
    lower_blocks(&builder);
    if (findings->len == 0)
        place_registers(&builder);
    return kernel;
}

Program *program_lower(const Language *language, LLVMModuleRef module, bool is_traced,
                       ProgramFacts *facts, GArray *findings)
{
    GPtrArray *traced = is_traced ? g_ptr_array_new() : NULL;
    prepare_module(language, module, traced, facts);
    Program *program = g_new(Program, 1);
    *program = (Program){language,
                         module,
                         g_array_new(FALSE, FALSE, sizeof(Variable)),
                         g_hash_table_new(NULL, NULL),
                         g_ptr_array_new(),
                         facts->cut_count > 0,
                         .traced = traced};
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function && findings->len == 0;
         function = LLVMGetNextFunction(function))
        if (is_kernel(function))
            g_ptr_array_add(program->kernels, lower_kernel(program, function, findings));
    return findings->len == 0 ? program : NULL;
}
