#include "grade/csv_file.h"

#include "base/files.h"
#include "base/text.h"

#include <csv.h>
#include <string.h>

#define UTF8_MARK "\xEF\xBB\xBF"

static int is_never_space(unsigned char character G_GNUC_UNUSED)
{
    return 0;
}

static void start_parser(struct csv_parser *parser, char separator)
{
    csv_init(parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(parser, (unsigned char)separator);
    csv_set_space_func(parser, is_never_space);
}

typedef struct {
    GPtrArray *rows, *row;
} Parsed;

static void keep_cell(void *text, size_t size, void *data)
{
    Parsed *parsed = data;
    if (!parsed->row)
        parsed->row = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) cell = g_string_new_len(size ? text : "", (gssize)size);
    g_string_replace(cell, "\xC2\xA0", " ", 0); // a no-break space
    g_ptr_array_add(parsed->row, g_strdup(g_strstrip(cell->str)));
}

static void keep_row(int end G_GNUC_UNUSED, void *data)
{
    Parsed *parsed = data;
    if (parsed->row)
        g_ptr_array_add(parsed->rows, g_steal_pointer(&parsed->row));
}

// NULL when its quotes are not those of CSV with this separator.
static GPtrArray *parse(const char *text, char separator)
{
    struct csv_parser parser;
    start_parser(&parser, separator);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    Parsed parsed = {rows};
    const bool whole =
        csv_parse(&parser, text, strlen(text), keep_cell, keep_row, &parsed) == strlen(text) &&
        csv_fini(&parser, keep_cell, keep_row, &parsed) == 0;
    keep_row(0, &parsed);
    csv_free(&parser);
    return whole ? g_steal_pointer(&rows) : NULL;
}

// The right separator splits the most rows, and of two such the one that gives more cells.
static guint64 fit_of(const GPtrArray *rows)
{
    guint64 split = 0, cells = 0;
    for (guint i = 0; i < rows->len; i++) {
        const guint width = ((const GPtrArray *)rows->pdata[i])->len;
        split += width > 1;
        cells += width > 1 ? width : 0;
    }
    return split << 32 | cells;
}

CsvFile *csv_file_read(GBytes *bytes, const char *name, GError **error)
{
    // .xlsx, .ods and .numbers are zip files, and .xls is an OLE file.
    if (bytes_start_with(bytes, "PK\3\4") || bytes_start_with(bytes, "\xD0\xCF\x11\xE0")) {
        fail(error, FAILURE_USAGE, "%s is a spreadsheet's own file; open it, and save it as CSV",
             name);
        return NULL;
    }
    g_autofree char *text = text_decode(bytes, name, false, error);
    if (!text)
        return NULL;
    g_autoptr(CsvFile) file = g_new0(CsvFile, 1);
    file->bytes = g_bytes_ref(bytes);
    guint64 best = 0;
    for (const char *separator = "\t;,"; *separator; separator++) {
        g_autoptr(GPtrArray) rows = parse(text, *separator);
        if (!rows || fit_of(rows) <= best)
            continue;
        best = fit_of(rows);
        g_clear_pointer(&file->rows, g_ptr_array_unref);
        file->rows = g_steal_pointer(&rows);
        file->separator = *separator;
    }
    if (!file->rows)
        fail(error, FAILURE_USAGE,
             "%s: not CSV with a row of headings, or a quote in it is out of place", name);
    return file->rows ? g_steal_pointer(&file) : NULL;
}

void csv_file_free(CsvFile *file)
{
    if (!file)
        return;
    g_bytes_unref(file->bytes);
    g_clear_pointer(&file->rows, g_ptr_array_unref);
    g_free(file);
}

guint csv_file_width(const CsvFile *file, guint row)
{
    return row < file->rows->len ? ((const GPtrArray *)file->rows->pdata[row])->len : 0;
}

const char *csv_file_cell(const CsvFile *file, guint row, guint column)
{
    return column < csv_file_width(file, row)
               ? ((const GPtrArray *)file->rows->pdata[row])->pdata[column]
               : "";
}

// Writing parses the original bytes again, one code unit at a time, to learn where each cell lies.
// In every encoding a separator, a quote or a line end is one unit with its ASCII value.
typedef struct {
    const CsvFile *file;
    const GPtrArray *numbers;
    guint target; // the column
    FILE *stream;
    const char *data;
    gsize unit, low_byte;    // a code unit's size, and where its ASCII value is
    gsize at, start, copied; // offsets: of the parser, of its cell, and of what is not yet written
    guint row, column;
} Splicer;

static char ascii_at(const Splicer *splicer, gsize offset)
{
    for (gsize i = 0; i < splicer->unit; i++)
        if (i != splicer->low_byte && splicer->data[offset + i])
            return '?';
    return splicer->data[offset + splicer->low_byte];
}

static void put_ascii(const Splicer *splicer, const char *text)
{
    for (; *text; text++)
        for (gsize i = 0; i < splicer->unit; i++)
            fputc(i == splicer->low_byte ? *text : '\0', splicer->stream);
}

// Puts the row's number in place of the bytes from `start` to the parser, after `gap` separators.
static void splice(Splicer *splicer, gsize start, guint gap)
{
    const char *number =
        splicer->row < splicer->numbers->len ? splicer->numbers->pdata[splicer->row] : NULL;
    if (!number)
        return;
    const bool is_quoted = strchr(number, splicer->file->separator) ||
                           (start < splicer->at && ascii_at(splicer, start) == '"');
    g_autofree char *separators = g_strnfill(gap, splicer->file->separator);
    g_autofree char *text = g_strdup_printf(is_quoted ? "%s\"%s\"" : "%s%s", separators, number);
    fwrite(splicer->data + splicer->copied, 1, start - splicer->copied, splicer->stream);
    put_ascii(splicer, text);
    splicer->copied = splicer->at;
}

static void pass_cell(void *text G_GNUC_UNUSED, size_t size G_GNUC_UNUSED, void *data)
{
    Splicer *splicer = data;
    while (splicer->start < splicer->at && strchr("\r\n", ascii_at(splicer, splicer->start)))
        splicer->start += splicer->unit;
    if (splicer->column++ == splicer->target)
        splice(splicer, splicer->start, 0);
    splicer->start = splicer->at + splicer->unit;
}

static void pass_row(int end G_GNUC_UNUSED, void *data)
{
    Splicer *splicer = data;
    if (splicer->column <= splicer->target)
        splice(splicer, splicer->at, splicer->target + 1 - splicer->column);
    splicer->row++;
    splicer->column = 0;
}

void csv_file_write(const CsvFile *file, guint column, const GPtrArray *numbers, FILE *stream)
{
    gsize size = 0;
    Splicer splicer = {file, numbers, column, stream, g_bytes_get_data(file->bytes, &size)};
    const char *encoding = text_encoding(file->bytes);
    splicer.unit = g_str_has_prefix(encoding, "UTF-32")   ? 4
                   : g_str_has_prefix(encoding, "UTF-16") ? 2
                                                          : 1;
    const bool is_big_endian = splicer.data[0] == '\0' || splicer.data[0] == '\xFE';
    splicer.low_byte = is_big_endian ? splicer.unit - 1 : 0;
    if (bytes_start_with(file->bytes, UTF8_MARK))
        splicer.at = strlen(UTF8_MARK);
    else if (splicer.unit > 1 && splicer.data[splicer.low_byte] == '\xFF')
        splicer.at = splicer.unit;
    struct csv_parser parser;
    start_parser(&parser, file->separator);
    for (splicer.start = splicer.at; splicer.at + splicer.unit <= size; splicer.at += splicer.unit)
        csv_parse(&parser, &(char){ascii_at(&splicer, splicer.at)}, 1, pass_cell, pass_row,
                  &splicer);
    csv_fini(&parser, pass_cell, pass_row, &splicer);
    csv_free(&parser);
    fwrite(splicer.data + splicer.copied, 1, size - splicer.copied, stream);
}
