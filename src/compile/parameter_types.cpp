#include "compile/parameter_types.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Function.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

// Sees through qualifiers, typedefs and enums. `alias` gets the last typedef's name.
static const DIType *plain(const DIType *type, StringRef *alias = nullptr)
{
    while (type && type->getTag() != dwarf::DW_TAG_pointer_type) {
        if (alias && type->getTag() == dwarf::DW_TAG_typedef)
            *alias = type->getName();
        if (const auto *derived = dyn_cast<DIDerivedType>(type))
            type = derived->getBaseType();
        else if (type->getTag() == dwarf::DW_TAG_enumeration_type)
            type = cast<DICompositeType>(type)->getBaseType();
        else
            break;
    }
    return type;
}

static uint64_t length_of(const DICompositeType *array)
{
    uint64_t length = 1;
    for (const DINode *range : array->getElements()) {
        const auto *count = dyn_cast_if_present<ConstantInt *>(cast<DISubrange>(range)->getCount());
        length *= count ? count->getZExtValue() : 0;
    }
    return length;
}

// Multiplies `length` by those of the arrays on the way.
static const DIType *element_of(const DIType *type, uint64_t &length, StringRef *alias = nullptr)
{
    type = plain(type, alias);
    if (!type || type->getTag() != dwarf::DW_TAG_array_type || type->isVector())
        return type;
    length *= length_of(cast<DICompositeType>(type));
    return element_of(cast<DICompositeType>(type)->getBaseType(), length, alias);
}

// Empty for what is no scalar or vector.
static std::string number_name(const DIType *type)
{
    static const char *const integers[] = {"char", "short", "int", "long"};
    static const char *const floats[] = {"", "half", "float", "double"};
    if (const auto *basic = dyn_cast_if_present<DIBasicType>(type)) {
        const unsigned rank = Log2_64(basic->getSizeInBits() / 8), encoding = basic->getEncoding();
        if (rank > 3 || encoding == dwarf::DW_ATE_float)
            return rank > 3 ? "" : floats[rank];
        const bool is_signed =
            encoding == dwarf::DW_ATE_signed || encoding == dwarf::DW_ATE_signed_char;
        return std::string(is_signed ? "" : "u") + integers[rank];
    }
    const auto *composite = dyn_cast_if_present<DICompositeType>(type);
    if (composite && composite->isVector())
        return number_name(plain(composite->getBaseType())) + std::to_string(length_of(composite));
    // CUDA's vectors and halves are structs.
    const StringRef name = composite ? composite->getName().ltrim('_') : "";
    return Regex("^(half2?|(u?(char|short|int|long)|float|double)[234])$").match(name) ? name.str()
                                                                                       : "";
}

// The members of a struct within a struct are listed under its name.
static bool append_members(const DIType *type, const std::string &prefix, std::string &json)
{
    const auto *record = dyn_cast_if_present<DICompositeType>(type);
    if (!record || record->getTag() == dwarf::DW_TAG_union_type || record->isForwardDecl())
        return false;
    for (const DINode *node : record->getElements()) {
        const auto *member = dyn_cast<DIDerivedType>(node);
        if (!member || member->isStaticMember())
            continue;
        uint64_t length = 1;
        const DIType *element = element_of(member->getBaseType(), length);
        const std::string name = prefix + member->getName().str(), number = number_name(element);
        if (member->isBitField() ||
            (number.empty() && (length != 1 || !append_members(element, name + "_", json))))
            return false;
        if (number.empty())
            continue;
        json.append(json.empty() ? "{\"" : ", \"").append(name).append("\": \"").append(number);
        json.append(length == 1 ? "" : "[" + std::to_string(length) + "]").append("\"");
    }
    return !json.empty();
}

void describe_parameter_type(LLVMValueRef function, unsigned index, OnParameterType *on_type,
                             void *context)
{
    const DISubprogram *program = unwrap<Function>(function)->getSubprogram();
    if (!program || index + 1 >= program->getType()->getTypeArray().size())
        return;
    StringRef alias;
    uint64_t length = 1;
    const DIType *type = plain(program->getType()->getTypeArray()[index + 1], &alias);
    if (type && type->getTag() == dwarf::DW_TAG_pointer_type)
        type = element_of(cast<DIDerivedType>(type)->getBaseType(), length, &alias);
    const std::string number = type ? number_name(type) : "uchar"; // a pointer to void
    const auto size = static_cast<unsigned>(type ? type->getSizeInBits() / 8 : 1);
    std::string members;
    if (!number.empty())
        on_type(context, number.c_str(), "", size);
    else if (append_members(type, "", members))
        on_type(context,
                (type->getName().empty() ? alias : type->getName()).split('<').first.str().c_str(),
                (members + "}").c_str(), size);
}
