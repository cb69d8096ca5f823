// The only C++ in gpuquiz: forwards between Oclgrind's plugin interface and the C that inspects.
#include "worker/inspector/simulator.h"

#include <oclgrind/Context.h>
#include <oclgrind/Kernel.h>
#include <oclgrind/KernelInvocation.h>
#include <oclgrind/Memory.h>
#include <oclgrind/Plugin.h>
#include <oclgrind/WorkGroup.h>
#include <oclgrind/WorkItem.h>

#include <llvm/IR/Instructions.h>

using namespace oclgrind;

namespace
{
const Context *context;
const KernelInvocation *launch;
const WorkGroup *group;
const WorkItem *item;

struct Override {
    SimBuiltin ours;
    BuiltinFunction theirs;
};

void follow(const WorkItem *executing)
{
    if (executing == item)
        return;
    item = executing;
    group = item->getWorkGroup();
    on_item(sim_item_index());
}

Memory *memory_of(Space space)
{
    if (space == SPACE_GLOBAL)
        return context->getGlobalMemory();
    return space == SPACE_LOCAL ? group->getLocalMemory() : item->getPrivateMemory();
}

void forward(const Memory *memory, const WorkItem *by, AccessKind kind, size_t address, size_t size,
             const uint8_t *stored)
{
    if (by)
        follow(by);
    const SimAccess access = {
        static_cast<Space>(memory->getAddressSpace()), kind, address, size, stored, by == nullptr};
    on_access(&access);
}

void call_override(WorkItem *by, const llvm::CallInst *call, const std::string &name,
                   const std::string &overload, TypedValue &result, void *data)
{
    const auto *entry = static_cast<const Override *>(data);
    follow(by);
    if (!entry->ours(llvm::wrap(call), name.c_str(), {result.size, result.num, result.data}))
        entry->theirs.func(by, call, name, overload, result, entry->theirs.op);
}

struct Forwarder : Plugin {
    using Plugin::Plugin;

    bool isThreadSafe() const override
    {
        return false;
    }
    void kernelBegin(const KernelInvocation *begun) override
    {
        launch = begun;
        const Size3 groups = launch->getNumGroups(), size = launch->getLocalSize();
        const uint64_t counts[] = {groups.x, groups.y, groups.z},
                       sizes[] = {size.x, size.y, size.z};
        on_launch(counts, sizes, static_cast<unsigned>(launch->getWorkDim()));
    }
    void kernelEnd(const KernelInvocation *) override
    {
        item = nullptr;
    }
    void workGroupBegin(const WorkGroup *begun) override
    {
        group = begun;
        item = nullptr;
        const uint64_t id[] = {group->getGroupID().x, group->getGroupID().y, group->getGroupID().z};
        on_group(id);
    }
    void workGroupComplete(const WorkGroup *) override
    {
        item = nullptr;
    }
    void workGroupBarrier(const WorkGroup *, uint32_t) override
    {
        on_copies_done();
    }
    void workItemBegin(const WorkItem *begun) override
    {
        follow(begun);
    }
    void instructionExecuted(const WorkItem *by, const llvm::Instruction *instruction,
                             const TypedValue &result) override
    {
        follow(by);
        if (!on_instruction(llvm::wrap(instruction), {result.size, result.num, result.data}))
            throw FatalError("stopped", __FILE__, __LINE__);
    }
    void memoryAllocated(const Memory *memory, size_t address, size_t, cl_mem_flags,
                         const uint8_t *) override
    {
        if (memory->getAddressSpace() == AddrSpaceGlobal)
            on_global_allocation(address);
    }
    void memoryLoad(const Memory *memory, const WorkItem *by, size_t address, size_t size) override
    {
        forward(memory, by, ACCESS_READ, address, size, nullptr);
    }
    void memoryLoad(const Memory *memory, const WorkGroup *, size_t address, size_t size) override
    {
        forward(memory, nullptr, ACCESS_READ, address, size, nullptr);
    }
    void memoryStore(const Memory *memory, const WorkItem *by, size_t address, size_t size,
                     const uint8_t *stored) override
    {
        forward(memory, by, ACCESS_WRITE, address, size, stored);
    }
    void memoryStore(const Memory *memory, const WorkGroup *, size_t address, size_t size,
                     const uint8_t *stored) override
    {
        forward(memory, nullptr, ACCESS_WRITE, address, size, stored);
    }
    void memoryAtomicLoad(const Memory *memory, const WorkItem *by, AtomicOp, size_t address,
                          size_t size) override
    {
        forward(memory, by, ACCESS_ATOMIC, address, size, nullptr);
    }
    void log(MessageType type, const char *message) override
    {
        if (type == ERROR)
            on_message(message);
    }
};
} // namespace

extern "C" __attribute__((visibility("default"))) void initializePlugins(Context *created)
{
    context = created;
    created->registerPlugin(new Forwarder(created));
    // Keeps variables' declarations in the bitcode. It is too late now to start the debugger too.
    setenv("OCLGRIND_INTERACTIVE", "1", 1);
    on_load();
}

LLVMValueRef sim_instruction(void)
{
    return item ? llvm::wrap(item->getCurrentInstruction()) : nullptr;
}

LLVMBasicBlockRef sim_previous_block(void)
{
    return llvm::wrap(item->getPreviousBlock());
}

SimValue sim_operand(LLVMValueRef operand)
{
    const TypedValue value = item->getOperand(llvm::unwrap(operand));
    return {value.size, value.num, value.data};
}

uint32_t sim_item_index(void)
{
    const Size3 id = item->getLocalID(), size = group->getGroupSize();
    return static_cast<uint32_t>((id.z * size.y + id.y) * size.x + id.x);
}

bool sim_item_has_returned(void)
{
    return item->getState() == WorkItem::FINISHED;
}

void sim_switch_to(uint32_t group_index, uint32_t item_index)
{
    const Size3 size = launch->getLocalSize();
    const Size3 in_launch(group_index, launch->getNumGroups()), in_group(item_index, size);
    const_cast<KernelInvocation *>(launch)->switchWorkItem(
        Size3(in_launch.x * size.x + in_group.x, in_launch.y * size.y + in_group.y,
              in_launch.z * size.z + in_group.z));
}

uint64_t sim_allocation_size(Space space, uint64_t base)
{
    return memory_of(space)->isAddressValid(base, 0) ? memory_of(space)->getBuffer(base)->size : 0;
}

const uint8_t *sim_contents(Space space, uint64_t address)
{
    return static_cast<const uint8_t *>(memory_of(space)->getPointer(address));
}

LLVMValueRef sim_local_variable(uint64_t base)
{
    const Kernel *kernel = launch->getKernel();
    for (auto value = kernel->values_begin(); value != kernel->values_end(); ++value) {
        const llvm::Type *type = value->first->getType();
        if (type->isPointerTy() && type->getPointerAddressSpace() == AddrSpaceLocal &&
            group->getLocalMemoryAddress(value->first) == base)
            return llvm::wrap(value->first);
    }
    return nullptr;
}

uint64_t sim_type_size(LLVMTypeRef type)
{
    return getTypeSize(llvm::unwrap(type));
}

uint64_t sim_image_address(LLVMValueRef image)
{
    return (*reinterpret_cast<Image **>(sim_operand(image).data))->address;
}

uint64_t sim_sampler_bits(LLVMValueRef sampler)
{
    return (*reinterpret_cast<llvm::ConstantInt **>(sim_operand(sampler).data))->getZExtValue();
}

void sim_override(const char *name, SimBuiltin builtin)
{
    const std::string key(name);
    if (key.back() == '*')
        workItemPrefixBuiltins.emplace_front(key.substr(0, key.size() - 1), BuiltinFunction());
    BuiltinFunction &entry =
        key.back() == '*' ? workItemPrefixBuiltins.front().second : workItemBuiltins[key];
    entry = BuiltinFunction(call_override, new Override{builtin, entry});
}

bool sim_has_builtin(const char *name)
{
    for (const auto &entry : workItemPrefixBuiltins)
        if (std::string(name).rfind(entry.first, 0) == 0)
            return true;
    return workItemBuiltins.count(name) > 0;
}
