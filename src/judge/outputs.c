#include "judge/outputs.h"

#include <string.h>

enum { SHOWN_CELLS = 4096, CHECKED_CELLS = 12, CHECKED_TEXT = 640 };

static size_t shown_elements(const BufferSpec *buffer)
{
    return MIN(buffer->shape.count, MAX(SHOWN_CELLS / (size_t)buffer->shape.type.lanes, 1));
}

static GStrv element_texts(const BufferSpec *buffer, const void *data, const guint8 *marks)
{
    const Type type = buffer->shape.type;
    GStrv texts = g_new0(char *, shown_elements(buffer) + 1);
    for (size_t i = 0; i < shown_elements(buffer); i++) {
        g_autoptr(GBytes) element =
            g_bytes_new_static((const char *)data + i * type_size(type), type_size(type));
        texts[i] = values_format_written(element, marks ? marks + i * type.lanes : NULL, type,
                                         buffer->show, type.lanes);
    }
    return texts;
}

static void keep_expected(const Comparison *comparison, NamedValues *kept)
{
    const BufferSpec *buffer = comparison->buffer;
    const size_t lanes = buffer->shape.type.lanes;
    kept->expected = element_texts(buffer, comparison->wanted, NULL);
    kept->is_wrong = g_new0(bool, shown_elements(buffer));
    for (size_t i = 0; i < shown_elements(buffer); i++) {
        for (size_t cell = i * lanes; cell < (i + 1) * lanes; cell++)
            kept->is_wrong[i] |= comparison_cell(comparison, cell) != CELL_RIGHT;
        if (comparison->wanted_marks && !memchr(comparison->wanted_marks + i * lanes, 1, lanes)) {
            g_free(kept->expected[i]);
            kept->expected[i] = g_strdup(kept->before ? kept->before[i] : "unwritten");
        }
    }
}

// NULL unless the buffer can have cells that were never written.
static const guint8 *gaps_of(const Case *test, const Run *run, guint index)
{
    return run->marks->len && case_buffer(test, case_buffer(test, index)->storage)->shape.poisoned
               ? g_bytes_get_data(run->marks->pdata[index], NULL)
               : NULL;
}

static NamedValues *keep_buffer(const BufferSpec *buffer, GBytes *contents, const guint8 *marks,
                                bool is_input, CaseResult *result)
{
    g_autofree char *values =
        values_format_written(contents, marks, buffer->shape.type, buffer->show, SHOWN_CELLS);
    NamedValues *kept = case_result_add_values(result, buffer->shape.name, values, is_input);
    kept->count = buffer->shape.count;
    kept->width = buffer->width;
    kept->elements = element_texts(buffer, g_bytes_get_data(contents, NULL), marks);
    return kept;
}

void keep_outputs(const Case *test, const GPtrArray *starts, const Run *run, const Run *reference,
                  bool whole, CaseResult *result)
{
    for (guint i = 0; i < test->buffers->len; i++) {
        const BufferSpec *buffer = case_buffer(test, i);
        const bool is_input = buffer->role == ROLE_INPUT;
        if (run->buffers->len == 0 && whole && !buffer->shape.poisoned)
            keep_buffer(buffer, starts->pdata[i], NULL, true, result);
        if (run->buffers->len == 0 || (buffer->role == ROLE_SCRATCH && !whole))
            continue;
        NamedValues *kept =
            keep_buffer(buffer, run->buffers->pdata[i], gaps_of(test, run, i), is_input, result);
        if (!whole || (is_input && g_bytes_equal(run->buffers->pdata[i], starts->pdata[i])))
            continue;
        if (!is_input && !buffer->shape.poisoned)
            kept->before = element_texts(buffer, g_bytes_get_data(starts->pdata[i], NULL), NULL);
        const Comparison comparison = comparison_of(test, i, starts, run, reference);
        if (comparison.wanted)
            keep_expected(&comparison, kept);
    }
}

static void append_role(GString *text, const Case *test, const Run *run, bool inputs)
{
    for (guint i = 0; i < test->buffers->len && text->len < CHECKED_TEXT; i++) {
        const BufferSpec *buffer = case_buffer(test, i);
        if (buffer->role == ROLE_SCRATCH || (buffer->role == ROLE_INPUT) != inputs)
            continue;
        g_autofree char *values =
            values_format_written(run->buffers->pdata[i], gaps_of(test, run, i), buffer->shape.type,
                                  buffer->show, CHECKED_CELLS);
        g_string_append_printf(text, "\n  %s %s = %s", inputs ? "input" : "your",
                               buffer->shape.name, values);
    }
}

void append_checked_values(GString *text, const Case *test, const Run *run)
{
    append_role(text, test, run, false);
    append_role(text, test, run, true);
}
