#include "inspector/lower/accesses.h"

#include "inspector/checks/bounds.h"
#include "inspector/machine/atomics.h"
#include "inspector/machine/memory.h"
#include "inspector/prepare/prepare.h"

GArray *row_of_parts(ScalarType type, guint32 count)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
    for (guint32 i = 0; i < count; i++) {
        const Part part = {i * type.bits / 8, type};
        g_array_append_val(parts, part);
    }
    return parts;
}

// Emits a load into `value`, or a store of it, of the parts that have a bit in `touched`.
static Access *emit_access(Builder *builder, AccessKind kind, Place place, const GArray *parts,
                           Value value, guint64 touched)
{
    Part *kept = g_new(Part, parts->len + 1);
    const Value operands = new_value(parts->len + 1);
    guint32 count = 0, size = 0;
    for (guint i = 0; i < parts->len; i++) {
        const Part part = g_array_index(parts, Part, i);
        size = part.offset + scalar_bytes(part.type);
        if (!(touched >> i % 64 & 1))
            continue;
        kept[count] = part;
        operands.parts[++count] = value.parts[i];
    }
    Access *access = access_new(builder, kind, place.pointer, size, place.alignment);
    access->parts = kept;
    access->part_count = count;
    operands.parts[0] = place.address;
    const guint8 steps = (guint8)MIN(STEPS_MEMORY * count, G_MAXUINT8);
    if (count && kind == ACCESS_READ)
        emit(builder, (Op){run_load, .has_effect = true, .steps = steps, .reads = access},
             (Value){count, operands.parts + 1}, SCALARS(place.address));
    else if (count)
        emit(builder, (Op){run_store, .has_effect = true, .steps = steps, .writes = access},
             NO_SCALARS, (Value){count + 1, operands.parts});
    return access;
}

static Value new_parts(Builder *builder, const GArray *parts, guint64 touched)
{
    const Value value = new_value(parts->len);
    for (guint i = 0; i < parts->len; i++) {
        const ScalarType type = g_array_index(parts, Part, i).type;
        value.parts[i] = touched >> i % 64 & 1 ? new_scalar(builder, SCALAR_COMPUTED, type)
                                               : constant(builder, type, 0);
    }
    return value;
}

Value load_parts(Builder *builder, Place place, const GArray *parts)
{
    const Value value = new_parts(builder, parts, G_MAXUINT64);
    emit_access(builder, ACCESS_READ, place, parts, value, G_MAXUINT64);
    return value;
}

void store_parts(Builder *builder, Place place, const GArray *parts, Value value)
{
    emit_access(builder, ACCESS_WRITE, place, parts, value, G_MAXUINT64);
}

Place operand_place(Builder *builder, unsigned index, guint32 alignment)
{
    return (Place){LLVMGetOperand(builder->site, index), scalar_operand(builder, index), alignment};
}

void check_index(Builder *builder, Scalar index, guint64 length, LLVMValueRef array)
{
    guint64 known = 0;
    if (!is_constant(builder, index, &known) || known >= length)
        emit(builder, (Op){run_check_index, .has_effect = true, .number = length, .detail = array},
             NO_SCALARS, SCALARS(signed_index(builder, index)));
}

// An index that leaves its row but not its region. `end[-1]`, where `end` is `&a[N]`, is right, so
// only subscripts that lead straight to the access count.
static void check_subscripts(Builder *builder, LLVMValueRef address)
{
    for (; derives_pointer(address) && !LLVMIsACallInst(address);
         address = LLVMGetOperand(address, 0)) {
        if (opcode_of(address) != LLVMGetElementPtr)
            continue;
        if (LLVMGetNumOperands(address) < 3 || !LLVMIsNull(LLVMGetOperand(address, 1)))
            return;
        LLVMTypeRef type = LLVMGetGEPSourceElementType(address);
        if (LLVMGetTypeKind(type) == LLVMArrayTypeKind && LLVMGetArrayLength2(type) > 0)
            check_index(builder, value_of(builder, LLVMGetOperand(address, 2)).parts[0],
                        LLVMGetArrayLength2(type), pointer_root(address));
    }
}

// Whether the address may be of a member of a packed struct.
static bool is_in_struct(LLVMValueRef address)
{
    for (; derives_pointer(address); address = LLVMGetOperand(address, 0))
        if (opcode_of(address) == LLVMGetElementPtr && LLVMGetNumOperands(address) > 2 &&
            LLVMGetTypeKind(LLVMGetGEPSourceElementType(address)) == LLVMStructTypeKind)
            return true;
    return LLVMIsAGlobalVariable(address) &&
           LLVMGetTypeKind(LLVMGlobalGetValueType(address)) == LLVMStructTypeKind;
}

// The word that holds some bit fields need not be aligned.
static bool is_of_bit_fields(LLVMValueRef site)
{
    return g_str_has_prefix(value_name(LLVMIsAStoreInst(site) ? LLVMGetOperand(site, 0) : site),
                            "bf.");
}

// Clang assumes less when it sees where a cast pointer came from, and another compiler may not.
static Place place_of_site(Builder *builder, LLVMTypeRef type)
{
    Place place = operand_place(builder, LLVMIsAStoreInst(builder->site) != NULL,
                                LLVMGetAlignment(builder->site));
    const guint64 natural = type_bytes(builder->program->module, type);
    if (LLVMGetTypeKind(type) != LLVMStructTypeKind && LLVMGetTypeKind(type) != LLVMArrayTypeKind &&
        !LLVMIsAAllocaInst(pointer_root(place.pointer)) && !is_in_struct(place.pointer) &&
        !is_of_bit_fields(builder->site))
        place.alignment = MAX(place.alignment, (guint32)natural);
    return place;
}

static guint64 touched_parts(const Builder *builder)
{
    const guint64 components = tag_get(builder->site, COMPONENTS_TAG, G_MAXUINT64);
    return components == CHOSEN_COMPONENT ? G_MAXUINT64 : components;
}

static bool is_pointer_type(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind;
}

// Memory holds pointers as integers. Returns the scalar after those of this type.
static Scalar *restore_pointers(Builder *builder, LLVMTypeRef type, Scalar *scalars)
{
    if (is_pointer_type(type))
        *scalars = integer_to_pointer(builder, *scalars);
    if (is_scalar_type(type))
        return scalars + 1;
    for (unsigned i = 0; i < member_count(type); i++)
        scalars = restore_pointers(builder, member_type(type, i), scalars);
    return scalars;
}

Value lower_load(Builder *builder)
{
    LLVMTypeRef type = LLVMTypeOf(builder->site);
    const Place place = place_of_site(builder, type);
    // It may be waiting for another work-item.
    if (LLVMGetVolatile(builder->site) && !LLVMIsAAllocaInst(pointer_root(place.pointer)))
        emit_pause(builder, EXIT_POLL, (Op){.number = POLL_PLAIN}, NO_SCALARS, NO_SCALARS);
    g_autoptr(GArray) parts = type_parts(builder, type);
    const Value value = new_parts(builder, parts, touched_parts(builder));
    Access *access = emit_access(builder, ACCESS_READ, place, parts, value, touched_parts(builder));
    access->is_guess = tag_get(builder->site, GUESS_TAG, false);
    builder->kernel->reads_ahead |= access->is_guess;
    check_subscripts(builder, place.pointer);
    restore_pointers(builder, type, value.parts);
    return value;
}

// `p[i][k] = x` touches one component, wherever that is.
static void store_chosen_component(Builder *builder, Place place, LLVMValueRef insertion)
{
    const Value component = value_of(builder, LLVMGetOperand(insertion, 1));
    const ScalarType type = component.parts[0].type;
    g_autoptr(GArray) parts = row_of_parts(type, 1);
    place.alignment = MIN(place.alignment, type.bits / 8U);
    place.address =
        offset_pointer(builder, place.address,
                       value_of(builder, LLVMGetOperand(insertion, 2)).parts[0], type.bits / 8U);
    store_parts(builder, place, parts, component);
}

void lower_store(Builder *builder)
{
    LLVMValueRef stored = LLVMGetOperand(builder->site, 0);
    const Place place = place_of_site(builder, LLVMTypeOf(stored));
    Value value = value_of(builder, stored);
    // It may be read back as an integer.
    if (is_pointer_type(LLVMTypeOf(stored)))
        value = value_from(pointer_to_integer(builder, value.parts[0]));
    g_autoptr(GArray) parts = type_parts(builder, LLVMTypeOf(stored));
    if (tag_get(builder->site, COMPONENTS_TAG, 0) == CHOSEN_COMPONENT)
        store_chosen_component(builder, place, stored);
    else
        emit_access(builder, ACCESS_WRITE, place, parts, value, touched_parts(builder));
    check_subscripts(builder, place.pointer);
}

static Scalar emit_atomic(Builder *builder, const Atomic *atomic, Scalar expected)
{
    Kernel *kernel = builder->kernel;
    const ScalarType type = expected.type;
    const AtomicCall call = {atomic->operation,
                             type,
                             atomic->is_signed,
                             {atomic->acquires || builder->program->language->atomics_acquire,
                              atomic->releases, atomic->is_narrow, ALL_SPACES}};
    const bool only_reads = atomic->operation == ATOMIC_LOAD;
    Access *access = access_new(builder, only_reads ? ACCESS_READ : ACCESS_ATOMIC, atomic->pointer,
                                type.bits / 8U, type.bits / 8U);
    access->is_atomic = true;
    access->is_narrow = atomic->is_narrow;
    kernel->has_narrow_atomics |= atomic->is_narrow;
    kernel->reads_ahead |= atomic->operation >= ATOMIC_EXCHANGE && !only_reads;
    kernel->releases |= atomic->releases && !only_reads;
    const bool exchanges = atomic->operation >= ATOMIC_EXCHANGE && !only_reads &&
                           LLVMGetPointerAddressSpace(LLVMTypeOf(pointer_root(atomic->pointer))) !=
                               LOCAL_ADDRESS_SPACE;
    emit_pause(builder, EXIT_POLL, (Op){.number = exchanges ? POLL_BEFORE_EXCHANGE : POLL_PLAIN},
               NO_SCALARS, NO_SCALARS);
    const Scalar operand = only_reads ? expected : value_of(builder, atomic->value).parts[0];
    const Scalar old =
        emit_one(builder,
                 (Op){run_atomic, .has_effect = true, .steps = 2 * STEPS_MEMORY,
                      .detail = g_memdup2(&call, sizeof call), .reads = access,
                      .writes = only_reads ? NULL : access},
                 type, SCALARS(value_of(builder, atomic->pointer).parts[0], operand, expected));
    check_subscripts(builder, atomic->pointer);
    return old;
}

Value lower_atomic(Builder *builder)
{
    const Atomic atomic = atomic_of(builder->site);
    const ScalarType type = scalar_type(builder, atomic.type), bits = {type.bits, false};
    g_autoptr(GArray) parts = row_of_parts(type, 1);
    Scalar expected = constant(builder, type, 0);
    if (atomic.expects_by_pointer)
        expected = load_parts(builder, operand_place(builder, 1, 1), parts).parts[0];
    else if (atomic.expected)
        expected = value_of(builder, atomic.expected).parts[0];
    const Scalar old = emit_atomic(builder, &atomic, expected);
    if (atomic.expects_by_pointer)
        store_parts(builder, operand_place(builder, 1, 1), parts, SCALARS(old));
    if (atomic.expected && !LLVMGetFirstUse(builder->site))
        emit_pause(builder, EXIT_POLL, (Op){.number = POLL_AFTER_IGNORED_SWAP}, NO_SCALARS,
                   NO_SCALARS);
    const Value result = new_value(2);
    result.parts[0] = old;
    result.parts[1] = APPLY(builder, DO_EQUAL, retype(old, bits), retype(expected, bits));
    if (LLVMIsAAtomicCmpXchgInst(builder->site))
        return result;
    if (atomic.expects_by_pointer)
        return value_from(result.parts[1]);
    return value_from(g_str_has_prefix(builtin_name(builder->site), "atomic_flag")
                          ? negate_bool(builder, result.parts[1])
                          : old);
}
