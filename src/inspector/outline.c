// Outlines a kernel for `try`. Each value is traced to its *origins*: the parameters and the ids
// that it is computed from. A buffer's bit stands for the values in it, not for its address. Where
// origins end up, in an index, a loop's test or a guard, says what a parameter is for.
#include "inspector/outline.h"

#include "compile/ir.h"
#include "compile/parameter_types.h"
#include "inspector/prepare/atomic.h"
#include "run/names.h"

#include <string.h>

// The bits of the parameters, and above them one for each dimension of each kind of id.
typedef guint64 Origins;
#define PARAMETER_ORIGINS (((Origins)1 << MOST_PARAMETERS) - 1)
#define LOCAL_ID(dimensions) ((Origins)(dimensions) << MOST_PARAMETERS)
#define GROUP_ID(dimensions) ((Origins)(dimensions) << (MOST_PARAMETERS + 3))
enum { ALL_DIMENSIONS = 7 };

typedef struct {
    const Program *program;
    const Kernel *kernel;
    KernelOutline *outline;
    GHashTable *origins;  // by value
    Origins in_variables; // of all that is stored in private or local memory
} Study;

static Origins origins_of(const Study *study, LLVMValueRef value)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(study->origins, value));
}

// Whether they grew.
static bool add_origins(const Study *study, LLVMValueRef value, Origins more)
{
    const Origins old = origins_of(study, value);
    g_hash_table_insert(study->origins, value, GSIZE_TO_POINTER(old | more));
    return (old | more) != old;
}

static Origins id_origins(LLVMValueRef call)
{
    const char *name = builtin_name(call), *nvvm = strstr(callee_name(call), ".sreg.");
    if (nvvm && (g_str_has_prefix(nvvm, ".sreg.tid.") || g_str_has_prefix(nvvm, ".sreg.ctaid."))) {
        const unsigned bit = 1U << (unsigned)(nvvm[strlen(nvvm) - 1] - 'x') % 3;
        return strstr(nvvm, "ctaid") ? GROUP_ID(bit) : LOCAL_ID(bit);
    }
    if (!g_str_has_prefix(name, "get_") || !g_str_has_suffix(name, "_id"))
        return 0;
    LLVMValueRef dimension = LLVMGetOperand(call, 0);
    const unsigned bit =
        LLVMIsAConstantInt(dimension) ? 1U << LLVMConstIntGetZExtValue(dimension) % 3 : 1;
    return (g_str_has_prefix(name, "get_group") ? 0 : LOCAL_ID(bit)) |
           (g_str_has_prefix(name, "get_group") || g_str_has_prefix(name, "get_global")
                ? GROUP_ID(bit)
                : 0);
}

static Origins operand_origins(const Study *study, LLVMValueRef instruction)
{
    Origins all = 0;
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        all |= origins_of(study, LLVMGetOperand(instruction, (unsigned)i));
    return all;
}

static bool is_in_variable(const Study *study, const Access *access)
{
    const int first = g_bit_nth_lsf(access->parameters & PARAMETER_ORIGINS, -1);
    return access->variables ||
           (first >= 0 && study->outline->parameters[first].kind == TAKES_LOCAL);
}

static bool trace_accesses(Study *study)
{
    const Origins before = study->in_variables;
    bool grew = false;
    for (guint i = 0; i < study->kernel->accesses->len; i++) {
        const Access *access = study->kernel->accesses->pdata[i];
        if (access->kind != ACCESS_WRITE)
            grew |= add_origins(study, access->site,
                                (access->parameters & PARAMETER_ORIGINS) |
                                    (is_in_variable(study, access) ? study->in_variables : 0));
        else if (is_in_variable(study, access) && LLVMIsAStoreInst(access->site))
            study->in_variables |=
                origins_of(study, LLVMGetOperand(access->site, 0)) & PARAMETER_ORIGINS;
    }
    return grew || study->in_variables != before;
}

static void trace_origins(Study *study, const GPtrArray *instructions)
{
    for (guint i = 0; i < study->kernel->signature.parameter_count; i++)
        if (study->outline->parameters[i].kind == TAKES_VALUE)
            add_origins(study, LLVMGetParam(study->kernel->function, i), (Origins)1 << i);
    for (bool grew = true; grew;) {
        grew = trace_accesses(study);
        for (guint i = 0; i < instructions->len; i++) {
            LLVMValueRef at = instructions->pdata[i];
            if (!LLVMIsALoadInst(at) && !atomic_of(at).operation)
                grew |= add_origins(study, at, operand_origins(study, at) | id_origins(at));
        }
    }
}

static void add_use(const Study *study, Origins origins, ParameterUse use)
{
    for (guint i = 0; i < MOST_PARAMETERS; i++)
        study->outline->parameters[i].uses |= origins >> i & 1 ? use : 0;
}

static void study_access(const Study *study, const Access *access)
{
    static const ParameterUse uses[] = {USE_READ, USE_WRITTEN, USE_ATOMIC};
    Origins index = origins_of(study, access->pointer);
    const char *name = builtin_name(access->site);
    if (g_str_has_prefix(name, "vload") || g_str_has_prefix(name, "vstore"))
        index |= origins_of(study, LLVMGetOperand(access->site, access->kind == ACCESS_WRITE));
    add_use(study, access->parameters, uses[access->kind]);
    add_use(study, index, USE_INDEX);
    if (access->kind == ACCESS_WRITE && access->parameters)
        add_use(study, index, USE_WRITE_INDEX);
    for (guint i = 0; i < MOST_PARAMETERS; i++)
        if (access->parameters >> i & 1)
            study->outline->parameters[i].indexed_by |= index & PARAMETER_ORIGINS;
}

static LLVMValueRef without_casts(LLVMValueRef value)
{
    while (LLVMIsACastInst(value) || LLVMIsAFreezeInst(value))
        value = LLVMGetOperand(value, 0);
    return value;
}

// The dimension of the one work-group id among them, or -1.
static int group_dimension(Origins origins)
{
    for (int i = 0; i < 3; i++)
        if ((origins & GROUP_ID(ALL_DIMENSIONS)) == GROUP_ID(1U << i))
            return i;
    return -1;
}

static void study_comparison(const Study *study, LLVMValueRef side, LLVMValueRef other)
{
    const Origins own = origins_of(study, side), limit = origins_of(study, other);
    if (LLVMIsAPHINode(without_casts(side)))
        add_use(study, own | limit, USE_LOOP);
    const int dimension = group_dimension(own);
    if (dimension < 0 || !limit || limit & ~PARAMETER_ORIGINS)
        return;
    Guard *guards = study->outline->guards[dimension];
    for (Guard *guard = guards; guard < guards + MOST_GUARDS && guard->limit != limit; guard++) {
        if (!guard->limit) {
            *guard = (Guard){limit, !(own & LOCAL_ID(ALL_DIMENSIONS))};
            break;
        }
    }
}

static void study_product(const Study *study, LLVMValueRef id, LLVMValueRef factor)
{
    const int dimension = group_dimension(origins_of(study, id));
    if (dimension >= 0 && origins_of(study, id) == GROUP_ID(1U << dimension) &&
        LLVMIsACallInst(without_casts(id)) && LLVMIsAConstantInt(factor) &&
        !study->outline->group_step[dimension])
        study->outline->group_step[dimension] = (guint32)LLVMConstIntGetZExtValue(factor);
}

// The call's name is all that says what an image holds.
static void study_image_call(const Study *study, LLVMValueRef call)
{
    const char *name = builtin_name(call);
    const bool reads = g_str_has_prefix(name, "read_image");
    for (guint i = 0; (reads || g_str_has_prefix(name, "write_image")) &&
                      i < study->kernel->signature.parameter_count;
         i++) {
        ParameterOutline *image = &study->outline->parameters[i];
        if (LLVMGetOperand(call, 0) != LLVMGetParam(study->kernel->function, i))
            continue;
        image->uses |= reads ? USE_READ : USE_WRITTEN;
        if (g_str_has_suffix(name, "i"))
            g_strlcpy(image->type, g_str_has_suffix(name, "ui") ? "uint4" : "int4", NAME_SIZE);
    }
}

static void study_instruction(const Study *study, LLVMValueRef at)
{
    KernelOutline *outline = study->outline;
    const LLVMOpcode opcode = opcode_of(at);
    const Origins id = id_origins(at);
    for (guint32 i = 0; i < 3; i++) {
        outline->uses_dimension[i] |= (id & (LOCAL_ID(1U << i) | GROUP_ID(1U << i))) != 0;
        outline->dimensions = outline->uses_dimension[i] ? i + 1 : outline->dimensions;
    }
    outline->uses_groups |= (id & GROUP_ID(ALL_DIMENSIONS)) != 0;
    for (unsigned side = 0; side < 2 && (opcode == LLVMICmp || opcode == LLVMMul); side++)
        (opcode == LLVMICmp ? study_comparison : study_product)(study, LLVMGetOperand(at, side),
                                                                LLVMGetOperand(at, 1 - side));
    if (opcode == LLVMSDiv || opcode == LLVMUDiv || opcode == LLVMSRem || opcode == LLVMURem)
        add_use(study, origins_of(study, LLVMGetOperand(at, 1)), USE_DIVISOR);
    if (opcode == LLVMCall)
        study_image_call(study, at);
}

static void take_type(void *context, const char *name, const char *members, unsigned size)
{
    ParameterOutline *parameter = context;
    parameter->size = size;
    if (g_strlcpy(parameter->members, members, sizeof parameter->members) <
        sizeof parameter->members)
        g_strlcpy(parameter->type, name, NAME_SIZE);
}

static void copy_name(char name[NAME_SIZE], const char *portable)
{
    g_autofree char *restored = names_restore(portable);
    g_strlcpy(name, restored, NAME_SIZE);
}

static void outline_parameter(const Kernel *kernel, guint index, ParameterOutline *outline)
{
    const Parameter *parameter = &kernel->signature.parameters[index];
    copy_name(outline->name, parameter->name);
    outline->uses = LLVMGetFirstUse(LLVMGetParam(kernel->function, index)) ? USE_ANY : 0;
    if (g_regex_match_simple("^image[123]d_t$", parameter->type, 0, 0)) {
        outline->kind = TAKES_IMAGE;
        outline->image_dimensions = (guint32)(parameter->type[strlen("image")] - '0');
        take_type(outline, "float4", "", sizeof(float[4]));
    } else if (g_str_equal(parameter->type, "sampler_t")) {
        outline->kind = TAKES_SAMPLER;
        take_type(outline, "sampler", "", 0);
    } else {
        outline->kind = parameter->space == PARAMETER_PRIVATE ? TAKES_VALUE
                        : parameter->space == PARAMETER_LOCAL ? TAKES_LOCAL
                                                              : TAKES_BUFFER;
        describe_parameter_type(kernel->function, index, take_type, outline);
    }
}

static void outline_local_variable(const Study *study, const Variable *variable)
{
    KernelOutline *outline = study->outline;
    LLVMTypeRef type = variable->type;
    if (variable->space != SPACE_LOCAL || LLVMGetTypeKind(type) != LLVMArrayTypeKind)
        return;
    LLVMTypeRef row = LLVMGetElementType(type);
    const bool has_rows = LLVMGetTypeKind(row) == LLVMArrayTypeKind;
    if (variable->is_dynamic && outline->parameter_count < MOST_PARAMETERS &&
        outline->parameter_count == study->kernel->signature.parameter_count) {
        ParameterOutline *parameter = &outline->parameters[outline->parameter_count++];
        g_autofree char *name = variable_name(variable->value);
        copy_name(parameter->name, name);
        parameter->kind = TAKES_LOCAL;
        parameter->size = (guint32)type_bytes(study->program->module, row);
    } else if (!variable->is_dynamic && !outline->local_array[0]) {
        outline->local_array[0] = (guint32)LLVMGetArrayLength2(has_rows ? row : type);
        outline->local_array[1] = has_rows ? (guint32)LLVMGetArrayLength2(type) : 0;
    }
}

void outline_kernel(const Program *program, const Kernel *kernel, KernelOutline *outline)
{
    copy_name(outline->name, kernel->name);
    outline->parameter_count = kernel->signature.parameter_count;
    if (outline->parameter_count > MOST_PARAMETERS)
        return;
    for (guint i = 0; i < outline->parameter_count; i++)
        outline_parameter(kernel, i, &outline->parameters[i]);
    for (guint i = 0; i < 3; i++)
        outline->required_group[i] = (guint32)kernel->signature.required_group[i];
    g_autoptr(GHashTable) origins = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) instructions = instructions_of(kernel->function);
    Study study = {program, kernel, outline, origins};
    trace_origins(&study, instructions);
    for (guint i = 0; i < instructions->len; i++)
        study_instruction(&study, instructions->pdata[i]);
    guint64 variables = 0;
    for (guint i = 0; i < kernel->accesses->len; i++) {
        study_access(&study, kernel->accesses->pdata[i]);
        variables |= ((const Access *)kernel->accesses->pdata[i])->variables;
    }
    for (guint i = 0; i < program->variables->len; i++)
        if (variables >> (i + 1) % 64 & 1)
            outline_local_variable(&study, &g_array_index(program->variables, Variable, i));
}
