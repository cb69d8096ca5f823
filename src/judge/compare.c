#include "judge/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void mismatch_clear(Mismatch *mismatch)
{
    g_clear_pointer(&mismatch->findings, g_array_unref);
    g_clear_pointer(&mismatch->map, output_map_free);
    mismatch->buffer = NULL;
}

static bool is_poison(const Comparison *comparison, const void *data, size_t cell)
{
    const Type type = comparison->buffer->shape.type;
    return comparison->poisoned && cell_get(type, data, cell) == type_poison(cell_type(type, cell));
}

// Without the inspector's marks, the poison may also be a value that a kernel wrote. The rules
// here then accept what either reading would.
static bool is_wanted_untouched(const Comparison *comparison, size_t cell)
{
    if (comparison->wanted_marks)
        return comparison->wanted_marks[cell] == MARK_UNTOUCHED;
    if (!is_poison(comparison, comparison->wanted, cell) || !comparison->buffer->any_order)
        return is_poison(comparison, comparison->wanted, cell);
    // In a free order it counts as one more value, unless it begins a row that is no accident.
    const Type type = comparison->buffer->shape.type;
    return cell_type(type, cell).bytes > 2 && cell + type.lanes < comparison->cells &&
           is_poison(comparison, comparison->wanted, cell + type.lanes);
}

static CellState untouched_cell(const Comparison *comparison, size_t cell, guint64 got)
{
    static const Tolerance exact = {0};
    const BufferSpec *buffer = comparison->buffer;
    const Type type = buffer->shape.type;
    // Where the buffer had values, rewriting one with what it is allowed to be does no harm.
    const bool is_exact = comparison->poisoned && comparison->wanted_marks;
    return cell_matches(got, cell_get(type, comparison->start, cell), type, cell,
                        is_exact ? &exact : &buffer->tolerance)
               ? CELL_RIGHT
               : CELL_DISTURBED;
}

CellState comparison_cell(const Comparison *comparison, size_t cell)
{
    const BufferSpec *buffer = comparison->buffer;
    const Type type = buffer->shape.type;
    const guint64 got = cell_get(type, comparison->got, cell);
    if (buffer->role == ROLE_INPUT)
        return got == cell_get(type, comparison->start, cell) ? CELL_RIGHT : CELL_DISTURBED;
    if (is_wanted_untouched(comparison, cell))
        return untouched_cell(comparison, cell, got);
    if (comparison->poisoned && comparison->got_marks &&
        comparison->got_marks[cell] == MARK_UNTOUCHED &&
        (comparison->wanted_marks || !buffer->any_order))
        return CELL_UNWRITTEN;
    if (buffer->any_order ||
        cell_matches(got, cell_get(type, comparison->wanted, cell), type, cell, &buffer->tolerance))
        return CELL_RIGHT;
    // The cell is wrong either way. A byte is the poison by chance too often to say why.
    return !comparison->got_marks && cell_type(type, cell).bytes > 2 &&
                   is_poison(comparison, comparison->got, cell)
               ? CELL_UNWRITTEN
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
        const guint64 x =
            value_rank(cell_get(type, first->data, a * type.lanes + lane), cell_type(type, lane));
        const guint64 y =
            value_rank(cell_get(type, second->data, b * type.lanes + lane), cell_type(type, lane));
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

static bool multisets_match(const Comparison *comparison, Mismatch *mismatch)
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
        if (cell_matches(cell_get(type, got.data, a * type.lanes + lane),
                         cell_get(type, wanted.data, b * type.lanes + lane), type, lane,
                         &buffer->tolerance))
            continue;
        const bool extra = compare_elements(&got, a, &wanted, b) < 0;
        g_autoptr(GString) value = g_string_new(NULL);
        append_element(value, extra ? got.data : wanted.data, buffer, extra ? a : b);
        if (mismatch && extra && !mismatch->buffer) {
            mismatch->buffer = buffer;
            mismatch->element = a;
        }
        if (mismatch)
            findings_add(mismatch->findings, VERDICT_WRONG_OUTPUT, 0,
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

Errors comparison_errors(const Comparison *comparison)
{
    const Type type = comparison->buffer->shape.type;
    Errors errors = {0};
    double apart = 0, size = 0;
    size_t measured = 0;
    for (size_t cell = 0; cell < comparison->cells; cell++) {
        const CellState state = comparison_cell(comparison, cell);
        const bool is_exact = cell_is_exact(type, cell);
        errors.has_inexcusable |= state > CELL_WRONG || (state == CELL_WRONG && is_exact &&
                                                         comparison->buffer->overall.outliers >= 1);
        if (is_wanted_untouched(comparison, cell))
            continue;
        errors.cells++;
        errors.outliers += state != CELL_RIGHT;
        const double got = cell_number(type, comparison->got, cell);
        const double wanted = cell_number(type, comparison->wanted, cell);
        const bool is_finite = isfinite(got) && isfinite(wanted);
        if (is_exact || (!is_finite && state == CELL_RIGHT))
            continue;
        apart += is_finite ? fabs(got - wanted) : (double)INFINITY;
        size += is_finite ? fabs(wanted) : 0;
        measured++;
    }
    errors.mean_abs = apart > 0 ? apart / (double)measured : 0;
    errors.mean_rel = apart > 0 ? apart / size : 0;
    return errors;
}

size_t allowed_outliers(const OverallTolerance *overall, const Errors *errors)
{
    // 0.29 * 100 is a little less than 29.
    return (size_t)(overall->outliers * (double)errors->cells + 1e-6);
}

bool exceeds_bound(double error, double bound)
{
    return bound >= 0 && !(error <= bound);
}

static bool cells_match(const Comparison *comparison)
{
    const BufferSpec *buffer = comparison->buffer;
    if (buffer->has_overall && buffer->role != ROLE_INPUT) {
        const Errors errors = comparison_errors(comparison);
        return !errors.has_inexcusable &&
               errors.outliers <= allowed_outliers(&buffer->overall, &errors) &&
               !exceeds_bound(errors.mean_abs, buffer->overall.mean_abs) &&
               !exceeds_bound(errors.mean_rel, buffer->overall.mean_rel);
    }
    for (size_t cell = 0; cell < comparison->cells; cell++)
        if (comparison_cell(comparison, cell) != CELL_RIGHT)
            return false;
    return true;
}

bool buffer_matches(const Comparison *comparison, Mismatch *mismatch)
{
    const BufferSpec *buffer = comparison->buffer;
    // Identical bytes settle it, unless only the marks can tell poison from a value.
    const bool marks_agree =
        !comparison->got_marks || !comparison->poisoned || buffer->role == ROLE_INPUT ||
        (comparison->wanted_marks &&
         memcmp(comparison->got_marks, comparison->wanted_marks, comparison->cells) == 0);
    if (marks_agree && buffer->role != ROLE_EXPECT &&
        memcmp(comparison->got, comparison->wanted, plan_buffer_size(&buffer->shape)) == 0)
        return true;
    if (!cells_match(comparison)) {
        if (mismatch)
            describe_mismatch(comparison, mismatch);
        return false;
    }
    return !buffer->any_order || buffer->role == ROLE_INPUT ||
           multisets_match(comparison, mismatch);
}

// A copy of the buffer with a looser tolerance. Cancellation makes a small value's error as large
// as a large one's, so the allowance follows the largest.
static BufferSpec loosened(const BufferSpec *buffer, const void *wanted, bool integers_too)
{
    enum { FACTOR = 4 };
    static const double share = 1e-4;
    BufferSpec loose = *buffer;
    const Type type = buffer->shape.type;
    Tolerance *tolerance = &loose.tolerance;
    loose.overall.mean_abs *= FACTOR;
    loose.overall.mean_rel *= FACTOR;
    if (!type_has_floats(type)) {
        tolerance->abs += integers_too || buffer->shape.normalized;
        return loose;
    }
    double largest = 0;
    for (size_t cell = 0; cell < plan_buffer_cells(&buffer->shape); cell++) {
        const guint64 bits = cell_get(type, wanted, cell);
        const double size = cell_is_exact(type, cell) ? 0 : fabs(cell_number(type, wanted, cell));
        largest = isfinite(size) && bits != type_poison(cell_type(type, cell)) ? MAX(largest, size)
                                                                               : largest;
    }
    tolerance->abs = tolerance->abs * FACTOR + largest * share;
    tolerance->rel *= FACTOR;
    tolerance->ulp = (tolerance->ulp + 1) * FACTOR;
    return loose;
}

Comparison comparison_of(const Case *test, guint index, const GPtrArray *starts, const Run *run,
                         const Run *reference)
{
    const BufferSpec *buffer = case_buffer(test, index);
    Comparison comparison = {.test = test,
                             .starts = starts,
                             .buffer = buffer,
                             .cells = plan_buffer_cells(&buffer->shape),
                             .start = g_bytes_get_data(starts->pdata[buffer->storage], NULL),
                             .got = g_bytes_get_data(run->buffers->pdata[index], NULL),
                             .got_marks = data_at(run->marks, index),
                             .poisoned = case_buffer(test, buffer->storage)->shape.poisoned};
    if (buffer->role == ROLE_INPUT) {
        comparison.wanted = comparison.start;
    } else if (buffer->role == ROLE_EXPECT) {
        comparison.wanted = g_bytes_get_data(buffer->expect, NULL);
        comparison.wanted_marks = g_bytes_get_data(buffer->expect_marks, NULL);
    } else if (buffer->role == ROLE_OUTPUT && reference) {
        comparison.wanted = data_at(reference->buffers, index);
        comparison.wanted_marks = data_at(reference->marks, index);
    }
    return comparison;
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
        const Comparison comparison = comparison_of(test, i, starts, run, reference);
        if (comparison.wanted)
            match &= buffer_matches(&comparison, mismatch);
    }
    return match;
}

bool outputs_are_near(const Case *test, const GPtrArray *starts, const Run *run,
                      const Run *reference, bool integers_too)
{
    for (guint i = 0; i < test->buffers->len; i++) {
        Comparison comparison = comparison_of(test, i, starts, run, reference);
        if (!comparison.wanted)
            continue;
        const BufferSpec loose = loosened(comparison.buffer, comparison.wanted, integers_too);
        comparison.buffer = &loose;
        if (!buffer_matches(&comparison, NULL))
            return false;
    }
    return true;
}

bool buffers_agree(const BufferSpec *buffer, GBytes *a, GBytes *b, bool roughly)
{
    const Type type = buffer->shape.type;
    const void *x = g_bytes_get_data(a, NULL), *y = g_bytes_get_data(b, NULL);
    const Tolerance tolerance = roughly ? loosened(buffer, y, false).tolerance : buffer->tolerance;
    for (size_t cell = 0; cell < plan_buffer_cells(&buffer->shape); cell++)
        if (!cell_matches(cell_get(type, x, cell), cell_get(type, y, cell), type, cell, &tolerance))
            return false;
    return true;
}

bool exceeds_budget(const Case *test, const RunFacts *facts, CountKind kind)
{
    return test->budget[kind] != NO_BUDGET && facts->counts[kind] > (guint64)test->budget[kind];
}
