#include "judge/compare.h"

#include <stdlib.h>
#include <string.h>

void mismatch_clear(Mismatch *mismatch)
{
    g_clear_pointer(&mismatch->findings, g_array_unref);
    g_clear_pointer(&mismatch->map, output_map_free);
    mismatch->has_unwritten = false;
}

static bool is_wanted_untouched(const Comparison *comparison, size_t cell)
{
    const Type type = comparison->buffer->shape.type;
    if (comparison->wanted_marks)
        return comparison->wanted_marks[cell] == MARK_UNTOUCHED;
    return comparison->poisoned && cell_get(type, comparison->wanted, cell) == type_poison(type);
}

static bool is_unwritten(const Comparison *comparison, size_t cell)
{
    const Type type = comparison->buffer->shape.type;
    if (!comparison->poisoned)
        return false;
    if (comparison->got_marks)
        return comparison->got_marks[cell] == MARK_UNTOUCHED;
    // A byte is the poison by chance too often to tell, when the order is free.
    const bool telling = type.bytes > 2 || !comparison->buffer->any_order;
    return telling && cell_get(type, comparison->got, cell) == type_poison(type) &&
           cell_get(type, comparison->wanted, cell) != type_poison(type);
}

CellState comparison_cell(const Comparison *comparison, size_t cell)
{
    static const Tolerance exact = {0};
    const BufferSpec *buffer = comparison->buffer;
    const Type type = buffer->shape.type;
    const guint64 got = cell_get(type, comparison->got, cell);
    if (buffer->role == ROLE_INPUT)
        return got == cell_get(type, comparison->start, cell) ? CELL_RIGHT : CELL_DISTURBED;
    if (is_wanted_untouched(comparison, cell)) {
        // Where the buffer had values, rewriting one with what it is allowed to be does no harm.
        const Tolerance *allowed = comparison->poisoned ? &exact : &buffer->tolerance;
        return value_matches(got, cell_get(type, comparison->start, cell), type, allowed)
                   ? CELL_RIGHT
                   : CELL_DISTURBED;
    }
    if (is_unwritten(comparison, cell))
        return CELL_UNWRITTEN;
    return buffer->any_order || value_matches(got, cell_get(type, comparison->wanted, cell), type,
                                              &buffer->tolerance)
               ? CELL_RIGHT
               : CELL_WRONG;
}

typedef struct {
    const void *data;
    Type type;
} Elements;

static int compare_elements(const Elements *first, size_t a, const Elements *second, size_t b)
{
    const Type type = first->type;
    for (size_t lane = 0; lane < type.lanes; lane++) {
        const guint64 x = value_rank(cell_get(type, first->data, a * type.lanes + lane), type);
        const guint64 y = value_rank(cell_get(type, second->data, b * type.lanes + lane), type);
        if (x != y)
            return x < y ? -1 : 1;
    }
    return 0;
}

static int compare_indices(const void *a, const void *b, void *elements)
{
    return compare_elements(elements, *(const guint32 *)a, elements, *(const guint32 *)b);
}

// The elements that the reference wrote, in the order of their values in `elements`.
static GArray *sorted_indices(const Comparison *comparison, Elements *elements)
{
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 element = 0; element < comparison->buffer->shape.count; element++)
        if (!is_wanted_untouched(comparison, (size_t)element * elements->type.lanes))
            g_array_append_val(indices, element);
    g_array_sort_with_data(indices, compare_indices, elements);
    return indices;
}

static bool multisets_match(const Comparison *comparison, GArray *findings)
{
    const BufferSpec *buffer = comparison->buffer;
    const Type type = buffer->shape.type;
    Elements got = {comparison->got, type}, wanted = {comparison->wanted, type};
    g_autoptr(GArray) got_order = sorted_indices(comparison, &got);
    g_autoptr(GArray) wanted_order = sorted_indices(comparison, &wanted);
    for (size_t cell = 0; cell < (size_t)got_order->len * type.lanes; cell++) {
        const size_t a = g_array_index(got_order, guint32, cell / type.lanes),
                     lane = cell % type.lanes;
        const size_t b = g_array_index(wanted_order, guint32, cell / type.lanes);
        if (value_matches(cell_get(type, got.data, a * type.lanes + lane),
                          cell_get(type, wanted.data, b * type.lanes + lane), type,
                          &buffer->tolerance))
            continue;
        const bool extra = compare_elements(&got, a, &wanted, b) < 0;
        g_autoptr(GString) value = g_string_new(NULL);
        append_element(value, extra ? got.data : wanted.data, buffer, extra ? a : b);
        if (findings)
            findings_add(findings, VERDICT_WRONG_OUTPUT, 0,
                         "`%s` may be in any order, but it holds %s %s often than it should.",
                         buffer->shape.name, value->str, extra ? "more" : "less");
        return false;
    }
    return true;
}

static const void *data_at(const GPtrArray *list, guint index)
{
    return list->len ? g_bytes_get_data(list->pdata[index], NULL) : NULL;
}

static bool buffer_matches(const Comparison *comparison, Mismatch *mismatch)
{
    const BufferSpec *buffer = comparison->buffer;
    // Identical bytes settle it, unless only the marks can tell poison from a value.
    if (!(comparison->got_marks && comparison->poisoned) && buffer->role != ROLE_EXPECT &&
        memcmp(comparison->got, comparison->wanted, plan_buffer_size(&buffer->shape)) == 0)
        return true;
    for (size_t cell = 0; cell < comparison->cells; cell++) {
        if (comparison_cell(comparison, cell) == CELL_RIGHT)
            continue;
        if (mismatch)
            describe_mismatch(comparison, mismatch);
        return false;
    }
    return !buffer->any_order || buffer->role == ROLE_INPUT ||
           multisets_match(comparison, mismatch ? mismatch->findings : NULL);
}

bool outputs_match(const Case *test, const GPtrArray *starts, const Run *run, const Run *reference,
                   Mismatch *mismatch)
{
    if (mismatch) {
        mismatch_clear(mismatch);
        mismatch->findings = findings_new();
    }
    bool match = true;
    for (guint i = 0; i < test->buffers->len && (match || mismatch); i++) {
        const BufferSpec *buffer = case_buffer(test, i);
        Comparison comparison = {.test = test,
                                 .starts = starts,
                                 .buffer = buffer,
                                 .cells = plan_buffer_cells(&buffer->shape),
                                 .start = g_bytes_get_data(starts->pdata[buffer->storage], NULL),
                                 .got = g_bytes_get_data(run->buffers->pdata[i], NULL),
                                 .got_marks = data_at(run->marks, i),
                                 .poisoned = case_buffer(test, buffer->storage)->shape.poisoned};
        if (buffer->role == ROLE_INPUT) {
            comparison.wanted = comparison.start;
        } else if (buffer->role == ROLE_EXPECT) {
            comparison.wanted = g_bytes_get_data(buffer->expect, NULL);
            comparison.wanted_marks = g_bytes_get_data(buffer->expect_marks, NULL);
        } else if (buffer->role == ROLE_OUTPUT && reference) {
            comparison.wanted = data_at(reference->buffers, i);
            comparison.wanted_marks = data_at(reference->marks, i);
        }
        if (comparison.wanted)
            match &= buffer_matches(&comparison, mismatch);
    }
    return match;
}
