// Small questions about LLVM instructions, and the lanes of Oclgrind's values.
#include "worker/inspector/state.h"

#include <string.h>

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
    // No module is freed while its session lives, so a function's address stays its own.
    static GHashTable *names;
    LLVMValueRef callee = LLVMIsACallInst(instruction) ? LLVMGetCalledValue(instruction) : NULL;
    if (!callee || !LLVMIsAFunction(callee) || !LLVMIsDeclaration(callee))
        return "";
    if (!names)
        names = g_hash_table_new(NULL, NULL);
    const char *name = g_hash_table_lookup(names, callee);
    if (!name) {
        name = source_name(callee);
        g_hash_table_insert(names, callee, (gpointer)name);
    }
    return name;
}

bool is_atomic(const char *name)
{
    return strncmp(name, "atom", 4) == 0;
}

bool is_barrier(const char *name)
{
    return g_str_has_suffix(name, "barrier") || g_str_equal(name, "wait_group_events");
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
    guint64 bits = 0;
    memcpy(&bits, value.data + (size_t)(value.lanes > 1 ? lane : 0) * value.size,
           MIN(value.size, sizeof bits));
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
