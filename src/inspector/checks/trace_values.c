#include "inspector/checks/trace_values.h"

#include "inspector/checks/undefined.h"
#include "inspector/machine/memory.h"
#include "inspector/prepare/markers.h"
#include "run/names.h"
#include "run/value.h"

#include <string.h>

enum { LONGEST_VALUE = 150 };

// Types belong to the program, which lasts as long as its process.
static const SourceType *keep(SourceType type)
{
    return g_memdup2(&type, sizeof type);
}

static const SourceType *array_of(const SourceType *element, guint64 size)
{
    return keep(
        (SourceType){SOURCE_ARRAY, element->name, size, size / MAX(element->size, 1), element});
}

static const SourceType *type_of_elements(Type type)
{
    static const SourceKind kinds[] = {SOURCE_SIGNED, SOURCE_UNSIGNED, SOURCE_FLOAT, SOURCE_STRUCT};
    SourceType whole = {kinds[type.kind], type_name(type), type_size(type)};
    if (type.layout) {
        SourceMember *members = g_new(SourceMember, type.layout->field_count);
        for (; whole.count < type.layout->field_count; whole.count++) {
            const Field *field = &type.layout->fields[whole.count];
            const SourceType *cell = type_of_elements(cell_type(type, field->first));
            members[whole.count] =
                (SourceMember){field->name, cell_offset(type, field->first),
                               field->cells > 1 ? array_of(cell, field->cells * cell->size) : cell};
        }
        whole.members = members;
    } else if (type.lanes > 1) {
        whole = (SourceType){SOURCE_VECTOR, whole.name, whole.size, type.lanes,
                             type_of_elements(cell_type(type, 0))};
    }
    return keep(whole);
}

// For memory that the debug information leaves out, such as `extern __shared__`.
static const SourceType *type_from_ir(LLVMModuleRef module, LLVMTypeRef type)
{
    const guint64 size = type_bytes(module, type);
    const LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMArrayTypeKind || kind == LLVMVectorTypeKind)
        return array_of(type_from_ir(module, LLVMGetElementType(type)), size);
    if (kind == LLVMStructTypeKind && LLVMCountStructElementTypes(type) > 0)
        return array_of(type_from_ir(module, LLVMStructGetTypeAtIndex(type, 0)), size);
    return type_of_elements(
        (Type){is_floating(type) ? NUMBER_FLOAT : NUMBER_SIGNED, (guint8)CLAMP(size, 1, 8), 1});
}

static const SourceType *find_region_type(const Program *program, const Region *region)
{
    if (region->buffer)
        return array_of(type_of_elements(region->buffer->type), region->size);
    const TracedVariable *variable = traced_variable_in(program->traced, region->variable);
    if (variable)
        return variable->type;
    const SourceType *type = source_type_in_memory(region->variable);
    type = type && type->size ? type : type_from_ir(program->module, region->type);
    if (region->space == SPACE_LOCAL && LLVMIsAArgument(region->variable))
        return array_of(type, region->size);
    return type->kind == SOURCE_ARRAY && !type->size ? array_of(type->element, region->size) : type;
}

const SourceType *region_type(Describer *describer, const Region *region)
{
    gconstpointer key = region->buffer ? (gconstpointer)region->buffer : region->variable;
    const SourceType *type = g_hash_table_lookup(describer->types, key);
    // Local memory may have another size in each launch.
    if (!type || (region->space == SPACE_LOCAL && type->size != region->size)) {
        type = find_region_type(describer->machine->program, region);
        g_hash_table_insert(describer->types, (gpointer)key, (gpointer)type);
    }
    return type;
}

static char *region_name(const Describer *describer, const Region *region)
{
    if (region->buffer)
        return g_strdup(region->buffer->name);
    const TracedVariable *variable =
        traced_variable_in(describer->machine->program->traced, region->variable);
    g_autofree char *name = variable_name(region->variable);
    return names_restore(variable ? variable->name : name);
}

Bytes region_bytes(const Region *region, guint32 index, gint64 offset, guint64 size)
{
    const gint64 place = (gint64)(index * region->stride) + offset;
    return (Bytes){offset, size, region->bytes + place, region->states + place};
}

// An array's index may be outside it.
static SourceMember child_of(const SourceType *type, gint64 index)
{
    return type->members
               ? type->members[index]
               : (SourceMember){NULL, (guint64)index * type->element->size, type->element};
}

static gint64 child_at(const SourceType *type, gint64 offset)
{
    if (type->element) {
        const gint64 size = MAX((gint64)type->element->size, 1);
        return offset / size - (offset % size < 0);
    }
    gint64 index = 0;
    while ((guint64)index + 1 < type->count &&
           (gint64)(type->members[index].offset + type->members[index].type->size) <= offset)
        index++;
    return index;
}

static void append_child_name(GString *name, const SourceType *type, gint64 index)
{
    if (type->members)
        g_string_append_printf(name, ".%s", type->members[index].name);
    else if (type->kind == SOURCE_VECTOR && type->count <= 4 && index >= 0 && index < 4)
        g_string_append_printf(name, ".%c", "xyzw"[index]);
    else
        g_string_append_printf(name, type->kind == SOURCE_VECTOR ? ".s%lx" : "[%ld]", index);
}

// Goes down to the smallest part that holds all the bytes, and leaves their offset within that.
static const SourceType *name_part(GString *name, const SourceType *type, Bytes *bytes)
{
    while (type->element || type->members) {
        if (type->kind != SOURCE_ARRAY && bytes->offset == 0 && bytes->size == type->size)
            break;
        const gint64 first = child_at(type, bytes->offset),
                     last = child_at(type, bytes->offset + (gint64)bytes->size - 1);
        if (first != last && type->kind == SOURCE_ARRAY)
            g_string_append_printf(name, "[%ld..%ld]", first, last);
        if (first != last)
            break;
        static const SourceType unnamed = {SOURCE_OPAQUE, "bit fields"};
        const SourceMember child = child_of(type, first);
        if (child.name && (guint64)bytes->offset - child.offset >= child.type->size)
            return &unnamed;
        append_child_name(name, type, first);
        bytes->offset -= (gint64)child.offset;
        type = child.type;
    }
    return type;
}

static void append_pointer(Describer *describer, GString *text, guint64 address)
{
    const guint64 number = region_number(address);
    const Region *region = memory_region(describer->machine, number);
    if (!region) {
        g_string_append(text, address ? "(no address in any buffer)" : "NULL");
        return;
    }
    g_autofree char *name = region_name(describer, region);
    g_string_append_printf(text, "&%s", name);
    const SourceType *type = region_type(describer, region);
    gint64 offset = (gint64)(address - (number << OFFSET_BITS));
    for (; type->kind == SOURCE_ARRAY || (offset && type->count); type = child_of(type, 0).type) {
        const gint64 index = child_at(type, offset);
        append_child_name(text, type, index);
        offset -= (gint64)child_of(type, index).offset;
        if (type->members)
            break;
    }
}

static void append_number(Describer *describer, GString *text, const SourceType *type, guint64 bits)
{
    const TraceQuestion *question = &describer->machine->request->question;
    if (type->kind == SOURCE_POINTER)
        append_pointer(describer, text, bits);
    else if (type->kind == SOURCE_BOOL)
        g_string_append(text, bits ? "true" : "false");
    else
        value_append(text, bits,
                     (Type){type->kind == SOURCE_FLOAT    ? NUMBER_FLOAT
                            : type->kind == SOURCE_SIGNED ? NUMBER_SIGNED
                                                          : NUMBER_UNSIGNED,
                            (guint8)type->size, 1},
                     question->in_hex ||
                             (question->unsigned_in_hex && type->kind == SOURCE_UNSIGNED)
                         ? SHOW_HEX
                         : SHOW_DEC);
}

// Returns whether it is undefined.
static bool append_scalar(Describer *describer, GString *text, const SourceType *type, Bytes bytes)
{
    const gint64 from = MAX(bytes.offset, 0),
                 to = MIN(bytes.offset + (gint64)bytes.size, (gint64)type->size);
    if (type->kind == SOURCE_OPAQUE || to <= from || to - from > (gint64)sizeof(guint64)) {
        g_string_append(text, "(not shown)");
        return false;
    }
    guint64 bits = 0;
    guint8 state = 0;
    memcpy(&bits, bytes.bytes + (from - bytes.offset), (size_t)(to - from));
    for (gint64 at = from; at < to; at++)
        state = MAX(state, bytes.states[at - bytes.offset]);
    const Machine *machine = describer->machine;
    if (state == BYTE_NEVER_WRITTEN || undefined_is_whole(machine, state)) {
        g_string_append(text, "undefined");
        return true;
    }
    if ((guint64)(to - from) < type->size)
        g_string_append_printf(text, "0x%0*lx (from its byte %ld)", 2 * (int)(to - from), bits,
                               from);
    else
        append_number(describer, text, type, bits);
    const bool has_wrapped = state >= BYTE_UNDEFINED && undefined_is_harmless(machine, state);
    g_string_append(text, has_wrapped ? " (overflowed)" : "");
    return has_wrapped;
}

static bool append_value(Describer *describer, GString *text, const SourceType *type, Bytes bytes)
{
    if (!type->element && !type->members)
        return append_scalar(describer, text, type, bytes);
    // The members of a union overlap, so the last byte does not say which member is the last.
    const gint64 end = bytes.offset + (gint64)bytes.size,
                 first = MAX(child_at(type, bytes.offset), 0),
                 last =
                     end >= (gint64)type->size ? (gint64)type->count - 1 : child_at(type, end - 1);
    bool is_undefined = false;
    g_string_append_c(text, type->kind == SOURCE_VECTOR ? '(' : '{');
    for (gint64 index = first; index <= MIN(last, (gint64)type->count - 1); index++) {
        g_string_append(text, index > first ? ", " : "");
        if (text->len > LONGEST_VALUE) {
            g_string_append(text, "...");
            break;
        }
        const SourceMember child = child_of(type, index);
        if (child.name)
            g_string_append_printf(text, "%s = ", child.name);
        Bytes own = bytes;
        own.offset -= (gint64)child.offset;
        is_undefined |= append_value(describer, text, child.type, own);
    }
    g_string_append_c(text, type->kind == SOURCE_VECTOR ? ')' : '}');
    return is_undefined;
}

void describe_variable(Describer *describer, const char *name, const SourceType *type, Bytes bytes,
                       TraceRecord *record)
{
    g_autoptr(GString) value = g_string_new(NULL);
    record->is_undefined = bytes.bytes && append_value(describer, value, type, bytes);
    g_autofree char *type_name = names_restore(type->name), *text = names_restore(value->str);
    g_strlcpy(record->name, name, sizeof record->name);
    g_strlcpy(record->type, type_name, sizeof record->type);
    g_strlcpy(record->value, text, sizeof record->value);
}

void describe_memory(Describer *describer, const Region *region, Bytes bytes, TraceRecord *record)
{
    record->cell = (TraceCell){region->number, (guint32)bytes.size, bytes.offset};
    g_autofree char *whole = region_name(describer, region);
    g_autoptr(GString) name = g_string_new(whole);
    const SourceType *type = name_part(name, region_type(describer, region), &bytes);
    describe_variable(describer, name->str, type, bytes, record);
}

// Takes "[2]" or ".x" off the front of `*rest`. -1 when the type has no such part.
static gint64 take_child(const SourceType *type, const char **rest)
{
    if (type->kind == SOURCE_ARRAY) {
        char *end = NULL;
        const guint64 index = **rest == '[' ? g_ascii_strtoull(*rest + 1, &end, 10) : type->count;
        if (index >= type->count || end == *rest + 1 || *end != ']')
            return -1;
        *rest = end + 1;
        return (gint64)index;
    }
    for (gint64 index = 0; (guint64)index < type->count; index++) {
        g_autoptr(GString) name = g_string_new(NULL);
        append_child_name(name, type, index);
        if (g_str_has_prefix(*rest, name->str) && strchr("[.", (*rest)[name->len])) {
            *rest += name->len;
            return index;
        }
    }
    return -1;
}

TraceCell find_cell(Describer *describer, const Region *region, const char *name)
{
    g_autofree char *own = region_name(describer, region);
    if (!g_str_has_prefix(name, own))
        return (TraceCell){0};
    const SourceType *type = region_type(describer, region);
    guint64 offset = 0;
    for (const char *rest = name + strlen(own); *rest;) {
        const gint64 index = take_child(type, &rest);
        if (index < 0)
            return (TraceCell){0};
        offset += child_of(type, index).offset;
        type = child_of(type, index).type;
    }
    return (TraceCell){region->number, (guint32)type->size, (gint64)offset};
}
