#include "report/class/sheet.h"

#include "base/text.h"

#include <csv.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
    GPtrArray *rows, *row;
} Table;

static void end_cell(void *text, size_t size, void *data)
{
    Table *table = data;
    if (!table->row)
        table->row = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(table->row, g_strndup(size ? text : "", size));
}

static void end_row(int end G_GNUC_UNUSED, void *data)
{
    Table *table = data;
    if (table->row)
        g_ptr_array_add(table->rows, g_steal_pointer(&table->row));
}

static int is_never_space(unsigned char character G_GNUC_UNUSED)
{
    return 0;
}

// NULL when its quotes are not those of CSV with this separator.
static GPtrArray *parse(const char *text, char separator)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_never_space);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    Table table = {rows};
    const bool whole =
        csv_parse(&parser, text, strlen(text), end_cell, end_row, &table) == strlen(text) &&
        csv_fini(&parser, end_cell, end_row, &table) == 0;
    end_row(0, &table);
    csv_free(&parser);
    return whole ? g_steal_pointer(&rows) : NULL;
}

static guint width_of(const GPtrArray *rows, guint row)
{
    return row < rows->len ? ((const GPtrArray *)rows->pdata[row])->len : 0;
}

const char *sheet_cell(const Sheet *sheet, guint row, guint column)
{
    return column < width_of(sheet->rows, row)
               ? ((const GPtrArray *)sheet->rows->pdata[row])->pdata[column]
               : "";
}

static char *trimmed_cell(const Sheet *sheet, guint row, guint column)
{
    return g_strstrip(g_strdup(sheet_cell(sheet, row, column)));
}

// The first row with two cells of text: a title may stand above it.
static guint find_header(const Sheet *sheet)
{
    for (guint row = 0; row < sheet->rows->len; row++) {
        guint filled = 0;
        for (guint column = 0; column < width_of(sheet->rows, row); column++)
            filled += *sheet_cell(sheet, row, column) != '\0';
        if (filled > 1)
            return row;
    }
    return sheet->rows->len;
}

// The separator is the one that gives the most headings.
static bool split(Sheet *sheet, const char *text)
{
    guint widest = 1;
    for (const char *separator = ",;\t"; *separator; separator++) {
        g_autoptr(GPtrArray) rows = parse(text, *separator);
        const guint header = rows ? find_header(&(Sheet){.rows = rows}) : 0;
        if (!rows || width_of(rows, header) <= widest)
            continue;
        widest = width_of(rows, header);
        g_clear_pointer(&sheet->rows, g_ptr_array_unref);
        sheet->rows = g_steal_pointer(&rows);
        sheet->header = header;
        sheet->separator = *separator;
    }
    return sheet->rows != NULL;
}

static bool matches(const Sheet *sheet, guint row, guint column, const char *pattern)
{
    g_autofree char *cell = trimmed_cell(sheet, row, column);
    return g_regex_match_simple(pattern, cell, G_REGEX_CASELESS, 0);
}

// Moodle's words depend on the language. Its first cell is like "Participant 17".
static bool has_participant(const Sheet *sheet, guint row)
{
    return matches(sheet, row, 0, "^\\D+\\d+$");
}

static guint first_body_row(const Sheet *sheet)
{
    guint row = sheet->header + 1;
    while (row < sheet->rows->len && !has_participant(sheet, row))
        row++;
    return row;
}

static void recognise(Sheet *sheet)
{
    const guint header = sheet->header;
    sheet->id_column = matches(sheet, header, 0, "^LastName$") ? 2 : 1;
    if (matches(sheet, header, 0, "^(Student|LastName)$") &&
        matches(sheet, header, sheet->id_column, "^ID$")) {
        sheet->kind = SHEET_CANVAS;
        return;
    }
    const bool is_moodle =
        width_of(sheet->rows, header) >= 5 && first_body_row(sheet) < sheet->rows->len;
    sheet->id_column = 0;
    sheet->kind = is_moodle ? SHEET_MOODLE : SHEET_OTHER;
}

char *sheet_id(const Sheet *sheet, guint row)
{
    g_autofree char *cell = trimmed_cell(sheet, row, sheet->id_column);
    const char *digits = cell + strcspn(cell, "0123456789");
    return sheet->kind != SHEET_OTHER && *digits ? g_strdup(digits) : NULL;
}

// Moodle's maximum is the same number in every row, and follows the grade, which may be so too.
static bool is_moodle_grade(const Sheet *sheet, guint column)
{
    static const char *const amount = "^\\d+([.,]\\d+)?$";
    const guint first = first_body_row(sheet);
    if (matches(sheet, sheet->header, column + 1, "^Maximum grade$"))
        return matches(sheet, first, column + 1, amount);
    bool fits = column >= 2 && matches(sheet, first, column + 1, amount) &&
                !matches(sheet, first, column + 2, amount) &&
                matches(sheet, first, column, "^[\\d.,]*$");
    for (guint row = first; fits && row < sheet->rows->len; row++)
        fits = !has_participant(sheet, row) || g_str_equal(sheet_cell(sheet, row, column + 1),
                                                           sheet_cell(sheet, first, column + 1));
    return fits;
}

static guint points_row(const Sheet *sheet)
{
    guint row = sheet->header + 1;
    while (row < sheet->rows->len && !strcasestr(sheet_cell(sheet, row, 0), "Points Possible"))
        row++;
    return row;
}

static bool is_candidate(const Sheet *sheet, guint column)
{
    if (sheet->kind == SHEET_MOODLE)
        return is_moodle_grade(sheet, column);
    return sheet->kind == SHEET_CANVAS && matches(sheet, sheet->header, column, "\\(\\d+\\)$") &&
           !matches(sheet, points_row(sheet), column, "[a-z]"); // "(read only)"
}

// Canvas's headings end in a number that need not be typed.
static bool is_named(const Sheet *sheet, guint column, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *escaped = g_regex_escape_string(valid, -1);
    g_autofree char *pattern = g_strdup_printf("^%s( \\(\\d+\\))?$|\\(%s\\)$", escaped, escaped);
    return matches(sheet, sheet->header, column, pattern);
}

static bool choose_column(Sheet *sheet, const char *path, const char *name, GError **error)
{
    g_autoptr(GString) choices = g_string_new(NULL);
    guint found = 0;
    for (guint column = 0; column < width_of(sheet->rows, sheet->header); column++) {
        if (sheet->kind != SHEET_CANVAS || is_candidate(sheet, column))
            g_string_append_printf(choices, "\n  %s", sheet_cell(sheet, sheet->header, column));
        if (name ? is_named(sheet, column, name) : is_candidate(sheet, column)) {
            sheet->grade_column = column;
            found++;
        }
    }
    if (found == 1)
        return true;
    if (name)
        return fail(error, FAILURE_USAGE, "%s: %s column is named \"%s\". It has:%s", path,
                    found ? "more than one" : "no", name, choices->str);
    return fail(error, FAILURE_USAGE, "%s: say with --column which to fill in:%s", path,
                choices->str);
}

static void find_maximum(Sheet *sheet)
{
    if (sheet->kind == SHEET_MOODLE && is_moodle_grade(sheet, sheet->grade_column))
        sheet->maximum = sheet_cell(sheet, first_body_row(sheet), sheet->grade_column + 1);
    else if (sheet->kind == SHEET_CANVAS)
        sheet->maximum = sheet_cell(sheet, points_row(sheet), sheet->grade_column);
    else if (sheet->kind == SHEET_MOODLE) // only its first column was like Moodle's
        sheet->kind = SHEET_OTHER;
}

Sheet *sheet_read(GBytes *bytes, const char *path, const char *column, GError **error)
{
    g_autofree char *text = text_decode(bytes, path, false, error);
    if (!text)
        return NULL;
    g_autoptr(Sheet) sheet = g_new0(Sheet, 1);
    sheet->has_mark = g_bytes_get_size(bytes) >= strlen(BYTE_ORDER_MARK) &&
                      memcmp(g_bytes_get_data(bytes, NULL), BYTE_ORDER_MARK, 3) == 0;
    if (!split(sheet, text)) {
        fail(error, FAILURE_USAGE,
             "%s: not CSV with a row of headings, or a quote in it is out of place", path);
        return NULL;
    }
    recognise(sheet);
    if (!choose_column(sheet, path, column, error))
        return NULL;
    find_maximum(sheet);
    return g_steal_pointer(&sheet);
}

void sheet_free(Sheet *sheet)
{
    if (!sheet)
        return;
    g_clear_pointer(&sheet->rows, g_ptr_array_unref);
    g_free(sheet);
}

void sheet_write(const Sheet *sheet, FILE *stream)
{
    fputs(sheet->has_mark ? BYTE_ORDER_MARK : "", stream);
    for (guint row = 0; row < sheet->rows->len; row++) {
        for (guint column = 0; column < width_of(sheet->rows, row); column++) {
            if (column > 0)
                fputc(sheet->separator, stream);
            csv_put_cell(stream, sheet_cell(sheet, row, column), sheet->separator);
        }
        fputc('\n', stream);
    }
}
