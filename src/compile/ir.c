#include "compile/ir.h"

#include "compile/analyses.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

GPtrArray *instructions_of(LLVMValueRef function)
{
    GPtrArray *all = g_ptr_array_new();
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
            g_ptr_array_add(all, at);
    return all;
}

GPtrArray *instructions_in(LLVMModuleRef module)
{
    GPtrArray *all = g_ptr_array_new();
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        g_ptr_array_extend_and_steal(all, instructions_of(function));
    return all;
}

void run_passes(LLVMModuleRef module, const char *passes)
{
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMRunPasses(module, passes, NULL, options);
    LLVMDisposePassBuilderOptions(options);
}

LLVMValueRef add_marker(LLVMBuilderRef builder, const char *name, LLVMValueRef argument)
{
    LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
    LLVMTypeRef type = LLVMTypeOf(argument);
    LLVMTypeRef signature = LLVMFunctionType(type, &type, 1, false);
    LLVMValueRef callee = LLVMGetNamedFunction(module, name);
    return LLVMBuildCall2(builder, signature,
                          callee ? callee : LLVMAddFunction(module, name, signature), &argument, 1,
                          "");
}

static unsigned tag_kind(LLVMValueRef instruction, const char *name)
{
    return LLVMGetMDKindIDInContext(LLVMGetTypeContext(LLVMTypeOf(instruction)), name,
                                    (unsigned)strlen(name));
}

void tag_set(LLVMValueRef instruction, const char *name, guint64 number)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(instruction));
    LLVMValueRef value = LLVMConstInt(LLVMInt64TypeInContext(context), number, false);
    LLVMSetMetadata(instruction, tag_kind(instruction, name),
                    LLVMMDNodeInContext(context, &value, 1));
}

guint64 tag_get(LLVMValueRef instruction, const char *name, guint64 fallback)
{
    LLVMValueRef tag = LLVMGetMetadata(instruction, tag_kind(instruction, name));
    return tag ? LLVMConstIntGetZExtValue(LLVMGetOperand(tag, 0)) : fallback;
}

const char *value_name(LLVMValueRef value)
{
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

const char *callee_name(LLVMValueRef instruction)
{
    return LLVMIsACallInst(instruction) ? value_name(LLVMGetCalledValue(instruction)) : "";
}

// A mangled symbol is "_Z", the length of the name, the name, and the parameters' types.
static const char *split_symbol(const char *symbol, size_t *length)
{
    char *name = (char *)symbol;
    *length = strlen(symbol);
    if (g_str_has_prefix(symbol, "_Z") && g_ascii_isdigit(symbol[2]))
        *length = g_ascii_strtoull(symbol + 2, &name, 10);
    *length = MIN(*length, strlen(name));
    return name;
}

const char *builtin_name(LLVMValueRef instruction)
{
    LLVMValueRef callee =
        LLVMIsACallInst(instruction) ? LLVMIsAFunction(LLVMGetCalledValue(instruction)) : NULL;
    if (!callee || !LLVMIsDeclaration(callee))
        return "";
    size_t length = 0;
    const char *name = split_symbol(value_name(callee), &length);
    g_autofree char *plain = g_strndup(name, length);
    return g_intern_string(plain);
}

bool builtin_is_signed(LLVMValueRef call)
{
    size_t length = 0;
    const char *code = split_symbol(callee_name(call), &length);
    // Skips pointers, qualifiers such as "U3AS1", and vectors such as "Dv4_".
    for (code += length; *code && strchr("PVKUD", *code);) {
        char *rest = NULL;
        if (*code == 'U') {
            length = g_ascii_strtoull(code + 1, &rest, 10);
            code = rest + MIN(length, strlen(rest));
        } else {
            code += code[0] == 'D' && code[1] == 'v' ? strcspn(code, "_") : 0;
            code += *code != '\0';
        }
    }
    return *code && strchr("acsilx", *code);
}

char *variable_name(LLVMValueRef variable)
{
    const char *name = variable ? analyse_source_name(variable) : "";
    name = *name || !variable ? name : value_name(variable);
    // Clang names a table in a function "__const.function.table".
    if (g_str_has_prefix(name, "__const."))
        name = strrchr(name, '.') + 1;
    // LLVM adds a suffix to a name that is taken.
    return *name && *name != '.' ? g_strndup(name, strcspn(name, ".")) : g_strdup("a temporary");
}

unsigned attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

unsigned argument_alignment(LLVMValueRef call, unsigned index)
{
    LLVMAttributeRef alignment =
        LLVMGetCallSiteEnumAttribute(call, index + 1, attribute_kind("align"));
    return alignment ? (unsigned)LLVMGetEnumAttributeValue(alignment) : 1;
}

LLVMAttributeRef parameter_attribute(LLVMValueRef function, unsigned index, const char *name)
{
    return LLVMGetEnumAttributeAtIndex(function, index + 1, attribute_kind(name));
}

LLVMTypeRef value_parameter_type(LLVMValueRef function, unsigned index)
{
    LLVMAttributeRef by_value = parameter_attribute(function, index, "byval");
    return by_value ? LLVMGetTypeAttributeValue(by_value)
                    : LLVMTypeOf(LLVMGetParam(function, index));
}

guint64 type_bytes(LLVMModuleRef module, LLVMTypeRef type)
{
    return LLVMABISizeOfType(LLVMGetModuleDataLayout(module), type);
}

LLVMOpcode opcode_of(LLVMValueRef value)
{
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

bool derives_pointer(LLVMValueRef value)
{
    return opcode_of(value) == LLVMGetElementPtr || opcode_of(value) == LLVMAddrSpaceCast ||
           g_str_equal(callee_name(value), RESTRICT_MARKER);
}

LLVMValueRef pointer_root(LLVMValueRef pointer)
{
    while (derives_pointer(pointer))
        pointer = LLVMGetOperand(pointer, 0);
    return pointer;
}

LLVMValueRef accessed_pointer(LLVMValueRef instruction)
{
    return LLVMGetOperand(instruction, LLVMIsAStoreInst(instruction) ? 1 : 0);
}

const char *constant_text(LLVMValueRef pointer)
{
    LLVMValueRef variable = LLVMIsAGlobalVariable(pointer_root(pointer));
    LLVMValueRef text = variable ? LLVMIsAConstantDataArray(LLVMGetInitializer(variable)) : NULL;
    size_t size = 0;
    const char *letters = text && LLVMIsConstantString(text) ? LLVMGetAsString(text, &size) : NULL;
    return letters && !letters[size - 1] ? letters : NULL;
}

// A cast, or the first element of something.
static bool keeps_address(LLVMValueRef value)
{
    if (!derives_pointer(value))
        return false;
    for (unsigned i = 1; !LLVMIsACallInst(value) && i < (unsigned)LLVMGetNumOperands(value); i++)
        if (!LLVMIsNull(LLVMGetOperand(value, i)))
            return false;
    return true;
}

static bool same_within(LLVMValueRef a, LLVMValueRef b, unsigned depth)
{
    while (keeps_address(a))
        a = LLVMGetOperand(a, 0);
    while (keeps_address(b))
        b = LLVMGetOperand(b, 0);
    if (a == b)
        return true;
    if (depth == 0 || !opcode_of(a) || opcode_of(a) != opcode_of(b) || LLVMIsAPHINode(a) ||
        LLVMIsAAllocaInst(a) || LLVMGetNumOperands(a) != LLVMGetNumOperands(b))
        return false;
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(a); i++)
        if (!same_within(LLVMGetOperand(a, i), LLVMGetOperand(b, i), depth - 1))
            return false;
    return true;
}

bool same_expression(LLVMValueRef a, LLVMValueRef b)
{
    enum { DEEPEST = 12 };
    return same_within(a, b, DEEPEST);
}

LLVMTypeRef component_type(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
}

bool is_floating(LLVMTypeRef type)
{
    const LLVMTypeKind kind = LLVMGetTypeKind(component_type(type));
    return kind == LLVMHalfTypeKind || kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind;
}

static LLVMMetadataRef place_of(LLVMValueRef instruction)
{
    return LLVMIsAInstruction(instruction) ? LLVMInstructionGetDebugLoc(instruction) : NULL;
}

guint32 line_of(LLVMValueRef instruction)
{
    LLVMMetadataRef place = place_of(instruction);
    return place ? LLVMDILocationGetLine(place) : 0;
}

guint32 line_in_kernel(LLVMValueRef instruction)
{
    LLVMMetadataRef place = place_of(instruction);
    while (place && LLVMDILocationGetInlinedAt(place))
        place = LLVMDILocationGetInlinedAt(place);
    return place ? LLVMDILocationGetLine(place) : 0;
}

bool is_in_helper(LLVMValueRef instruction)
{
    LLVMMetadataRef place = place_of(instruction);
    return place && LLVMDILocationGetInlinedAt(place);
}

static void note_if_in_loop(void *context, const BlockPlace *place)
{
    LLVMBasicBlockRef *sought = context;
    if (place->block == *sought && place->loop)
        *sought = NULL;
}

bool is_in_loop(LLVMValueRef instruction)
{
    LLVMBasicBlockRef sought = LLVMGetInstructionParent(instruction);
    analyse_blocks(LLVMGetBasicBlockParent(sought), note_if_in_loop, (void *)&sought);
    return !sought;
}

LLVMTypeRef member_type(LLVMTypeRef type, unsigned index)
{
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, index)
                                                       : LLVMGetElementType(type);
}
