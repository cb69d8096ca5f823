// Oclgrind as C sees it. simulator.cpp implements the `sim_` calls, and reports to the `on_` calls.
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Numbered as Oclgrind numbers them. Constant memory is part of global memory there.
typedef enum { SPACE_PRIVATE = 0, SPACE_GLOBAL = 1, SPACE_LOCAL = 3 } Space;
typedef enum { ACCESS_READ, ACCESS_WRITE, ACCESS_ATOMIC, ACCESS_KINDS } AccessKind;

typedef struct {
    unsigned size, lanes; // `size` is of one lane
    uint8_t *data;
} SimValue;

typedef struct {
    Space space;
    AccessKind kind;
    uint64_t address, size;
    const uint8_t *stored; // of a write: what is about to be there
    bool by_group;         // an async copy, which no one work-item makes
} SimAccess;

// Returns false to let Oclgrind's own version run after all.
typedef bool (*SimBuiltin)(LLVMValueRef call, const char *name, SimValue result);

// "The work-item" is the one that is executing.
LLVMValueRef sim_instruction(void);
LLVMBasicBlockRef sim_previous_block(void);
SimValue sim_operand(LLVMValueRef operand);
uint32_t sim_item_index(void);
bool sim_item_has_returned(void);
// Takes effect after the current instruction. A work-group that has not begun then does.
void sim_switch_to(uint32_t group_index, uint32_t item_index);

// 0 when nothing is allocated at `base`.
uint64_t sim_allocation_size(Space space, uint64_t base);
const uint8_t *sim_contents(Space space, uint64_t address);
// The variable or kernel parameter that local memory at `base` belongs to.
LLVMValueRef sim_local_variable(uint64_t base);
uint64_t sim_type_size(LLVMTypeRef type);
uint64_t sim_image_address(LLVMValueRef image);
uint64_t sim_sampler_bits(LLVMValueRef sampler);

// A name that ends in '*' is a prefix, whose built-in must never return false.
void sim_override(const char *name, SimBuiltin builtin);
bool sim_has_builtin(const char *name);

void on_load(void);
void on_launch(const uint64_t groups[3], const uint64_t group_size[3], unsigned dimensions);
void on_group(const uint64_t id[3]);
// All work-items have reached wait_group_events, and the copies are made.
void on_copies_done(void);
// The work-item is another than at the last call.
void on_item(uint32_t item_index);
void on_access(const SimAccess *access);
// After the instruction has executed. Returns false to end the launch.
bool on_instruction(LLVMValueRef instruction, SimValue result);
void on_global_allocation(uint64_t base);
void on_message(const char *message);

#ifdef __cplusplus
}
#endif
