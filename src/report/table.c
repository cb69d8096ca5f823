#include "report/table.h"

#include <string.h>

enum { GAP = 2, NARROWEST_COLUMN = 4 };

Table table_of(guint columns, Alignment alignment)
{
    return (Table){columns, alignment, lines_new()};
}

void table_clear(Table *table)
{
    g_ptr_array_unref(table->cells);
}

void table_add(Table *table, Style style, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_ptr_array_add(table->cells, styled_new(style, text));
}

// The widest column gives way until they all fit.
static guint *column_widths(const Table *table, guint room)
{
    guint *widths = g_new0(guint, table->columns);
    for (guint i = 0; i < table->cells->len; i++) {
        const guint width = styled_width(table->cells->pdata[i]);
        widths[i % table->columns] = MAX(widths[i % table->columns], MIN(width, room));
    }
    while (true) {
        guint total = GAP * (table->columns - 1), widest = 0;
        for (guint i = 0; i < table->columns; i++) {
            total += widths[i];
            widest = widths[i] > widths[widest] ? i : widest;
        }
        if (total <= room || widths[widest] <= NARROWEST_COLUMN)
            return widths;
        widths[widest]--;
    }
}

static void add_row(GPtrArray *lines, const Table *table, const guint *widths, guint first_cell)
{
    const guint top = lines->len;
    guint left = 0;
    for (guint i = 0; i < table->columns && first_cell + i < table->cells->len; i++) {
        g_autoptr(GPtrArray) parts =
            styled_wrap(table->cells->pdata[first_cell + i], widths[i], CUT_WORDS);
        while (lines->len < top + MAX(parts->len, 1))
            g_ptr_array_add(lines, styled_new(STYLE_PLAIN, NULL));
        for (guint part = 0; part < parts->len; part++) {
            const guint slack = widths[i] - MIN(widths[i], styled_width(parts->pdata[part]));
            styled_pad(lines->pdata[top + part],
                       left + (i > 0 && table->alignment == ALIGN_RIGHT ? slack : 0));
            styled_append(lines->pdata[top + part], parts->pdata[part]);
        }
        left += widths[i] + GAP;
    }
}

GPtrArray *table_lines(const Table *table, guint room)
{
    g_autofree guint *widths = column_widths(table, room);
    GPtrArray *lines = lines_new();
    for (guint cell = 0; cell < table->cells->len; cell += table->columns)
        add_row(lines, table, widths, cell);
    return lines;
}

void page_add_table(Page *page, const char *prefix, const Table *table)
{
    g_autoptr(GPtrArray) lines =
        table_lines(table, room_within(page->columns, (guint)strlen(prefix)));
    page_add_block(page, prefix, lines);
}
