// Tables of numbers, as programs and spreadsheets write them: in any encoding, with commas,
// semicolons, tabs, bars or spaces between the cells, and perhaps a title and headings above them.
// Where a table can be read in two ways, that is a fault.
#include "bank/data_formats.h"
#include "base/text.h"
#include "run/value.h"

#include <csv.h>
#include <string.h>

// What the numbers so far have shown of the point, or of the comma.
typedef struct {
    bool is_decimal; // it stood where no separator of thousands could
    guint line;      // of its first use, or 0
} Mark;

typedef struct {
    const DataRequest *request;
    GError *error;
    char separator;
    guint line;
    GString *texts;        // the cells of this row, each with its NUL
    GArray *starts;        // gsize: where each begins in `texts`
    GStrv headings;        // the last row before the numbers, or NULL
    GArray *chosen;        // guint: the columns to read; empty before the first row of numbers
    guint width;           // of that first row
    bool counts_up;        // that row is 0, 1, 2, ...
    guint blank_line;      // the first one since the headings, or 0
    bool has_gap;          // numbers follow that line
    guint empty_row;       // the first line among the numbers that has only separators, or 0
    bool has_empty_row;    // numbers follow that line
    bool may_group_digits; // every row could be one number such as 12 500
    Mark point, comma;
    GArray *cells; // guint64
} Table;

static char *cell_text(const Table *table, guint column)
{
    return table->texts->str + g_array_index(table->starts, gsize, column);
}

// Also a number with a slip in it, or one that is missing: neither may pass for a heading.
static bool stands_for_a_number(const char *text)
{
    static const char *const gaps[] = {"nan", "inf", "infinity", "na", "n/a", "null", "none", NULL};
    g_autofree char *lower = g_ascii_strdown(text + strspn(text, "+-."), -1);
    return g_ascii_isdigit(*lower) || (*text == '#' && g_ascii_isupper(text[1])) ||
           g_strv_contains(gaps, lower);
}

static int find_heading(const Table *table, const char *name)
{
    for (int i = 0; table->headings && table->headings[i]; i++)
        if (g_ascii_strcasecmp(table->headings[i], name) == 0)
            return i;
    return -1;
}

// A struct of scalars takes its fields from the columns of their names.
static bool choose_by_field(Table *table)
{
    const StructLayout *layout = table->request->type.layout;
    for (guint i = 0; layout && i < layout->field_count; i++) {
        const int column = find_heading(table, layout->fields[i].name);
        if (column >= 0)
            g_array_append_val(table->chosen, column);
    }
    if (!layout || table->chosen->len == layout->cell_count)
        return layout != NULL;
    if (table->chosen->len > 0)
        fail(&table->error, FAILURE_USAGE,
             "its headings do not name each value of %s; list those to read in \"columns\"",
             layout->name);
    return table->error != NULL;
}

static void choose_columns(Table *table)
{
    const char *const *wanted = table->request->columns;
    table->width = table->starts->len;
    for (const char *const *name = wanted; *name && !table->error; name++) {
        const int column = find_heading(table, *name);
        if (column < 0)
            fail(&table->error, FAILURE_USAGE, "has no column with the heading \"%s\"", *name);
        g_array_append_val(table->chosen, column);
    }
    if (*wanted || choose_by_field(table))
        return;
    if (table->headings && table->separator != ' ')
        table->width = MAX(table->width, g_strv_length(table->headings));
    if (table->headings && !**table->headings && g_strv_length(table->headings) == table->width)
        fail(&table->error, FAILURE_USAGE,
             "its first column has no heading, and may only number the rows; remove it, or list "
             "the others in \"columns\"");
    table->counts_up = !table->headings && table->width > 1;
    for (guint column = 0; column < table->width; column++) {
        g_autofree char *number = g_strdup_printf("%u", column);
        table->counts_up = table->counts_up && g_str_equal(cell_text(table, column), number);
        g_array_append_val(table->chosen, column);
    }
}

static void note_mark(Mark *mark, guint line, const char *text, const char *at)
{
    if (!at)
        return;
    text += strspn(text, "+-");
    mark->line = mark->line ? mark->line : line;
    mark->is_decimal |= *text == '0' || at == text || at - text > 3 || strlen(at + 1) != 3;
}

static void add_number(Table *table, guint column)
{
    char *text = column < table->starts->len ? cell_text(table, column) : NULL;
    if (!text || !*text) {
        fail(&table->error, FAILURE_USAGE, "line %u, column %u: a number is missing%s", table->line,
             column + 1,
             table->separator == ',' && table->width == 2 && !table->point.line &&
                     table->request->type.kind == NUMBER_FLOAT
                 ? "; if this is one column with decimal commas, write decimal points"
                 : "");
        return;
    }
    const size_t digits = strspn(text + (*text == '-'), G_CSET_DIGITS);
    table->may_group_digits &= column == 0 ? digits <= 3 && !strpbrk(text, ".,") && *text != '0'
                                           : digits == 3 && *text != '-';
    char *comma = strchr(text, ',');
    note_mark(&table->point, table->line, text, strchr(text, '.'));
    note_mark(&table->comma, table->line, text, comma);
    if (comma && !strchr(text, '.') && !strchr(comma + 1, ','))
        *comma = '.';
    guint64 bits = 0;
    if (!value_parse(text, cell_type(table->request->type, table->cells->len), &bits,
                     &table->error))
        g_prefix_error(&table->error, "line %u, column %u%s: ", table->line, column + 1,
                       table->headings && table->cells->len < table->chosen->len && table->width > 1
                           ? " (to skip a column, give \"columns\")"
                           : "");
    g_array_append_val(table->cells, bits);
}

static bool take_as_headings(Table *table)
{
    bool is_named = false, has_number = false;
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    for (guint column = 0; column < table->starts->len; column++) {
        const char *text = cell_text(table, column);
        is_named |= g_strcmp0(*table->request->columns, text) == 0;
        has_number |= stands_for_a_number(text);
        g_strv_builder_add(texts, text);
    }
    if (has_number && !(is_named && find_heading(table, *table->request->columns) < 0))
        return false;
    // A row of units may follow the headings that are wanted.
    const StructLayout *layout = table->request->type.layout;
    const char *first = *table->request->columns ? *table->request->columns
                        : layout                 ? layout->fields[0].name
                                                 : NULL;
    if (!first || find_heading(table, first) < 0) {
        g_strfreev(table->headings);
        table->headings = g_strv_builder_end(texts);
    }
    table->blank_line = 0;
    return true;
}

static void take_row(Table *table)
{
    if (table->chosen->len == 0 && take_as_headings(table))
        return;
    table->has_gap = table->blank_line > 0;
    table->has_empty_row = table->empty_row > 0;
    if (table->chosen->len == 0)
        choose_columns(table);
    // Columns that are not read may be left empty.
    const guint most =
        MAX(table->width, table->headings && table->chosen->len < g_strv_length(table->headings) &&
                                  *table->request->columns
                              ? g_strv_length(table->headings)
                              : 0);
    if (!table->error && table->starts->len > most)
        fail(&table->error, FAILURE_USAGE,
             "line %u has %u cells, but the first row of numbers has %u", table->line,
             table->starts->len, table->width);
    for (guint i = 0; i < table->chosen->len && !table->error; i++)
        add_number(table, g_array_index(table->chosen, guint, i));
}

static void end_cell(void *text, size_t size, void *data)
{
    Table *table = data;
    if (size == 0 && table->separator == ' ')
        return;
    const gsize start = table->texts->len;
    g_array_append_val(table->starts, start);
    g_string_append_len(table->texts, size ? text : "", (gssize)size);
    g_string_append_c(table->texts, '\0');
    g_strstrip(table->texts->str + start);
}

static void end_row(int end G_GNUC_UNUSED, void *data)
{
    Table *table = data;
    const bool has_cells = table->starts->len > 1;
    while (table->starts->len > 0 && !*cell_text(table, table->starts->len - 1))
        g_array_set_size(table->starts, table->starts->len - 1);
    if (table->starts->len > 0 && !table->error)
        take_row(table);
    if (table->starts->len == 0 && !table->blank_line && (table->headings || table->chosen->len))
        table->blank_line = table->line;
    if (table->starts->len == 0 && has_cells && !table->empty_row && table->chosen->len)
        table->empty_row = table->line;
    g_array_set_size(table->starts, 0);
    g_string_truncate(table->texts, 0);
}

// Outside quotes, in the first line that starts with a number; or else in any line.
static char find_separator(const char *text)
{
    g_autoptr(GRegex) regex =
        g_regex_new("^[\\h,;|\"]*[-+.]*\\d.*", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *line =
        g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 0) : g_strdup(text);
    bool is_quoted = false;
    for (char *at = line; *at; at++) {
        is_quoted ^= *at == '"';
        if (is_quoted)
            *at = '"';
    }
    g_strstrip(line);
    for (const char *separator = ";\t|, "; *separator; separator++)
        if (strchr(line, *separator))
            return *separator;
    return (char)(strchr(text, ';') ? ';' : strchr(text, '\t') ? '\t' : ',');
}

static void parse_lines(Table *table, const char *text)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)table->separator);
    for (const char *line = text, *end = NULL; *line && !table->error; line = end) {
        end = strchrnul(line, '\n');
        end += *end == '\n';
        table->line++;
        // NumPy writes its headings as a comment. A spreadsheet's #N/A is none.
        const bool is_comment = *line == '#' && (line[1] == ' ' || !g_ascii_isupper(line[1]));
        if (!is_comment ||
            (table->chosen->len == 0 && !table->headings && *table->request->columns))
            csv_parse(&parser, line + is_comment, (size_t)(end - line - is_comment), end_cell,
                      end_row, table);
    }
    csv_fini(&parser, end_cell, end_row, table);
    csv_free(&parser);
}

// In a single column, nothing beside a slip or a gap shows that a number belongs there.
static bool is_whole_column(const Table *table, GError **error)
{
    if (table->has_gap)
        return fail(
            error, FAILURE_USAGE,
            "line %u is empty, so a number may be missing; remove the line, or give \"count\"",
            table->blank_line);
    return !table->headings || !g_regex_match_simple("(*UCP)\\b\\d", *table->headings, 0, 0) ||
           fail(error, FAILURE_USAGE,
                "\"%.40s\" may be a heading or a number; correct it, or give \"count\"",
                *table->headings);
}

static bool is_unambiguous(const Table *table, GError **error)
{
    const Mark *point = &table->point, *comma = &table->comma;
    const Type type = table->request->type;
    if (point->line && comma->line)
        return fail(error, FAILURE_USAGE,
                    "has a point in a number in line %u, and a comma in one in line %u; write "
                    "decimals with a point, and thousands with no mark",
                    point->line, comma->line);
    if ((comma->line && !comma->is_decimal) ||
        (point->line && !point->is_decimal && table->separator == ';'))
        return fail(error, FAILURE_USAGE,
                    "line %u: the %s in a number may mark thousands or decimals; save the table "
                    "with commas between cells, decimal points, and no mark for thousands",
                    MAX(point->line, comma->line), comma->line ? "comma" : "point");
    if (type.lanes > 1 && table->chosen->len > 1 && table->chosen->len % type.lanes)
        return fail(error, FAILURE_USAGE, "has %u columns, but %s has %u values",
                    table->chosen->len, type_name(type), type.lanes);
    if (table->request->knows_count)
        return true;
    if (table->has_empty_row)
        return fail(error, FAILURE_USAGE,
                    "line %u has only empty cells, so a row may be missing; remove the line, or "
                    "give \"count\"",
                    table->empty_row);
    if (table->separator == ' ' && table->width > 1 && type.lanes == 1 && table->may_group_digits)
        return fail(error, FAILURE_USAGE,
                    "its spaces may stand between cells, or between thousands; put commas between "
                    "cells and nothing between thousands, or give \"count\"");
    if (table->width == 1)
        return is_whole_column(table, error);
    const bool has_two_headings = table->headings && g_strv_length(table->headings) == 2;
    if (type.kind == NUMBER_FLOAT && type.lanes == 1 && table->separator == ',' &&
        table->width == 2 && !point->line && !comma->line && !has_two_headings)
        return fail(error, FAILURE_USAGE,
                    "may be two columns, or one with decimal commas; use decimal points, or give "
                    "\"count\"");
    return !table->counts_up || !(point->line || comma->line) ||
           fail(error, FAILURE_USAGE,
                "its first row, 0, 1, ..., may only number the columns; remove it, or give "
                "\"count\"");
}

static bool table_to_data(const Table *table, Data *data, GError **error)
{
    const Type type = table->request->type;
    if (table->cells->len == 0)
        return fail(error, FAILURE_USAGE, "has no row of numbers");
    void *elements =
        is_unambiguous(table, error) ? data_allocate(data, type, table->cells->len, error) : NULL;
    for (guint cell = 0; elements && cell < table->cells->len; cell++)
        cell_set(type, elements, cell, g_array_index(table->cells, guint64, cell));
    if (table->chosen->len > table->request->channels && table->chosen->len < table->cells->len)
        data->width = table->chosen->len / type.lanes;
    return elements != NULL;
}

bool data_from_csv(GBytes *file, const DataRequest *request, Data *data, GError **error)
{
    g_autofree char *text = text_decode(file, "read as a table", false, error);
    if (!text)
        return false;
    g_autoptr(GString) texts = g_string_new(NULL);
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(gsize)),
                      chosen = g_array_new(FALSE, FALSE, sizeof(guint)),
                      cells = g_array_new(FALSE, FALSE, sizeof(guint64));
    Table table = {request,
                   .separator = find_separator(text),
                   .texts = texts,
                   .starts = starts,
                   .chosen = chosen,
                   .cells = cells,
                   .may_group_digits = true};
    parse_lines(&table, text);
    const bool is_read = !table.error && table_to_data(&table, data, error);
    if (table.error)
        g_propagate_error(error, table.error);
    g_strfreev(table.headings);
    return is_read;
}
