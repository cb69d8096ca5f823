// Fills a case's buffers, and joins them to its launches as a plan.
#include "bank/case.h"

#include <stdlib.h>
#include <string.h>

static guint64 random_bits(GRand *random, bool wide)
{
    const guint64 low = g_rand_int(random);
    return wide ? (guint64)g_rand_int(random) << 32 | low : low;
}

static void fill_random(const BufferSpec *buffer, void *data, GRand *random)
{
    const Type type = buffer->shape.type;
    const double from = value_to_double(buffer->low, type),
                 to = value_to_double(buffer->high, type);
    const guint64 low = value_extend(buffer->low, type);
    const guint64 span = value_extend(buffer->high, type) - low + 1; // 0 for all 64-bit values
    const size_t cells = plan_buffer_cells(&buffer->shape);
    for (size_t cell = 0; cell < cells; cell++) {
        if (type.kind == NUMBER_FLOAT) {
            const double share = g_rand_double(random);
            // Apart, so that no compiler fuses them and draws other values on another processor.
            const volatile double first = from * (1 - share), second = to * share;
            cell_set(type, data, cell, value_from_double(CLAMP(first + second, from, to), type));
        } else {
            const guint64 bits = random_bits(random, span == 0 || span > 1 << 20);
            cell_set(type, data, cell, low + (span ? bits % span : bits));
        }
    }
}

typedef struct {
    guint64 rank, bits;
} Ranked;

static int compare_ranks(const void *a, const void *b)
{
    const Ranked *first = a, *second = b;
    return (first->rank > second->rank) - (first->rank < second->rank);
}

static void sort_runs(const BufferSpec *buffer, void *data)
{
    const Type type = buffer->shape.type;
    const size_t count = buffer->shape.count;
    g_autofree Ranked *cells = g_new(Ranked, count);
    for (size_t i = 0; i < count; i++)
        cells[i] = (Ranked){value_rank(cell_get(type, data, i), type), cell_get(type, data, i)};
    for (size_t start = 0; start < count; start += buffer->sorted_run)
        qsort(cells + start, MIN(buffer->sorted_run, count - start), sizeof *cells, compare_ranks);
    for (size_t i = 0; i < count; i++)
        cell_set(type, data, i, cells[i].bits);
}

// Where a start's random values come from: the case's seed, the buffer and the field.
typedef struct {
    guint32 words[4];
    guint length;
} Stream;

static GBytes *buffer_start(const BufferSpec *buffer, Stream stream);

static void fill_fields(const BufferSpec *buffer, void *data, Stream stream)
{
    const Type type = buffer->shape.type;
    stream.length = G_N_ELEMENTS(stream.words);
    for (guint i = 0; i < buffer->fields->len; i++) {
        const BufferSpec *part = &g_array_index(buffer->fields, BufferSpec, i);
        const Field *field = &type.layout->fields[i];
        stream.words[3] = i;
        g_autoptr(GBytes) start = buffer_start(part, stream);
        const void *cells = g_bytes_get_data(start, NULL);
        for (size_t element = 0, cell = 0; element < buffer->shape.count; element++)
            for (size_t lane = 0; lane < field->cells; lane++)
                cell_set(type, data, element * type.lanes + field->first + lane,
                         cell_get(part->shape.type, cells, cell++));
    }
}

static GBytes *buffer_start(const BufferSpec *buffer, Stream stream)
{
    if (buffer->start == START_VALUES && !buffer->sorted_run)
        return g_bytes_ref(buffer->values);
    const size_t size = plan_buffer_size(&buffer->shape), cells = plan_buffer_cells(&buffer->shape);
    const Type type = buffer->shape.type;
    void *data = g_malloc0(size);
    if (buffer->start == START_VALUES) {
        memcpy(data, g_bytes_get_data(buffer->values, NULL), size);
    } else if (buffer->start == START_RANDOM) {
        g_autoptr(GRand) random = g_rand_new_with_seed_array(stream.words, stream.length);
        fill_random(buffer, data, random);
    } else if (buffer->start == START_FIELDS) {
        fill_fields(buffer, data, stream);
    } else if (type.layout) {
        for (size_t cell = 0; cell < cells; cell++)
            cell_set(type, data, cell, type_poison(cell_type(type, cell)));
    } else {
        const guint64 bits = buffer->start == START_FILL ? buffer->low : type_poison(type);
        for (size_t cell = 0; cell < cells; cell++)
            cell_set(type, data, cell, bits);
    }
    if (buffer->sorted_run)
        sort_runs(buffer, data);
    return g_bytes_new_take(data, size);
}

static Stream stream_of(const Case *test, guint32 index)
{
    return (Stream){{(guint32)test->seed, (guint32)(test->seed >> 32), index}, 3};
}

// The buffers that describe one matrix come from one drawing of it.
static void fill_sparse(const Case *test, guint index, GPtrArray *starts)
{
    const Stream stream = stream_of(test, G_MAXUINT32 - index);
    g_autoptr(GRand) random = g_rand_new_with_seed_array(stream.words, stream.length);
    g_autoptr(SparseMatrix) matrix =
        sparse_draw(&g_array_index(test->matrices, SparseShape, index), random);
    for (guint i = 0; i < test->buffers->len; i++) {
        const BufferSpec *buffer = case_buffer(test, i);
        if (buffer->start != START_SPARSE || buffer->matrix != index)
            continue;
        void *data = g_malloc(plan_buffer_size(&buffer->shape));
        for (size_t cell = 0; cell < buffer->shape.count; cell++)
            cell_set(buffer->shape.type, data, cell, matrix->parts[buffer->part][cell]);
        starts->pdata[i] = g_bytes_new_take(data, plan_buffer_size(&buffer->shape));
    }
}

GPtrArray *case_starts(const Case *test)
{
    GPtrArray *starts = bytes_list_new();
    for (guint i = 0; i < test->buffers->len; i++) {
        const BufferSpec *buffer = case_buffer(test, i);
        g_ptr_array_add(starts, buffer->start == START_SPARSE
                                    ? NULL
                                    : buffer_start(buffer, stream_of(test, i)));
    }
    for (guint i = 0; i < test->matrices->len; i++)
        fill_sparse(test, i, starts);
    return starts;
}

static PlanBuffer *shape_in(const Plan *plan, guint index)
{
    return &g_array_index(plan->buffers, PlanBuffer, index);
}

Plan *case_plan(const Case *test, const Plan *stage, const GPtrArray *starts)
{
    Plan *plan = plan_new();
    g_array_append_vals(plan->launches, stage->launches->data, stage->launches->len);
    g_array_append_vals(plan->args, stage->args->data, stage->args->len);
    for (guint i = 0; i < test->buffers->len; i++) {
        g_array_append_vals(plan->buffers, &case_buffer(test, i)->shape, 1);
        g_ptr_array_add(plan->starts, g_bytes_ref(starts->pdata[i]));
    }
    for (guint i = test->buffers->len; stage == test->main && case_plan_buffer(test, i); i++) {
        g_array_append_vals(plan->buffers, &case_plan_buffer(test, i)->shape, 1);
        g_ptr_array_add(plan->starts, buffer_start(case_plan_buffer(test, i), (Stream){0}));
    }
    for (guint i = 0; stage == test->main && i < plan->buffers->len; i++)
        shape_in(plan, i)->scratch = true;
    for (guint i = 0; i < test->buffers->len; i++) {
        const BufferSpec *buffer = case_buffer(test, i);
        if (stage == test->main)
            shape_in(plan, case_end(test, i))->scratch = buffer->role == ROLE_SCRATCH;
        else if (stage == test->setup)
            shape_in(plan, i)->poisoned |= buffer->start == START_SETUP;
        else
            shape_in(plan, i)->poisoned = false;
    }
    if (stage == test->checker) {
        static const PlanBuffer objection = {CHECKER_BUFFER, {NUMBER_SIGNED, 4, 1}, .count = 1};
        g_array_append_vals(plan->buffers, &objection, 1);
        g_ptr_array_add(plan->starts, g_bytes_new(&(gint32){0}, sizeof(gint32)));
        for (guint i = 0; i < test->references->len; i++) {
            const PlanBuffer shape = *shape_in(plan, g_array_index(test->references, guint, i));
            g_array_append_val(plan->buffers, shape);
            g_ptr_array_add(plan->starts, g_bytes_ref(starts->pdata[test->buffers->len + i]));
        }
    }
    return plan;
}
