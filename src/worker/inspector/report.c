// Words for findings: work-items, variables and elements as the student knows them.
#include "worker/inspector/state.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

enum { MOST_OF_A_VERDICT = 4 };

guint32 line_of(LLVMValueRef site)
{
    return site ? LLVMGetDebugLocLine(site) : 0;
}

guint32 line_in_kernel(LLVMValueRef site)
{
    LLVMMetadataRef place = LLVMInstructionGetDebugLoc(site);
    while (place && LLVMDILocationGetInlinedAt(place))
        place = LLVMDILocationGetInlinedAt(place);
    return place ? LLVMDILocationGetLine(place) : 0;
}

bool is_news(Verdict verdict, LLVMValueRef site, LLVMValueRef other_site)
{
    const guint32 line = line_of(site), other = line_of(other_site);
    guint count = 0;
    for (guint i = 0; i < inspection.findings->len; i++) {
        const Finding *old = &g_array_index(inspection.findings, Finding, i);
        if (old->verdict != verdict)
            continue;
        if (++count == MOST_OF_A_VERDICT || (old->line == line && old->other_line == other) ||
            (old->line == other && old->other_line == line))
            return false;
    }
    return true;
}

void report(Verdict verdict, LLVMValueRef site, LLVMValueRef other_site, const char *advice,
            const char *format, ...)
{
    if (!is_news(verdict, site, other_site))
        return;
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    message[0] = g_ascii_toupper(message[0]);
    bool repeats = false;
    for (guint i = 0; i < inspection.findings->len; i++)
        repeats |= g_strcmp0(g_array_index(inspection.findings, Finding, i).advice, advice) == 0;
    Finding *finding = findings_add(inspection.findings, verdict, line_of(site), "%s", message);
    finding->other_line = line_of(other_site);
    finding_advise(finding, repeats ? NULL : advice);
}

char *describe_item(guint32 identity)
{
    guint64 group = identity / (inspection.item_count + 1);
    guint64 index = identity % (inspection.item_count + 1);
    if (index == inspection.item_count)
        return g_strdup_printf("the async copy of group %lu", group);
    GString *text = g_string_new(inspection.dimensions > 1 ? "work-item (" : "work-item ");
    for (unsigned i = 0; i < inspection.dimensions; i++) {
        const guint64 size = inspection.group_size[i];
        g_string_append_printf(text, "%s%lu", i ? ", " : "",
                               group % inspection.groups[i] * size + index % size);
        group /= inspection.groups[i];
        index /= size;
    }
    return g_string_free(g_string_append(text, inspection.dimensions > 1 ? ")" : ""), FALSE);
}

char *describe_current_item(void)
{
    return describe_item(item_identity(inspection.item->index));
}

// Clang names a local array "kernel.tile", and a table in a function "__const.kernel.table".
char *describe_variable(LLVMValueRef variable)
{
    const char *name = variable ? value_name(variable) : "";
    if (g_str_has_prefix(name, "__const."))
        name += strlen("__const.");
    if (LLVMIsAGlobalVariable(variable) && strchr(name, '.'))
        name = strchr(name, '.') + 1;
    return *name && *name != '.' ? g_strndup(name, strcspn(name, ".")) : g_strdup("a temporary");
}

char *describe_region(const Region *region)
{
    return region->buffer ? g_strdup(region->buffer->name) : describe_variable(region->variable);
}

static gint64 floor_divide(gint64 a, gint64 b)
{
    return a / b - (a % b < 0);
}

// Leaves `*type` as the element's, or NULL, and `*offset` as the rest within it.
static GString *name_element(const Region *region, gint64 *offset, LLVMTypeRef *type)
{
    g_autofree char *name = describe_region(region);
    GString *text = g_string_new(name);
    *type = region->variable ? LLVMGetElementType(LLVMTypeOf(region->variable)) : NULL;
    if (region->buffer)
        g_string_append_printf(text, "[%ld]",
                               floor_divide(*offset, (gint64)type_size(region->buffer->type)));
    for (bool pointer = *type && LLVMIsAArgument(region->variable);
         pointer || (*type && LLVMGetTypeKind(*type) == LLVMArrayTypeKind); pointer = false) {
        *type = pointer ? *type : LLVMGetElementType(*type);
        const gint64 size = MAX((gint64)sim_type_size(*type), 1);
        g_string_append_printf(text, "[%ld]", floor_divide(*offset, size));
        *offset -= floor_divide(*offset, size) * size;
    }
    return text;
}

char *describe_element(const Region *region, gint64 offset)
{
    LLVMTypeRef type = NULL;
    return g_string_free(name_element(region, &offset, &type), FALSE);
}

char *describe_part(const Region *region, gint64 offset)
{
    LLVMTypeRef type = NULL;
    GString *text = name_element(region, &offset, &type);
    if (type && LLVMGetTypeKind(type) == LLVMStructTypeKind)
        g_string_prepend(text, "a member of ");
    if (type && LLVMGetTypeKind(type) == LLVMVectorTypeKind) {
        const guint64 lane = (guint64)offset / sim_type_size(LLVMGetElementType(type));
        if (LLVMGetVectorSize(type) <= 4)
            g_string_append_printf(text, ".%c", "xyzw"[lane]);
        else
            g_string_append_printf(text, ".s%lx", lane);
    }
    return g_string_free(text, FALSE);
}
