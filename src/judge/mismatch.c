// Explains a wrong buffer: how much of it, the first cells with their inputs, and the pattern.
#include "judge/compare.h"

#include <math.h>
#include <string.h>

enum {
    SHOWN_ELEMENTS = 4,
    SHOWN_INPUTS = 3,
    SMALL_INPUT = 8,
    LARGEST_MAP = 128,
    LONG_ENOUGH = 500
};

typedef struct {
    size_t elements, first, last; // that differ
    size_t in_state[CELL_DISTURBED + 1];
} Misses;

static CellState element_state(const Comparison *comparison, size_t element)
{
    const size_t lanes = comparison->buffer->shape.type.lanes;
    CellState state = CELL_RIGHT;
    for (size_t lane = 0; lane < lanes && state == CELL_RIGHT; lane++)
        state = comparison_cell(comparison, element * lanes + lane);
    return state;
}

static Misses count_differences(const Comparison *comparison)
{
    Misses misses = {0};
    for (size_t element = 0; element < comparison->buffer->shape.count; element++) {
        const CellState state = element_state(comparison, element);
        misses.in_state[state]++;
        if (state == CELL_RIGHT)
            continue;
        misses.first = misses.elements++ ? misses.first : element;
        misses.last = element;
    }
    return misses;
}

void append_element(GString *text, const void *data, const BufferSpec *buffer, size_t element)
{
    const Type type = buffer->shape.type;
    g_autoptr(GBytes) bytes =
        g_bytes_new_static((const char *)data + element * type_size(type), type_size(type));
    g_autofree char *values = values_format(bytes, type, buffer->show, type.lanes);
    g_string_append(text, values);
}

// The element at the same index of each input as long as this buffer, or a short input whole.
static void append_inputs(GString *text, const Comparison *comparison, size_t element, bool whole)
{
    guint shown = 0;
    for (guint i = 0; i < comparison->test->buffers->len && shown < SHOWN_INPUTS; i++) {
        const BufferSpec *input = case_buffer(comparison->test, i);
        GBytes *start = comparison->starts->pdata[i];
        const bool parallel = input->shape.count == comparison->buffer->shape.count;
        // After several launches, a buffer that is written says little about any one element.
        const bool direct = input->role == ROLE_INPUT || comparison->test->main->launches->len == 1;
        if (input->shape.poisoned || input->start == START_FILL || whole == (parallel && direct))
            continue;
        g_string_append_printf(text, "%s%s",
                               whole   ? "\n  input "
                               : shown ? ", "
                                       : "   for ",
                               input->shape.name);
        shown++;
        if (whole) {
            g_autofree char *values =
                values_format(start, input->shape.type, input->show, SMALL_INPUT);
            g_string_append_printf(text, " = %s", values);
        } else {
            g_string_append_printf(text, "[%zu] = ", element);
            append_element(text, g_bytes_get_data(start, NULL), input, element);
        }
    }
}

// Each field of a struct that differs, on a line of its own.
static void append_field_differences(GString *text, const Comparison *comparison, size_t element)
{
    const BufferSpec *buffer = comparison->buffer;
    const Type type = buffer->shape.type;
    const Field *told = NULL;
    for (size_t cell = element * type.lanes; cell < (element + 1) * type.lanes; cell++) {
        const CellState state = comparison_cell(comparison, cell);
        if (state == CELL_RIGHT || struct_field(type, cell) == told || text->len > LONG_ENOUGH)
            continue;
        told = struct_field(type, cell);
        g_string_append_printf(text, "\n  %s[%zu].%s %s", buffer->shape.name, element, told->name,
                               state == CELL_UNWRITTEN ? "was never written" : "is ");
        if (state != CELL_UNWRITTEN)
            field_append(text, comparison->got, type, buffer->show, cell);
        const bool is_disturbed = state == CELL_DISTURBED;
        g_string_append(text, is_disturbed ? ", and should stay " : ", and should be ");
        if (is_disturbed && comparison->poisoned)
            g_string_append(text, "unwritten");
        else
            field_append(text, is_disturbed ? comparison->start : comparison->wanted, type,
                         buffer->show, cell);
    }
}

static void append_difference(GString *text, const Comparison *comparison, size_t element,
                              CellState state)
{
    const BufferSpec *buffer = comparison->buffer;
    if (buffer->shape.type.layout && !buffer->any_order) {
        append_field_differences(text, comparison, element);
        return;
    }
    g_string_append_printf(text, "\n  %s[%zu]", buffer->shape.name, element);
    if (buffer->width)
        g_string_append_printf(text, " (row %zu, column %zu)", element / buffer->width,
                               element % buffer->width);
    g_string_append(text, state == CELL_UNWRITTEN ? " was never written" : " is ");
    if (state != CELL_UNWRITTEN)
        append_element(text, comparison->got, buffer, element);
    if (state == CELL_DISTURBED) {
        g_string_append(text, comparison->poisoned ? ", and should stay unwritten"
                                                   : ", and should stay ");
        if (!comparison->poisoned)
            append_element(text, comparison->start, buffer, element);
    } else if (!buffer->any_order) {
        g_string_append(text, ", and should be ");
        append_element(text, comparison->wanted, buffer, element);
        append_inputs(text, comparison, element, false);
    }
}

static double number_at(const Comparison *comparison, const void *data, size_t cell)
{
    return cell_number(comparison->buffer->shape.type, data, cell);
}

static bool is_negated(double got, double wanted)
{
    return got == -wanted;
}

static bool is_minus_one_for_one(double got, double wanted)
{
    return got == -1 && wanted == 1;
}

static bool is_zero(double got, double wanted G_GNUC_UNUSED)
{
    return got == 0;
}

static bool is_one_more(double got, double wanted)
{
    return got == wanted + 1;
}

static bool is_one_less(double got, double wanted)
{
    return got == wanted - 1;
}

static bool is_not_finite(double got, double wanted G_GNUC_UNUSED)
{
    return !isfinite(got);
}

static bool is_close(double got, double wanted)
{
    return got != trunc(got) && fabs(got - wanted) < 1e-3 * fabs(wanted);
}

static const char *value_pattern(const Comparison *comparison)
{
    static const struct {
        bool (*holds)(double got, double wanted);
        const char *text;
    } patterns[] = {
        {is_minus_one_for_one,
         "It has -1 where 1 is wanted. If vectors are compared: there, true is -1."},
        {is_negated, "Each wrong value has the wrong sign."},
        {is_zero, "Each wrong value is 0."},
        {is_one_more, "Each wrong value is 1 too large."},
        {is_one_less, "Each wrong value is 1 too small."},
        {is_not_finite, "Each wrong value is NaN or infinite: look for 0 / 0 or an overflow."},
        {is_close, "The values are close: precision is lost somewhere on the way."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        size_t cell = 0;
        while (cell < comparison->cells &&
               (comparison_cell(comparison, cell) == CELL_RIGHT ||
                patterns[i].holds(number_at(comparison, comparison->got, cell),
                                  number_at(comparison, comparison->wanted, cell))))
            cell++;
        if (cell == comparison->cells)
            return patterns[i].text;
    }
    return NULL;
}

// Each gives the element of the wanted output that stands at `element`, or the count for none.
static size_t from_earlier(const BufferSpec *buffer, size_t element)
{
    return element ? element - 1 : buffer->shape.count;
}

static size_t from_later(const BufferSpec *buffer G_GNUC_UNUSED, size_t element)
{
    return element + 1;
}

static size_t from_other_end(const BufferSpec *buffer, size_t element)
{
    return buffer->shape.count - 1 - element;
}

static size_t from_other_axis(const BufferSpec *buffer, size_t element)
{
    const size_t height = buffer->width ? MAX(buffer->shape.count / buffer->width, 1) : 1;
    return element % height * buffer->width + element / height;
}

static bool is_rearranged(const Comparison *comparison, size_t (*from)(const BufferSpec *, size_t))
{
    const BufferSpec *buffer = comparison->buffer;
    const Type type = buffer->shape.type;
    for (size_t cell = 0; cell < comparison->cells; cell++) {
        const size_t source = from(buffer, cell / type.lanes) * type.lanes + cell % type.lanes;
        if (source < comparison->cells && !cell_matches(cell_get(type, comparison->got, cell),
                                                        cell_get(type, comparison->wanted, source),
                                                        type, cell, &buffer->tolerance))
            return false;
    }
    return true;
}

static const char *order_pattern(const Comparison *comparison)
{
    static const struct {
        size_t (*from)(const BufferSpec *, size_t);
        const char *text;
    } patterns[] = {
        {from_earlier, "The values are right but shifted by one: each stands one place too late."},
        {from_later, "The values are right but shifted by one: each stands one place too early."},
        {from_other_end, "The values are right but in reverse order."},
        {from_other_axis, "The values are right, but rows and columns are swapped."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        if (is_rearranged(comparison, patterns[i].from))
            return patterns[i].text;
    return NULL;
}

static char *copy_pattern(const Comparison *comparison)
{
    const size_t size = plan_buffer_size(&comparison->buffer->shape);
    g_autoptr(GBytes) got = g_bytes_new_static(comparison->got, size);
    if (memcmp(comparison->got, comparison->start, size) == 0)
        return g_strdup("It ends as it started. Store the result in it.");
    for (guint i = 0; i < comparison->test->buffers->len; i++)
        if (g_bytes_equal(got, comparison->starts->pdata[i]))
            return g_strdup_printf("It is a plain copy of `%s`.",
                                   case_buffer(comparison->test, i)->shape.name);
    return NULL;
}

static char *lane_pattern(const Comparison *comparison)
{
    const Type type = comparison->buffer->shape.type;
    gulong wrong_lanes = 0;
    bool uniform = true;
    for (size_t cell = 0; cell < comparison->cells; cell++) {
        const size_t lane = cell % type.lanes;
        wrong_lanes |= (gulong)(comparison_cell(comparison, cell) != CELL_RIGHT) << lane;
        uniform &=
            cell_get(type, comparison->got, cell) == cell_get(type, comparison->got, cell - lane);
    }
    if (uniform)
        return g_strdup_printf("All the components of each vector are equal. Without its type, "
                               "(a, b) is just b: write (%s)(a, b, ...).",
                               type_name(type));
    const gint lane = g_bit_nth_lsf(wrong_lanes, -1);
    if (wrong_lanes != 1UL << lane)
        return NULL;
    return type.lanes <= 4 ? g_strdup_printf("Only the .%c component is wrong.", "xyzw"[lane])
                           : g_strdup_printf("Only the .s%x component is wrong.", lane);
}

static char *field_pattern(const Comparison *comparison)
{
    const Type type = comparison->buffer->shape.type;
    const Field *only = NULL;
    for (size_t cell = 0; cell < comparison->cells; cell++) {
        if (comparison_cell(comparison, cell) == CELL_RIGHT)
            continue;
        if (only && only != struct_field(type, cell))
            return NULL;
        only = struct_field(type, cell);
    }
    return only && type.layout->field_count > 1
               ? g_strdup_printf("Only the field `%s` is wrong.", only->name)
               : NULL;
}

static const PlanLaunch *last_launch(const Comparison *comparison)
{
    const GArray *launches = comparison->test->main->launches;
    return launches->len ? &g_array_index(launches, PlanLaunch, launches->len - 1) : NULL;
}

static const char *group_pattern(const Comparison *comparison, const Misses *misses)
{
    const PlanLaunch *launch = last_launch(comparison);
    if (!launch || launch->dimensions > 1 || !launch->local[0] ||
        launch->global[0] == launch->local[0])
        return NULL;
    const size_t count = comparison->buffer->shape.count,
                 groups = launch->global[0] / launch->local[0];
    const size_t share = count == groups ? 1 : launch->local[0];
    if ((count + share - 1) / share != groups)
        return NULL;
    if (misses->first / share == groups - 1)
        return "Only the last work-group's part is wrong. It may be partly filled: check the "
               "guard.";
    if (misses->first == share && misses->elements * 2 > count - share)
        return "Only the first work-group's part is right. Check local ids against global ones.";
    return NULL;
}

static const char *common_pattern(const Comparison *comparison, const Misses *misses)
{
    const size_t count = comparison->buffer->shape.count;
    if (comparison->buffer->role == ROLE_INPUT)
        return "It is an input, and must end as it started.";
    if (misses->in_state[CELL_UNWRITTEN] == count)
        return "It was never written. Assign the result to it.";
    if (misses->in_state[CELL_DISTURBED] == misses->elements)
        return "The kernel writes elements that it should leave alone.";
    const char *by_order = misses->elements > 2 ? order_pattern(comparison) : NULL;
    if (by_order)
        return by_order;
    const char *by_value =
        misses->in_state[CELL_WRONG] == misses->elements ? value_pattern(comparison) : NULL;
    const char *by_group = group_pattern(comparison, misses);
    if (by_value || by_group)
        return by_group ? by_group : by_value;
    if (misses->elements == 1 && count > 2 && (misses->first == 0 || misses->last == count - 1))
        return "Only the element at one end is wrong: check the boundary.";
    return misses->in_state[CELL_UNWRITTEN] == misses->elements
               ? "These were never written: check the index and its guard."
               : NULL;
}

static char *pattern(const Comparison *comparison, const Misses *misses)
{
    const bool all_written = misses->in_state[CELL_WRONG] == misses->elements;
    char *text = all_written && comparison->cells > 2 ? copy_pattern(comparison) : NULL;
    text = text ? text : g_strdup(common_pattern(comparison, misses));
    if (!text && comparison->buffer->shape.type.layout)
        return field_pattern(comparison);
    if (!text && all_written && comparison->buffer->shape.type.lanes > 1)
        return lane_pattern(comparison);
    return text;
}

static OutputMap *draw_map(const Comparison *comparison)
{
    const BufferSpec *buffer = comparison->buffer;
    const size_t height = buffer->width ? buffer->shape.count / buffer->width : 0;
    if (height == 0 || height > LARGEST_MAP || buffer->width > LARGEST_MAP)
        return NULL;
    OutputMap *map = g_new(OutputMap, 1);
    *map = (OutputMap){.buffer = g_strdup(buffer->shape.name),
                       .width = (guint)buffer->width,
                       .height = (guint)height,
                       .cells = g_malloc0(buffer->width * height + 1)};
    const PlanLaunch *launch = last_launch(comparison);
    if (launch && launch->dimensions == 2) {
        map->group_width = (guint)launch->local[0];
        map->group_height = (guint)launch->local[1];
    }
    for (size_t element = 0; element < buffer->width * height; element++) {
        const CellState state = element_state(comparison, element);
        map->cells[element] = (char)(state == CELL_RIGHT       ? MAP_RIGHT
                                     : state == CELL_UNWRITTEN ? MAP_UNWRITTEN
                                                               : MAP_WRONG);
    }
    return map;
}

static void append_mean(GString *text, const char *name, double error, double bound)
{
    if (exceeds_bound(error, bound))
        g_string_append_printf(text, "The mean %s is %.4g, and at most %g is allowed. ", name,
                               error, bound);
}

// The bounds on the whole buffer that it breaks.
static void append_overall(GString *text, const Comparison *comparison)
{
    const OverallTolerance *overall = &comparison->buffer->overall;
    const Errors errors = comparison_errors(comparison);
    if (errors.has_inexcusable)
        return;
    if (overall->outliers > 0 && errors.outliers > allowed_outliers(overall, &errors))
        g_string_append_printf(text, "%zu of %zu values are off, and at most %zu may be. ",
                               errors.outliers, errors.cells, allowed_outliers(overall, &errors));
    append_mean(text, "error", errors.mean_abs, overall->mean_abs);
    append_mean(text, "relative error", errors.mean_rel, overall->mean_rel);
}

void describe_mismatch(const Comparison *comparison, Mismatch *mismatch)
{
    const Misses misses = count_differences(comparison);
    const PlanBuffer *shape = &comparison->buffer->shape;
    g_autoptr(GString) text = g_string_new(NULL);
    if (comparison->buffer->has_overall && comparison->buffer->role != ROLE_INPUT)
        append_overall(text, comparison);
    g_string_append_printf(text, "`%s` %s in %zu of %lu elements (%.3g%%):", shape->name,
                           comparison->buffer->role == ROLE_INPUT ? "was changed" : "is wrong",
                           misses.elements, shape->count,
                           100.0 * (double)misses.elements / (double)shape->count);
    size_t shown = 0;
    for (size_t element = misses.first;
         element <= misses.last && shown < SHOWN_ELEMENTS && text->len < LONG_ENOUGH; element++) {
        const CellState state = element_state(comparison, element);
        if (state != CELL_RIGHT) {
            append_difference(text, comparison, element, state);
            shown++;
        }
    }
    if (comparison->buffer->role != ROLE_INPUT)
        append_inputs(text, comparison, 0, true);
    g_autofree char *advice = pattern(comparison, &misses);
    finding_advise(findings_add(mismatch->findings, VERDICT_WRONG_OUTPUT, 0, "%s", text->str),
                   advice);
    if (!mismatch->buffer) {
        mismatch->buffer = comparison->buffer;
        mismatch->element = misses.first;
    }
    if (!mismatch->map)
        mismatch->map = draw_map(comparison);
}
