// What the parts of the inspector share. Oclgrind runs one work-item at a time, on one thread, and
// mostly one work-group after another, so there is one state and no lock.
#pragma once

#include "run/protocol.h"
#include "worker/inspector/simulator.h"

enum { WARP_SIZE = 32 };
// Switching work-items before every atomic would make a compare-and-swap loop quadratic.
enum { POLLS_BETWEEN_YIELDS = 64, POLLS_BETWEEN_GROUPS = 2 * POLLS_BETWEEN_YIELDS };

// Calls that prepare.c adds to the program.
#define YIELD_BUILTIN "gq_yield"
#define FORGET_BUILTIN "gq_forget"
#define ROUND_BUILTIN "gq_round"
#define LANE_BUILTIN "gq_check_lane"
// Ends the name of the variable that holds a function's result.
#define RESULT_SUFFIX ".result"

// Which lanes of a value are undefined, and why. 0 when none is.
typedef struct {
    guint16 lanes, origin;
} Taint;

typedef enum { ITEM_READY, ITEM_AT_WARP_CALL, ITEM_AT_BARRIER, ITEM_RETURNED } ItemState;

typedef struct {
    int operation;
    guint32 mask, which;
    guint64 value;
    Taint taint;
    SimValue result; // filled in when the other lanes have arrived
} WarpCall;

typedef struct {
    guint32 index; // in its work-group
    ItemState state;
    LLVMValueRef site; // where it waits, or the jump by which it returned
    guint32 fences;    // of the barrier that it waits at
    guint64 rounds;    // a hash of the round that each loop about that barrier is in
    guint64 meetings;  // a hash of the barriers and warp calls that it has reached
    guint64 accesses;
    guint32 polls;     // atomics and volatile reads so far
    guint64 polled_at; // a bit for each of their lines
    guint32 skips;     // turns that it sits out
    bool yields;
    WarpCall call;
    guint32 seen[WARP_SIZE]; // for each lane of its warp, until when warp_sync has ordered it
    GHashTable *taints;      // LLVMValueRef to Taint; NULL until one exists
    GArray *phi_taints;      // waiting for the end of the block's phi nodes
    GPtrArray *regions;      // its private memory
} Item;

typedef struct Cell Cell;

// One allocation: a buffer, a local array or a private variable.
typedef struct {
    Space space;
    guint64 base, size;
    const PlanBuffer *buffer; // NULL unless the plan made it
    LLVMValueRef variable;    // NULL for a plan's buffer, and for what has no name
    guint8 *bytes;            // a ByteState for each
    Cell *cells;              // who has touched it, at a grain of `cell_size`
    guint32 cell_size;
} Region;

// From BYTE_UNDEFINED on, the state also says where the undefined value came from.
typedef enum { BYTE_INITIAL, BYTE_WRITTEN, BYTE_NEVER_WRITTEN, BYTE_UNDEFINED } ByteState;

typedef struct {
    guint32 id;    // linear, as the kernel sees it
    guint64 bytes; // of the values that it has computed
    Item *items;
    GPtrArray *regions; // its local memory
    // Logical time: it advances at each barrier and warp_sync.
    guint32 now, last_barrier, last_fence[SPACE_LOCAL + 1];
    LLVMValueRef last_barrier_site, last_async_copy;
    bool has_paused, has_called_mem_fence;
} Group;

typedef struct {
    Request request;
    RunFacts *facts;
    GArray *findings;
    bool stopped;

    unsigned dimensions;
    guint64 groups[3], group_size[3];
    guint32 item_count;

    guint32 group_count, groups_begun;
    Group group;   // the one that is running
    GQueue paused; // of Group
    Item *item;
} Inspection;

extern Inspection inspection;

// A work-item's number in the launch. Index `item_count` stands for the work-group as a whole.
static inline guint32 item_identity(guint32 index)
{
    return inspection.group.id * (inspection.item_count + 1) + index;
}

// report.c
// Adds a finding unless one of this verdict has these lines. Texts are built only when wanted.
bool is_news(Verdict verdict, LLVMValueRef site, LLVMValueRef other_site);
void report(Verdict verdict, LLVMValueRef site, LLVMValueRef other_site, const char *advice,
            const char *format, ...) G_GNUC_PRINTF(5, 6);
guint32 line_of(LLVMValueRef site);
// For a site in a helper, the line of the kernel's call.
guint32 line_in_kernel(LLVMValueRef site);
char *describe_item(guint32 identity);
char *describe_current_item(void);
char *describe_variable(LLVMValueRef variable);
char *describe_region(const Region *region);
char *describe_element(const Region *region, gint64 offset);
// The same for a byte inside the region, down to the component of a vector.
char *describe_part(const Region *region, gint64 offset);

// ir.c
GPtrArray *instructions_of(LLVMValueRef function);
GPtrArray *instructions_in(LLVMModuleRef module);
void run_passes(LLVMModuleRef module, const char *passes);
void add_call_before(LLVMBuilderRef builder, LLVMValueRef before, const char *name,
                     LLVMValueRef *args, unsigned count);
const char *value_name(LLVMValueRef value);
// The symbol that an instruction calls, or "".
const char *callee_name(LLVMValueRef instruction);
// The source name of the built-in that an instruction calls, or "" for any other instruction.
const char *builtin_name(LLVMValueRef instruction);
bool is_atomic(const char *name);
bool is_atomic_ending(LLVMValueRef instruction, const char *suffix);
bool is_barrier(const char *name);
// A call that only informs optimisers or debuggers.
bool is_hint(LLVMValueRef instruction);
bool is_in_helper(LLVMValueRef instruction);
bool is_pointer(LLVMValueRef value);
Space space_of(LLVMValueRef pointer);
// The variable or parameter that a pointer is derived from, if no branch has a say in that.
LLVMValueRef pointer_root(LLVMValueRef pointer);
// The operand through which an instruction makes this access, or NULL.
LLVMValueRef pointer_for(LLVMValueRef instruction, const SimAccess *access);
// Whether two values are computed in the same way.
bool same_expression(LLVMValueRef a, LLVMValueRef b);
// Oclgrind splits a store of a vector into one for each lane. True for all but the last of them.
bool is_part_of_vector_store(LLVMValueRef instruction);
guint64 lane_unsigned(SimValue value, unsigned lane);
gint64 lane_signed(SimValue value, unsigned lane);
double lane_float(SimValue value, unsigned lane);
void lane_set(SimValue value, unsigned lane, guint64 bits);
void lane_set_float(SimValue value, unsigned lane, double number);
SimValue operand_value(LLVMValueRef instruction, unsigned index);

// prepare.c
GBytes *prepare_program(const void *bitcode, size_t size, ProgramFacts *facts, GArray *findings);

// validate.c
void validate_program(LLVMModuleRef module, GArray *findings);

// variables.c: before helpers are inlined, and after.
void variables_mark(LLVMModuleRef module, LLVMBuilderRef builder);
void variables_promote(LLVMModuleRef module, LLVMBuilderRef builder);

// rounds.c
void rounds_count(LLVMValueRef function, LLVMBuilderRef builder);

// guesses.c: a plain read whose value is only a guess for an atomic that follows.
bool guess_mark(LLVMValueRef load);
bool is_guess_for_atomic(LLVMValueRef instruction);

// memory.c
void memory_install(void);
void memory_begin_run(void);
void memory_begin_launch(void);
void memory_adopt(const PlanBuffer *buffer);
void memory_declare(LLVMValueRef alloca, guint64 base);
const PlanBuffer *memory_buffer_at(guint64 base);
void memory_check_array_index(void);
// The instruction that an access counts as.
LLVMValueRef access_site(const SimAccess *access);
void memory_end_run(GPtrArray *marks);
// Counts a load, store or atomic of the current work-item.
void count_for_item(CountKind kind);

// powers.c
// The line of the first power, in a program that also turns floats into integers; else 0.
guint32 powers_truncated_line(const GPtrArray *instructions);
// If the call is a power, makes its result one ulp smaller.
void powers_lower(LLVMValueRef call, SimValue result);

// races.c
void races_check(Region *region, guint64 offset, const SimAccess *access);

// undefined.c
void undefined_begin_run(void);
void undefined_access(Region *region, guint64 offset, const SimAccess *access);
void undefined_step(LLVMValueRef instruction, LLVMOpcode opcode, SimValue result);
// Reports an operand of the current work-item's instruction that is undefined.
void undefined_require(LLVMValueRef instruction, LLVMValueRef operand, const char *consequence);
void undefined_check_result(const Region *region);
// Makes these lanes of the current built-in's result undefined; as `taint_from` otherwise.
void undefined_result(guint16 lanes, const char *what, const char *advice);
Taint taint_of(const Item *item, LLVMValueRef value);
void taint_set(Item *item, LLVMValueRef value, Taint taint);
// A new source of undefined values. `what` completes "work-item N ...", unless `item` is NULL.
Taint taint_from(const Item *item, LLVMValueRef site, Verdict verdict, const char *what,
                 const char *advice);

// taint_rules.c: the taint of an instruction's result, from those of its operands.
Taint taint_of_result(const Item *item, LLVMValueRef instruction, LLVMOpcode opcode,
                      SimValue result);
#define UNFIT_FLOAT                                                                                \
    "converts a float that does not fit the integer type, which each device does its own way"
#define UNFIT_FLOAT_ADVICE "Clamp it first, or use a saturating conversion such as convert_int_sat."
// The taint that an operation's own values give it, such as a division by zero.
Taint taint_of_operation(const Item *item, LLVMValueRef instruction, LLVMOpcode opcode,
                         SimValue result);

// schedule.c
void schedule_install(void);
void schedule_next(void);
void schedule_after_swap(LLVMValueRef call);
void group_release(Group *group);
// Stops the work-item at `call` until others have arrived.
void schedule_wait(LLVMValueRef call, ItemState state);
// Work-items run in Oclgrind's order, or in its reverse when the run is reordered.
guint64 reorder(guint64 index, guint64 count);

// warps.c
void warps_install(void);
// Completes the warp calls of a warp in which no lane can run.
void warps_complete(guint32 first_lane);

// endless.c
void endless_begin_run(void);
void endless_access(const Region *region, const SimAccess *access);
void endless_step(LLVMValueRef instruction, SimValue result);

// builtins.c
void builtins_install(void);
// `names` are separated by spaces.
void override_each(const char *names, SimBuiltin builtin);

// images.c
void images_install(void);
