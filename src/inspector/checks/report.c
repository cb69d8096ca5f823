#include "inspector/checks/report.h"

#include "inspector/checks/trace.h"

// A fault that outranks `timeout` has settled the verdict, so the run goes on only briefly.
enum { MOST_OF_A_VERDICT = 4, STEPS_AFTER_A_FAULT = 2000000 };

bool report_is_new(const Machine *machine, Verdict verdict, LLVMValueRef site, LLVMValueRef other)
{
    const guint32 line = line_of(site), other_line = line_of(other);
    guint count = 0;
    for (guint i = 0; i < machine->findings->len; i++) {
        const Finding *old = &g_array_index(machine->findings, Finding, i);
        if (old->verdict != verdict)
            continue;
        if (++count == MOST_OF_A_VERDICT || (old->line == line && old->other_line == other_line) ||
            (old->line == other_line && old->other_line == line))
            return false;
    }
    return true;
}

void report(Machine *machine, Verdict verdict, LLVMValueRef site, LLVMValueRef other,
            const char *advice, const char *format, ...)
{
    const Subject subject = machine->subject;
    machine->subject = (Subject){0};
    if (!report_is_new(machine, verdict, site, other))
        return;
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    message[0] = g_ascii_toupper(message[0]);
    bool repeats = false;
    for (guint i = 0; i < machine->findings->len; i++)
        repeats |= g_strcmp0(g_array_index(machine->findings, Finding, i).advice, advice) == 0;
    Finding *finding = findings_add(machine->findings, verdict, line_of(site), "%s", message);
    finding->other_line = line_of(other);
    finding_advise(finding, repeats ? NULL : advice);
    if (machine->trace)
        trace_finding(machine->trace, finding, &subject);
    if (verdict < VERDICT_TIMEOUT)
        machine->step_limit = MIN(machine->step_limit, machine->facts->steps + STEPS_AFTER_A_FAULT);
}

// Such as "5", or "(5, 2)" in a launch of two dimensions.
static void append_place(GString *text, const Launch *launch, guint32 index, const guint32 size[3])
{
    g_string_append(text, launch->dimensions > 1 ? "(" : "");
    for (unsigned i = 0; i < launch->dimensions; index /= size[i++])
        g_string_append_printf(text, "%s%u", i ? ", " : "", index % size[i]);
    g_string_append(text, launch->dimensions > 1 ? ")" : "");
}

static char *describe_thread(const Launch *launch, guint32 block, guint32 index)
{
    GString *text = g_string_new("thread ");
    append_place(text, launch, index, launch->group_size);
    if (launch->group_count > 1)
        append_place(g_string_append(text, " of block "), launch, block, launch->groups);
    return g_string_free(text, FALSE);
}

char *describe_item(const Machine *machine, guint32 identity)
{
    const Launch *launch = &machine->launch;
    guint32 group = identity / (launch->item_count + 1),
            index = identity % (launch->item_count + 1);
    if (index == launch->item_count)
        return g_strdup_printf("the async copy of group %u", group);
    if (machine->program->language->has_blocks)
        return describe_thread(launch, group, index);
    GString *text = g_string_new(launch->dimensions > 1 ? "work-item (" : "work-item ");
    for (unsigned i = 0; i < launch->dimensions; i++) {
        const guint32 size = launch->group_size[i];
        g_string_append_printf(text, "%s%u", i ? ", " : "",
                               group % launch->groups[i] * size + index % size);
        group /= launch->groups[i];
        index /= size;
    }
    return g_string_free(g_string_append(text, launch->dimensions > 1 ? ")" : ""), FALSE);
}

char *describe_lane(const Machine *machine, unsigned lane)
{
    return describe_item(machine, item_identity(machine, machine->warp->first + lane));
}

// Leaves `*offset` as the rest within the element.
static void append_index(GString *text, gint64 *offset, guint64 element_size)
{
    const gint64 size = MAX((gint64)element_size, 1);
    const gint64 index = *offset / size - (*offset % size < 0);
    g_string_append_printf(text, "[%ld]", index);
    *offset -= index * size;
}

// Leaves `*type` as the element's, or NULL.
static GString *name_element(const Machine *machine, const Region *region, gint64 *offset,
                             LLVMTypeRef *type)
{
    LLVMModuleRef module = machine->program->module;
    g_autofree char *name = variable_name(region->variable);
    GString *text = g_string_new(region->buffer ? region->buffer->name : name);
    *type = region->type;
    if (region->buffer)
        append_index(text, offset, type_size(region->buffer->type));
    if (LLVMIsAArgument(region->variable) && region->space == SPACE_LOCAL)
        append_index(text, offset, type_bytes(module, *type));
    while (*type && LLVMGetTypeKind(*type) == LLVMArrayTypeKind) {
        *type = LLVMGetElementType(*type);
        append_index(text, offset, type_bytes(module, *type));
    }
    return text;
}

char *describe_element(const Machine *machine, const Region *region, gint64 offset)
{
    LLVMTypeRef type = NULL;
    return g_string_free(name_element(machine, region, &offset, &type), FALSE);
}

char *describe_component(LLVMTypeRef type, guint64 component)
{
    if (LLVMGetTypeKind(type) != LLVMVectorTypeKind)
        return g_strdup("");
    return LLVMGetVectorSize(type) <= 4 ? g_strdup_printf(".%c", "xyzw"[component % 4])
                                        : g_strdup_printf(".s%lx", component);
}

static void append_field(GString *text, Type type, size_t offset)
{
    for (size_t cell = 0; cell < type.lanes; cell++)
        if (offset - cell_offset(type, cell) < cell_type(type, cell).bytes)
            g_string_append_printf(text, ".%s", struct_field(type, cell)->name);
}

char *describe_part(const Machine *machine, const Region *region, gint64 offset)
{
    LLVMTypeRef type = NULL;
    GString *text = name_element(machine, region, &offset, &type);
    if (region->buffer && region->buffer->type.layout)
        append_field(text, region->buffer->type, (size_t)offset);
    if (type && LLVMGetTypeKind(type) == LLVMStructTypeKind)
        g_string_prepend(text, "a member of ");
    if (type && LLVMGetTypeKind(type) == LLVMVectorTypeKind) {
        g_autofree char *component = describe_component(
            type, (guint64)offset / type_bytes(machine->program->module, component_type(type)));
        g_string_append(text, component);
    }
    return g_string_free(text, FALSE);
}
