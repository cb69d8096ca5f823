// Small questions about LLVM instructions, small changes to them, and the lanes of Oclgrind's
// values.
#include "worker/inspector/state.h"

#include <llvm-c/DebugInfo.h>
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

void add_call_before(LLVMBuilderRef builder, LLVMValueRef before, const char *name,
                     LLVMValueRef *args, unsigned count)
{
    LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInstructionParent(before)));
    LLVMTypeRef any_arguments =
        LLVMFunctionType(LLVMVoidTypeInContext(LLVMGetModuleContext(module)), NULL, 0, true);
    LLVMValueRef callee = LLVMGetNamedFunction(module, name);
    LLVMPositionBuilderBefore(builder, before);
    LLVMBuildCall2(builder, any_arguments,
                   callee ? callee : LLVMAddFunction(module, name, any_arguments), args, count, "");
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

static const char *source_name(LLVMValueRef function)
{
    size_t length = 0;
    const char *name = LLVMGetValueName2(function, &length);
    char *rest = (char *)name;
    if (g_str_has_prefix(name, "_Z")) // mangled: the name follows its length
        length = g_ascii_strtoull(name + 2, &rest, 10);
    g_autofree char *plain = g_strndup(rest, length);
    return g_intern_string(plain);
}

const char *builtin_name(LLVMValueRef instruction)
{
    // No declaration that is asked about is freed while its session lives, so its address is its
    // own.
    static GHashTable *names;
    if (!LLVMIsACallInst(instruction))
        return "";
    LLVMValueRef callee = LLVMGetCalledValue(instruction);
    names = names ? names : g_hash_table_new(NULL, NULL);
    const char *name = g_hash_table_lookup(names, callee);
    if (!name) {
        if (!LLVMIsAFunction(callee) || !LLVMIsDeclaration(callee))
            return "";
        name = source_name(callee);
        g_hash_table_insert(names, callee, (gpointer)name);
    }
    return name;
}

bool is_atomic(const char *name)
{
    return g_str_has_prefix(name, "atom_") || g_str_has_prefix(name, "atomic_");
}

bool is_barrier(const char *name)
{
    return g_str_has_suffix(name, "barrier") || g_str_equal(name, "wait_group_events");
}

bool is_atomic_ending(LLVMValueRef instruction, const char *suffix)
{
    const char *name = builtin_name(instruction);
    return is_atomic(name) && g_str_has_suffix(name, suffix);
}

bool is_hint(LLVMValueRef instruction)
{
    const char *name = callee_name(instruction);
    return g_str_has_prefix(name, "llvm.lifetime.") || g_str_has_prefix(name, "llvm.dbg.") ||
           g_str_has_prefix(name, "llvm.experimental.noalias.");
}

bool is_in_helper(LLVMValueRef instruction)
{
    LLVMMetadataRef place = LLVMInstructionGetDebugLoc(instruction);
    return place && LLVMDILocationGetInlinedAt(place);
}

bool is_pointer(LLVMValueRef value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind;
}

Space space_of(LLVMValueRef pointer)
{
    const unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
    return space == SPACE_PRIVATE || space == SPACE_LOCAL ? (Space)space : SPACE_GLOBAL;
}

static LLVMOpcode opcode_of(LLVMValueRef value)
{
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

LLVMValueRef pointer_root(LLVMValueRef pointer)
{
    while (opcode_of(pointer) == LLVMGetElementPtr || opcode_of(pointer) == LLVMBitCast)
        pointer = LLVMGetOperand(pointer, 0);
    return pointer;
}

LLVMValueRef pointer_for(LLVMValueRef instruction, const SimAccess *access)
{
    if (!LLVMIsACallInst(instruction))
        return LLVMGetOperand(instruction, LLVMIsAStoreInst(instruction) ? 1 : 0);
    // A copy names its destination first.
    LLVMValueRef found = NULL;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if (is_pointer(operand) && space_of(operand) == access->space &&
            (!found || access->kind == ACCESS_READ))
            found = operand;
    }
    return found;
}

// A cast, or the first element of something.
static bool keeps_address(LLVMValueRef value)
{
    if (opcode_of(value) != LLVMGetElementPtr)
        return opcode_of(value) == LLVMBitCast;
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(value); i++)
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

static bool stores_a_lane(LLVMValueRef store)
{
    LLVMValueRef pointer = LLVMGetOperand(store, 1);
    if (!LLVMIsAGetElementPtrInst(pointer))
        return false;
    LLVMTypeRef type = LLVMGetElementType(LLVMTypeOf(LLVMGetOperand(pointer, 0)));
    for (unsigned i = 2; i + 1 < (unsigned)LLVMGetNumOperands(pointer); i++)
        type = LLVMGetTypeKind(type) == LLVMStructTypeKind
                   ? LLVMStructGetTypeAtIndex(
                         type, (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(pointer, i)))
                   : LLVMGetElementType(type);
    return LLVMGetNumOperands(pointer) > 2 && LLVMGetTypeKind(type) == LLVMVectorTypeKind;
}

bool is_part_of_vector_store(LLVMValueRef instruction)
{
    if (!LLVMIsAStoreInst(instruction))
        return false;
    LLVMValueRef next = LLVMGetNextInstruction(instruction);
    while (LLVMIsAGetElementPtrInst(next) || LLVMIsAExtractElementInst(next))
        next = LLVMGetNextInstruction(next);
    return LLVMIsAStoreInst(next) && stores_a_lane(next) && line_of(next) == line_of(instruction) &&
           LLVMGetDebugLocColumn(next) == LLVMGetDebugLocColumn(instruction);
}

// A scalar stands for every lane.
guint64 lane_unsigned(SimValue value, unsigned lane)
{
    const guint8 *data = value.data + (size_t)(value.lanes > 1 ? lane : 0) * value.size;
    guint64 bits = 0;
    if (value.size == sizeof(guint32)) // the usual size, without a call
        memcpy(&bits, data, sizeof(guint32));
    else
        memcpy(&bits, data, MIN(value.size, sizeof bits));
    return bits;
}

gint64 lane_signed(SimValue value, unsigned lane)
{
    const unsigned unused = 64 - 8 * value.size;
    return (gint64)(lane_unsigned(value, lane) << unused) >> unused;
}

typedef union {
    guint64 bits;
    float single;
    double wide;
} FloatBits;

double lane_float(SimValue value, unsigned lane)
{
    const FloatBits number = {lane_unsigned(value, lane)};
    return value.size == sizeof(float) ? (double)number.single : number.wide;
}

void lane_set(SimValue value, unsigned lane, guint64 bits)
{
    memcpy(value.data + (size_t)lane * value.size, &bits, value.size);
}

void lane_set_float(SimValue value, unsigned lane, double number)
{
    FloatBits converted = {.wide = number};
    if (value.size == sizeof(float))
        converted.single = (float)number;
    lane_set(value, lane, converted.bits);
}

SimValue operand_value(LLVMValueRef instruction, unsigned index)
{
    return sim_operand(LLVMGetOperand(instruction, index));
}
