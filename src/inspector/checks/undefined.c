#include "inspector/checks/undefined.h"

#include "inspector/checks/report.h"
#include "inspector/checks/trace.h"
#include "inspector/prepare/prepare.h"

#include <string.h>

// Every device aligns its buffers at least this well.
enum { ORIGIN_LIMIT = 256, KNOWN_ALIGNMENT = 128 };

// In the order in which they give way to each other.
typedef enum { KIND_DEFINED, KIND_WRAPPED, KIND_ADDRESS, KIND_UNDEFINED } OriginKind;

// A partly undefined origin is followed by its wholly undefined twin.
typedef struct {
    OriginKind kind;
    gconstpointer key;
    LLVMValueRef site; // NULL until one with a line is known
    Verdict verdict;
    char what[256];
    const char *advice;
    TraceTime time; // in a traced run
} Origin;

struct Undefined {
    Origin origins[ORIGIN_LIMIT];
    guint count;
    guint8 recent[ORIGIN_LIMIT]; // by a hash of the key
    bool has_wrapped;
};

// These stand in when the numbers run out.
enum { ORIGIN_ANY_WRAPPED = ORIGIN_CONSTANT + 1, ORIGIN_ANY_ADDRESS = ORIGIN_ANY_WRAPPED + 2 };
enum { ORIGIN_ANY_UNSET = ORIGIN_ANY_ADDRESS + 2, ORIGIN_ANY_OPERATION, FIRST_FREE_ORIGIN };

static const Cause overflow = {
    "overflows a signed integer, which a compiler may assume never happens",
    "Test before you add or multiply, or compute in an unsigned or a wider type."};
static const Cause address = {
    "takes an address as a number, which differs from one device to the next",
    "Only the alignment of a pointer, and its distance from another in the same buffer, are "
    "fixed."};

static void add_origin(Undefined *state, Origin origin, const char *who, const char *what)
{
    g_snprintf(origin.what, sizeof origin.what, "%s%s%s", who, *who ? " " : "", what);
    state->origins[state->count++] = origin;
    if (origin.kind == KIND_UNDEFINED)
        return;
    origin.kind = KIND_UNDEFINED;
    origin.key = NULL;
    state->origins[state->count++] = origin;
}

Undefined *undefined_new(void)
{
    Undefined *state = g_new0(Undefined, 1);
    state->count = ORIGIN_CONSTANT;
    const Verdict wrong = VERDICT_WRONG_OUTPUT;
    add_origin(state, (Origin){KIND_UNDEFINED, .verdict = wrong}, "",
               "An operation on constants, such as 5 / 0, has no defined result");
    add_origin(state, (Origin){KIND_WRAPPED, .verdict = wrong, .advice = overflow.advice},
               "The kernel", overflow.what);
    add_origin(state, (Origin){KIND_ADDRESS, .verdict = wrong, .advice = address.advice},
               "The kernel", address.what);
    add_origin(state, (Origin){KIND_UNDEFINED, .verdict = VERDICT_UNINITIALIZED}, "",
               "A value is used that was never set");
    add_origin(state, (Origin){KIND_UNDEFINED, .verdict = wrong}, "",
               "An operation has no defined result");
    return state;
}

// 0 when the caller is to add it.
static guint8 find_origin(Undefined *state, gconstpointer key, OriginKind kind, Verdict verdict)
{
    guint8 *recent = &state->recent[hash_mix(GPOINTER_TO_SIZE(key), kind) % ORIGIN_LIMIT];
    for (guint tried = 0; tried <= state->count; tried++) {
        const Origin *origin = &state->origins[*recent];
        if (origin->key == key && origin->kind == kind && origin->verdict == verdict)
            return *recent;
        *recent = (guint8)tried;
    }
    if (state->count + 2 <= ORIGIN_LIMIT)
        return 0;
    if (kind != KIND_UNDEFINED)
        return kind == KIND_WRAPPED ? ORIGIN_ANY_WRAPPED : ORIGIN_ANY_ADDRESS;
    return verdict == VERDICT_UNINITIALIZED ? ORIGIN_ANY_UNSET : ORIGIN_ANY_OPERATION;
}

static guint8 origin_at(Machine *machine, LLVMValueRef site, unsigned lane, OriginKind kind,
                        Verdict verdict, const Cause *cause)
{
    Undefined *state = machine->undefined;
    const guint8 known = find_origin(state, site, kind, verdict), next = (guint8)state->count;
    if (known)
        return known;
    g_autofree char *who = describe_lane(machine, lane);
    Origin origin = {kind, site, line_of(site) ? site : NULL, verdict, "", cause->advice};
    if (machine->trace)
        origin.time = trace_now(machine->trace, lane);
    add_origin(state, origin, who, cause->what);
    return next;
}

guint8 undefined_origin(Machine *machine, LLVMValueRef site, unsigned lane, Verdict verdict,
                        const Cause *cause)
{
    return origin_at(machine, site, lane, KIND_UNDEFINED, verdict, cause);
}

static const char *advice_for_unwritten(const Machine *machine, const Region *region)
{
    if (region->space == SPACE_LOCAL)
        return "Local memory starts with leftovers. Write every element that is read later, also "
               "in a partly filled work-group, then call barrier.";
    if (region->buffer)
        return "This buffer does not start as zeros. Assign to the element before you add to it or "
               "read it.";
    return machine->facts->counts[COUNT_BARRIERS]
               ? "Give it a value where it is declared. Each work-item has its own copy; to share "
                 "one, declare it `local`."
               : "Give it a value where it is declared.";
}

guint8 undefined_in_memory(Machine *machine, LLVMValueRef site, unsigned lane, const Region *region,
                           guint64 offset, const guint8 *states, guint64 size)
{
    guint64 i = 0;
    while (i < size && states[i] < BYTE_NEVER_WRITTEN)
        i++;
    if (i == size)
        return 0;
    if (states[i] != BYTE_NEVER_WRITTEN) {
        undefined_note_use(machine, states[i], site);
        return states[i];
    }
    const guint8 known =
        find_origin(machine->undefined, site, KIND_UNDEFINED, VERDICT_UNINITIALIZED);
    if (known)
        return known;
    g_autofree char *element = describe_part(machine, region, (gint64)(offset + i));
    g_autofree char *what =
        g_strdup_printf("reads %s before anything has been written there", element);
    return undefined_origin(machine, site, lane, VERDICT_UNINITIALIZED,
                            &(Cause){what, advice_for_unwritten(machine, region)});
}

static OriginKind kind_of(const Machine *machine, guint8 origin)
{
    return machine->undefined->origins[origin].kind;
}

bool undefined_is_harmless(const Machine *machine, guint8 origin)
{
    return kind_of(machine, origin) <= KIND_WRAPPED;
}

bool undefined_is_whole(const Machine *machine, guint8 origin)
{
    return kind_of(machine, origin) == KIND_UNDEFINED;
}

// A lane's inputs, up to two of them.
typedef struct {
    OriginKind kinds[2];
    guint64 values[2];
} Pair;

// Whether the result is defined although an input is not.
static bool is_cancelled(Rule rule, const Pair *pair)
{
    const unsigned known = pair->kinds[0] != KIND_DEFINED;
    const bool has_known = pair->kinds[known] == KIND_DEFINED;
    const guint64 value = pair->values[known];
    const bool with_address = has_known && pair->kinds[!known] == KIND_ADDRESS;
    const guint64 half_region = (guint64)1 << (OFFSET_BITS - 1);
    // One that has lost its high bits is no address any more.
    const bool is_whole[] = {pair->kinds[0] == KIND_ADDRESS && pair->values[0] >= half_region,
                             pair->kinds[1] == KIND_ADDRESS && pair->values[1] >= half_region};
    const bool two_addresses = is_whole[0] && is_whole[1];
    const bool one_region = pair->values[0] - pair->values[1] + half_region < 2 * half_region;
    switch (rule) {
    case RULE_MULTIPLY:
        return has_known && value == 0;
    case RULE_AND:
        return (has_known && value == 0) || (with_address && value < KNOWN_ALIGNMENT);
    case RULE_LOW_BITS:
        return with_address && value < KNOWN_ALIGNMENT;
    case RULE_REMAINDER:
        return with_address && known == 1 && value && KNOWN_ALIGNMENT % value == 0;
    case RULE_EQUAL:
        return two_addresses || (has_known && is_whole[!known] && value == 0);
    case RULE_SUBTRACT:
    case RULE_COMPARE:
        return two_addresses && one_region;
    default:
        return false;
    }
}

// What a partly undefined value becomes.
static guint8 after_rule(Rule rule, OriginKind kind, guint8 origin)
{
    const guint8 twin = origin + 1;
    const bool wrapped = kind == KIND_WRAPPED;
    switch (rule) {
    case RULE_PLAIN:
    case RULE_MULTIPLY:
        return wrapped ? origin : twin;
    case RULE_DIVIDE:
    case RULE_REMAINDER:
    case RULE_LOW_BITS:
    case RULE_EQUAL:
    case RULE_COMPARE:
        return twin;
    case RULE_WIDEN:
        return wrapped ? twin : origin;
    case RULE_NARROW:
        return wrapped ? 0 : origin;
    case RULE_TO_POINTER:
        return wrapped ? twin : 0;
    default:
        return origin;
    }
}

static guint8 origin_of_result(const Machine *machine, const Op *op, unsigned lane)
{
    const Register *first = input_of(machine, op, 0);
    if (op->rule == RULE_COPY || (op->rule == RULE_SELECT && origin_in_lane(first, lane)))
        return origin_in_lane(first, lane);
    if (op->rule == RULE_SELECT)
        return origin_in_lane(input_of(machine, op, first->u32[lane] ? 1 : 2), lane);
    guint8 worst = 0;
    Pair pair = {0};
    for (unsigned i = 0; i < op->inputs; i++) {
        const Register *input = input_of(machine, op, i);
        const guint8 origin = origin_in_lane(input, lane);
        pair.kinds[i % 2] = kind_of(machine, origin);
        pair.values[i % 2] = lane_get(input, lane, op->is_wide);
        worst = pair.kinds[i % 2] > kind_of(machine, worst) ? origin : worst;
    }
    if (op->inputs == 2 && is_cancelled(op->rule, &pair))
        return 0;
    const OriginKind kind = kind_of(machine, worst);
    return kind == KIND_UNDEFINED ? worst : after_rule(op->rule, kind, worst);
}

void undefined_note_use(Machine *machine, guint8 origin, LLVMValueRef site)
{
    if (!machine->undefined->origins[origin].site && origin >= FIRST_FREE_ORIGIN)
        machine->undefined->origins[origin].site = site;
}

void undefined_spread(Machine *machine, const Op *op, Lanes lanes)
{
    Register *result = result_of(machine, op, 0);
    FOR_EACH_LANE (lane, lanes) {
        origin_set(result, lane, origin_of_result(machine, op, lane));
        undefined_note_use(machine, result->origins[lane], op->site);
    }
}

// Those of `lanes` that are still defined get this origin.
static void mark(Register *result, Lanes lanes, guint8 origin)
{
    FOR_EACH_LANE (lane, lanes & ~result->undefined)
        result->origins[lane] = origin;
    result->undefined |= lanes;
}

void undefined_overflow(Machine *machine, const Op *op, Lanes lanes)
{
    machine->undefined->has_wrapped = true;
    mark(result_of(machine, op, 0), lanes,
         origin_at(machine, op->site, first_lane(lanes), KIND_WRAPPED, VERDICT_WRONG_OUTPUT,
                   &overflow));
}

void run_no_value(Machine *machine, const Op *op)
{
    Undefined *state = machine->undefined;
    guint8 origin = find_origin(state, op, KIND_UNDEFINED, VERDICT_UNINITIALIZED);
    if (!origin) {
        const bool is_result = strstr(value_name(op->site), RESULT_SUFFIX) != NULL;
        g_autofree char *whole = variable_name(op->site);
        g_autofree char *component = describe_component(LLVMTypeOf(op->site), op->number);
        g_autofree char *name = g_strconcat(whole, is_result ? "" : component, NULL);
        g_autofree char *what =
            g_strdup_printf(is_result ? "The function `%s` ends without returning a value"
                                      : "The variable `%s` is used while it has no value",
                            name);
        const char *advice =
            is_result ? "End every path through it with a return statement."
                      : "Give it a value on every path, for instance where it is declared.";
        origin = (guint8)state->count;
        add_origin(state, (Origin){KIND_UNDEFINED, op, NULL, VERDICT_UNINITIALIZED, "", advice}, "",
                   what);
    }
    Register *result = result_of(machine, op, 0);
    *result = (Register){.undefined = ALL_LANES};
    memset(result->origins, origin, sizeof result->origins);
}

void run_undefined_if(Machine *machine, const Op *op)
{
    Register *result = result_of(machine, op, 0);
    *result = *input_of(machine, op, 0);
    const Lanes lanes = lanes_where(input_of(machine, op, 1)) & machine->lanes;
    if (lanes)
        mark(result, lanes,
             undefined_origin(machine, op->site, first_lane(lanes), VERDICT_WRONG_OUTPUT,
                              op->detail));
}

void run_bit_fields(Machine *machine, const Op *op)
{
    Register *result = result_of(machine, op, 0);
    *result = *input_of(machine, op, 0);
    FOR_EACH_LANE (lane, result->undefined)
        lane_set(result, lane, op->is_wide, op->number);
    result->undefined = 0;
}

void run_assume(Machine *machine, const Op *op)
{
    const Register *condition = input_of(machine, op, 0);
    const Lanes broken = machine->lanes & ~lanes_where(condition) & ~condition->undefined;
    if (!broken)
        return;
    g_autofree char *who = describe_lane(machine, first_lane(broken));
    report_about_lane(machine, first_lane(broken));
    report(machine, VERDICT_WRONG_OUTPUT, op->site, NULL,
           "A compiler may drop any code that only matters when the condition is false.",
           "%s finds that the condition of __builtin_assume is false.", who);
}

void run_address(Machine *machine, const Op *op)
{
    Register *result = result_of(machine, op, 0);
    *result = *input_of(machine, op, 0);
    Lanes in_regions = 0; // not NULL, or an offset from it
    FOR_EACH_LANE (lane, machine->lanes)
        in_regions |= (Lanes)(result->u64[lane] >> (OFFSET_BITS - 1) != 0) << lane;
    if (in_regions)
        mark(result, in_regions,
             origin_at(machine, op->site, first_lane(in_regions), KIND_ADDRESS,
                       VERDICT_WRONG_OUTPUT, &address));
}

static void report_use(Machine *machine, guint8 number, LLVMValueRef use, const char *consequence)
{
    const Origin *origin = &machine->undefined->origins[number];
    LLVMValueRef site = line_of(origin->site) ? origin->site : use;
    machine->subject.origin = origin->time;
    report(machine, origin->verdict, site, line_of(use) == line_of(site) ? NULL : use,
           origin->advice, "%s, and %s.", origin->what, consequence);
}

void undefined_require(Machine *machine, const Register *value, Lanes lanes, LLVMValueRef site,
                       const char *consequence)
{
    if (!(value->undefined & lanes))
        return;
    const unsigned lane = first_lane(value->undefined & lanes);
    report_about_lane(machine, lane);
    report_use(machine, value->origins[lane], site, consequence);
}

// No compiler looks from one launch into the next.
void undefined_end_launch(Machine *machine, Region *region)
{
    if (!machine->undefined->has_wrapped || !region->may_be_undefined)
        return;
    for (guint64 i = 0; i < region->size; i++)
        if (kind_of(machine, region->states[i]) == KIND_WRAPPED)
            region->states[i] = BYTE_WRITTEN;
}

void undefined_check_result(Machine *machine, const Region *region)
{
    const Type type = region->buffer->type;
    for (guint64 i = 0; region->may_be_undefined && i < region->size; i++) {
        if (region->states[i] < BYTE_UNDEFINED || type_is_padding(type, i))
            continue;
        g_autofree char *element = describe_part(machine, region, (gint64)i);
        g_autofree char *consequence = g_strdup_printf("%s depends on that value", element);
        const size_t size = type_size(type);
        machine->subject = (Subject){
            .cell = {region->number, (guint32)size, (gint64)(i - i % size)}, .is_at_end = true};
        report_use(machine, region->states[i], NULL, consequence);
        return;
    }
}
