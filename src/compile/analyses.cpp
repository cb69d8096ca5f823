#include "compile/analyses.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

static LLVMBasicBlockRef header_of(const Loop *loop)
{
    return loop ? wrap(loop->getHeader()) : nullptr;
}

void analyse_blocks(LLVMValueRef function, void (*on_block)(void *, const BlockPlace *),
                    void *context)
{
    Function &body = *unwrap<Function>(function);
    const DominatorTree dominators(body);
    const LoopInfo loops(dominators);
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&body)) {
        const Loop *loop = loops.getLoopFor(block);
        const BlockPlace place = {wrap(block), header_of(loop),
                                  header_of(loop ? loop->getParentLoop() : nullptr)};
        on_block(context, &place);
    }
}

void analyse_declarations(LLVMValueRef function,
                          void (*on_declaration)(void *, const Declaration *), void *context)
{
    // The caller may add instructions, which moves the records.
    std::vector<Declaration> all;
    for (Instruction &at : instructions(*unwrap<Function>(function)))
        for (DbgVariableRecord &record : filterDbgVars(at.getDbgRecordRange()))
            if (record.isDbgDeclare() && record.getAddress() &&
                !record.getVariable()->getName().empty())
                all.push_back({record.getVariable()->getName().data(), wrap(record.getAddress()),
                               wrap(&at), record.getVariable()->isParameter(),
                               wrap(record.getVariable()), wrap(record.getDebugLoc().get())});
    for (const Declaration &declaration : all)
        on_declaration(context, &declaration);
}

uint64_t analyse_case_value(LLVMValueRef choice, unsigned successor)
{
    return SwitchInst::CaseIt::fromSuccessorIndex(unwrap<SwitchInst>(choice), successor)
        ->getCaseValue()
        ->getLimitedValue();
}

const char *analyse_source_name(LLVMValueRef value)
{
    StringRef name;
    SmallVector<DIGlobalVariableExpression *, 1> descriptions;
    if (const auto *variable = dyn_cast<GlobalVariable>(unwrap(value)))
        variable->getDebugInfo(descriptions);
    if (!descriptions.empty())
        name = descriptions[0]->getVariable()->getName();
    const auto *function = dyn_cast<Function>(unwrap(value));
    if (function && function->getSubprogram())
        name = function->getSubprogram()->getName();
    return name.empty() ? "" : name.data(); // LLVM ends the strings of its metadata with a NUL
}

char *demangled_name(LLVMValueRef function)
{
    const std::string whole = demangle(unwrap(function)->getName());
    return strndup(whole.c_str(), whole.find('('));
}

void analyse_parameters(LLVMValueRef function,
                        void (*on_parameter)(void *, unsigned, const SourceParameter *),
                        void *context)
{
    for (Instruction &at : instructions(*unwrap<Function>(function))) {
        for (DbgVariableRecord &record : filterDbgVars(at.getDbgRecordRange())) {
            const DILocalVariable *variable = record.getVariable();
            if (!variable->isParameter() || record.getDebugLoc().getInlinedAt())
                continue;
            const DIType *type = variable->getType();
            bool is_pointer = false;
            for (; const auto *derived = dyn_cast_if_present<DIDerivedType>(type);
                 type = derived->getBaseType())
                is_pointer |= derived->getTag() == dwarf::DW_TAG_pointer_type;
            const std::string name = variable->getName().str(),
                              type_name = type ? type->getName().str() : "void";
            const SourceParameter parameter = {
                name.c_str(), type_name.empty() ? "struct" : type_name.c_str(), is_pointer};
            on_parameter(context, variable->getArg() - 1, &parameter);
        }
    }
}

void strip_debug_info(LLVMValueRef function)
{
    stripDebugInfo(*unwrap<Function>(function));
}

LLVMValueRef clone_function(LLVMValueRef function)
{
    ValueToValueMapTy copies;
    return wrap(CloneFunction(unwrap<Function>(function), copies));
}
