#include "compile/source_types.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/GlobalVariable.h>

#include <cstring>

using namespace llvm;

static SourceType *describe(const DIType *type);

static const char *keep(const Twine &text)
{
    return strdup(text.str().c_str());
}

static SourceKind kind_of_encoding(unsigned encoding)
{
    if (encoding == dwarf::DW_ATE_float)
        return SOURCE_FLOAT;
    if (encoding == dwarf::DW_ATE_boolean)
        return SOURCE_BOOL;
    return encoding == dwarf::DW_ATE_signed || encoding == dwarf::DW_ATE_signed_char
               ? SOURCE_SIGNED
               : SOURCE_UNSIGNED;
}

// It does not look into a struct, which may point to its own kind.
static std::string name_of(const DIType *type)
{
    if (!type || !type->getName().empty())
        return type ? type->getName().str() : "void";
    if (const auto *derived = dyn_cast<DIDerivedType>(type))
        return name_of(derived->getBaseType()) +
               (type->getTag() == dwarf::DW_TAG_pointer_type     ? " *"
                : type->getTag() == dwarf::DW_TAG_reference_type ? " &"
                                                                 : "");
    return type->getTag() == dwarf::DW_TAG_array_type ? "array" : "struct";
}

static SourceType *describe_array(const DICompositeType *array)
{
    SourceType *type = describe(array->getBaseType());
    const char *element_name = type->name;
    std::string lengths;
    for (unsigned i = array->getElements().size(); i-- > 0;) {
        const DINode *range = array->getElements()[i];
        const auto *length =
            dyn_cast_if_present<ConstantInt *>(cast<DISubrange>(range)->getCount());
        const uint64_t count = length && !length->isNegative() ? length->getZExtValue() : 0;
        lengths.insert(0, "[" + std::to_string(count) + "]");
        type = new SourceType{array->isVector() ? SOURCE_VECTOR : SOURCE_ARRAY,
                              keep(Twine(element_name) + lengths),
                              count * type->size,
                              count,
                              type,
                              nullptr};
    }
    type->size = array->getSizeInBits() / 8;
    return type;
}

static void add_members(const DICompositeType *whole, SourceType *type)
{
    auto *members = new SourceMember[whole->getElements().size()];
    for (const DINode *element : whole->getElements()) {
        const auto *member = dyn_cast<DIDerivedType>(element);
        if (member && !member->isStaticMember() && !member->isBitField())
            members[type->count++] = {keep(name_of(member)), member->getOffsetInBits() / 8,
                                      describe(member->getBaseType())};
    }
    type->members = members;
    type->kind = type->count ? SOURCE_STRUCT : SOURCE_OPAQUE;
}

static SourceType *describe(const DIType *type)
{
    const auto *derived = dyn_cast_if_present<DIDerivedType>(type);
    const auto *composite = dyn_cast_if_present<DICompositeType>(type);
    // Of the derived types, only pointers and references have a size of their own.
    if (derived && derived->getSizeInBits() == 0) {
        SourceType *base = describe(derived->getBaseType());
        base->name = type->getName().empty() ? base->name : keep(type->getName());
        return base;
    }
    if (composite && type->getTag() == dwarf::DW_TAG_array_type)
        return describe_array(composite);
    auto *result = new SourceType{derived ? SOURCE_POINTER : SOURCE_OPAQUE,
                                  keep(name_of(type)),
                                  type ? type->getSizeInBits() / 8 : 0,
                                  0,
                                  nullptr,
                                  nullptr};
    if (const auto *basic = dyn_cast_if_present<DIBasicType>(type))
        result->kind = kind_of_encoding(basic->getEncoding());
    else if (composite && type->getTag() == dwarf::DW_TAG_enumeration_type)
        result->kind = SOURCE_SIGNED;
    else if (composite)
        add_members(composite, result);
    return result;
}

const SourceType *source_type_of_variable(LLVMMetadataRef variable)
{
    return describe(unwrap<DIVariable>(variable)->getType());
}

const SourceType *source_type_in_memory(LLVMValueRef value)
{
    SmallVector<DIGlobalVariableExpression *, 1> descriptions;
    if (const auto *variable = dyn_cast<GlobalVariable>(unwrap(value)))
        variable->getDebugInfo(descriptions);
    if (!descriptions.empty())
        return describe(descriptions[0]->getVariable()->getType());
    const auto *parameter = dyn_cast<Argument>(unwrap(value));
    const DISubprogram *function = parameter ? parameter->getParent()->getSubprogram() : nullptr;
    if (!function || parameter->getArgNo() + 1 >= function->getType()->getTypeArray().size())
        return nullptr;
    const auto *type = dyn_cast_if_present<DIDerivedType>(
        function->getType()->getTypeArray()[parameter->getArgNo() + 1]);
    while (type && type->getTag() != dwarf::DW_TAG_pointer_type)
        type = dyn_cast_if_present<DIDerivedType>(type->getBaseType());
    return type && type->getBaseType() ? describe(type->getBaseType()) : nullptr;
}

bool source_is_in_scope(LLVMMetadataRef place, LLVMValueRef instruction)
{
    const DILocation *declared = unwrap<DILocation>(place),
                     *here = unwrap<Instruction>(instruction)->getDebugLoc().get();
    const DIScope *scope = here->getScope(),
                  *wanted = declared->getScope()->getNonLexicalBlockFileScope();
    while (scope && scope != wanted)
        scope = scope->getScope();
    return scope && here->getInlinedAt() == declared->getInlinedAt();
}

const char *source_function_name(LLVMValueRef instruction)
{
    const StringRef name =
        unwrap<Instruction>(instruction)->getDebugLoc()->getScope()->getSubprogram()->getName();
    return name.empty() ? "" : name.data();
}
