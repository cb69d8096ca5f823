#include "grade/sheet.h"

#include <string.h>

#define DIGITS "0123456789"
#define AMOUNT "^\\d[\\d.,]*$"
// How Blackboard's and D2L's headings state a column's maximum.
#define HEADING_MAXIMUM "(?:\\[Total Pts: (?:up to )?|<Numeric MaxPoints: ?)(\\d[\\d.,]*)"

enum { MOST_TITLE_ROWS = 20 };

// Patterns are tried on every row, so each is compiled once. Sheets are read by one thread.
static const GRegex *compiled(const char *pattern)
{
    static GHashTable *known;
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(known, pattern))
        g_hash_table_insert(known, g_strdup(pattern),
                            g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL));
    return g_hash_table_lookup(known, pattern);
}

const char *sheet_cell(const Sheet *sheet, guint row, guint column)
{
    return csv_file_cell(sheet->file, row, column);
}

bool sheet_cell_matches(const Sheet *sheet, guint row, guint column, const char *pattern)
{
    return g_regex_match(compiled(pattern), sheet_cell(sheet, row, column), 0, NULL);
}

const char *sheet_id(const Sheet *sheet, guint row)
{
    const char *cell = sheet_cell(sheet, row, sheet->id_column);
    const char *digits = cell + strcspn(cell, DIGITS);
    return sheet->kind != SHEET_PLAIN && *digits ? digits : NULL;
}

static double read_number(const Sheet *sheet, const char *text)
{
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, sheet->has_decimal_comma ? "." : ",", "", 0);
    return g_ascii_strtod(g_strdelimit(plain->str, ",", '.'), NULL);
}

bool sheet_number(const Sheet *sheet, guint row, guint column, double *number)
{
    *number = read_number(sheet, sheet_cell(sheet, row, column));
    return sheet_cell_matches(sheet, row, column, "^-?[.,]?\\d[\\d.,]*$");
}

// What course systems add to a heading need not be typed, and their number for it will do alone.
static bool is_named(const Sheet *sheet, guint row, guint column, const char *name)
{
    g_autofree char *valid = g_strstrip(g_utf8_make_valid(name, -1));
    g_autofree char *escaped = g_regex_escape_string(valid, -1);
    g_autofree char *pattern = g_strdup_printf(
        "^%s( \\(\\d+\\)| \\[Total Pts:.*| Points Grade.*)?$|\\(%s\\)$", escaped, escaped);
    return sheet_cell_matches(sheet, row, column, pattern);
}

static guint filled_cells(const Sheet *sheet, guint row)
{
    guint filled = 0;
    for (guint column = 0; column < csv_file_width(sheet->file, row); column++)
        filled += *sheet_cell(sheet, row, column) != '\0';
    return filled;
}

// Titles may stand above the headings. They fill few cells, and do not name the column.
static guint find_header(const Sheet *sheet, const char *name)
{
    guint most = 0, chosen = 0, chosen_filled = 0;
    for (guint row = 0; row < MOST_TITLE_ROWS; row++)
        most = MAX(most, filled_cells(sheet, row));
    for (guint row = 0; name && row < MOST_TITLE_ROWS; row++) {
        for (guint column = 0; column < csv_file_width(sheet->file, row); column++) {
            if (filled_cells(sheet, row) > chosen_filled && is_named(sheet, row, column, name)) {
                chosen = row;
                chosen_filled = filled_cells(sheet, row);
            }
        }
    }
    while (chosen_filled == 0 && most > 0 && filled_cells(sheet, chosen) * 2 <= most)
        chosen++;
    return chosen;
}

// Moodle's words depend on the language. Its first cell is like "Participant 17".
static bool has_participant(const Sheet *sheet, guint row)
{
    return sheet_cell_matches(sheet, row, 0, "^(?-i)(\\p{Lu}\\p{Ll}{2}|\\p{Lo})\\D*\\d+$");
}

static guint first_participant(const Sheet *sheet)
{
    guint row = sheet->header + 1;
    while (row < sheet->file->rows->len && !has_participant(sheet, row))
        row++;
    return row;
}

static bool all_participants_match(const Sheet *sheet, guint column, const char *pattern)
{
    for (guint row = sheet->header + 1; row < sheet->file->rows->len; row++)
        if (has_participant(sheet, row) && !sheet_cell_matches(sheet, row, column, pattern))
            return false;
    return true;
}

// Moodle's maximum follows the grade, and is the same in every row. So is a year, but the maximum
// has two decimals, or else a time of last change stands two columns after it.
static bool is_moodle_grade(const Sheet *sheet, guint column)
{
    const guint first = first_participant(sheet), maximum = column + 1;
    if (column == 0 || !sheet_cell_matches(sheet, first, maximum, AMOUNT))
        return false;
    if (sheet_cell_matches(sheet, sheet->header, maximum, "^Maximum grade$"))
        return true;
    g_autofree char *same = g_strdup_printf("^\\Q%s\\E$", sheet_cell(sheet, first, maximum));
    return column >= 2 && sheet_cell_matches(sheet, first, column, "^[\\d.,]*$") &&
           !sheet_cell_matches(sheet, first, maximum + 1, AMOUNT) &&
           all_participants_match(sheet, maximum, same) &&
           (sheet_cell_matches(sheet, first, maximum, "[.,]\\d0$") ||
            all_participants_match(sheet, maximum + 2, "^-$|\\d:\\d\\d"));
}

static void recognise(Sheet *sheet)
{
    const guint header = sheet->header;
    sheet->id_column = sheet_cell_matches(sheet, header, 0, "^LastName$") ? 2 : 1;
    sheet->kind = SHEET_CANVAS;
    // "Student,ID" alone could be anybody's, and those ids would not be Canvas's.
    bool has_own_heading = false;
    for (guint column = 0; column < csv_file_width(sheet->file, header); column++)
        has_own_heading |= sheet_cell_matches(sheet, header, column, "^SIS |\\(\\d+\\)$");
    if (has_own_heading && sheet_cell_matches(sheet, header, 0, "^(Student|LastName)$") &&
        sheet_cell_matches(sheet, header, sheet->id_column, "^ID$"))
        return;
    sheet->id_column = 0;
    sheet->kind = SHEET_PLAIN;
    for (guint column = 0; column < csv_file_width(sheet->file, header); column++)
        sheet->kind = is_moodle_grade(sheet, column) ? SHEET_MOODLE : sheet->kind;
}

static guint points_row(const Sheet *sheet)
{
    guint row = sheet->header + 1;
    while (row < sheet->file->rows->len && !sheet_cell_matches(sheet, row, 0, "^Points Possible"))
        row++;
    return row;
}

static bool is_candidate(const Sheet *sheet, guint column)
{
    if (sheet->kind == SHEET_MOODLE)
        return is_moodle_grade(sheet, column);
    if (sheet->kind == SHEET_PLAIN)
        return sheet_cell_matches(sheet, sheet->header, column,
                                  "^(?!(Weighted )?Total \\[).*" HEADING_MAXIMUM);
    return sheet_cell_matches(sheet, sheet->header, column, "\\(\\d+\\)$") &&
           !sheet_cell_matches(sheet, points_row(sheet), column, "[a-z]"); // "(read only)"
}

static bool choose_column(Sheet *sheet, const char *path, const char *name, GError **error)
{
    g_autoptr(GString) choices = g_string_new(NULL);
    guint found = 0;
    for (guint column = 0; column < csv_file_width(sheet->file, sheet->header); column++) {
        if (sheet->kind != SHEET_CANVAS || is_candidate(sheet, column))
            g_string_append_printf(choices, "\n  %s", sheet_cell(sheet, sheet->header, column));
        if (name ? is_named(sheet, sheet->header, column, name) : is_candidate(sheet, column)) {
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

// As the sheet writes it; "" when it has none.
static char *maximum_text(const Sheet *sheet)
{
    if (sheet->kind == SHEET_MOODLE)
        return g_strdup(sheet_cell(sheet, first_participant(sheet), sheet->grade_column + 1));
    if (sheet->kind == SHEET_CANVAS)
        return g_strdup(sheet_cell(sheet, points_row(sheet), sheet->grade_column));
    g_autoptr(GMatchInfo) match = NULL;
    const char *heading = sheet_cell(sheet, sheet->header, sheet->grade_column);
    return g_regex_match(compiled(HEADING_MAXIMUM), heading, 0, &match)
               ? g_match_info_fetch(match, 1)
               : g_strdup("");
}

// 1 for a decimal comma and -1 for a point. 0 for any other text, and for "1,000".
static int decimal_sign(const char *text)
{
    if (!g_regex_match(compiled("^-?\\d[\\d.,]*[.,](\\d\\d?|\\d{4,})$"), text, 0, NULL) ||
        strchr(text, '.') != strrchr(text, '.')) // a date
        return 0;
    const char *comma = strrchr(text, ',');
    return comma && !strchr(comma, '.') ? 1 : -1;
}

// The maximum decides, then the column's own numbers, then the others. Spreadsheets use semicolons
// just where the comma is the decimal sign.
static bool has_decimal_comma(const Sheet *sheet, const char *maximum)
{
    if (sheet->kind == SHEET_MOODLE && strpbrk(maximum, ".,")) // it never groups thousands
        return strchr(maximum, ',') != NULL;
    int own = 0, all = 0;
    for (guint row = sheet->header + 1; row < sheet->file->rows->len; row++) {
        own += decimal_sign(sheet_cell(sheet, row, sheet->grade_column));
        for (guint column = 0; column < csv_file_width(sheet->file, row); column++)
            all += decimal_sign(sheet_cell(sheet, row, column));
    }
    const int votes[] = {decimal_sign(maximum), own, all};
    for (size_t i = 0; i < G_N_ELEMENTS(votes); i++)
        if (votes[i])
            return votes[i] > 0;
    return sheet->file->separator == ';';
}

Sheet *sheet_read(GBytes *bytes, const char *path, const char *column, GError **error)
{
    g_autoptr(Sheet) sheet = g_new0(Sheet, 1);
    sheet->file = csv_file_read(bytes, path, error);
    if (!sheet->file)
        return NULL;
    sheet->header = find_header(sheet, column);
    recognise(sheet);
    if (!choose_column(sheet, path, column, error))
        return NULL;
    if (sheet->kind == SHEET_MOODLE && !is_moodle_grade(sheet, sheet->grade_column))
        sheet->kind = SHEET_PLAIN;
    g_autofree char *maximum = maximum_text(sheet);
    sheet->has_decimal_comma = has_decimal_comma(sheet, maximum);
    sheet->maximum = read_number(sheet, maximum);
    return g_steal_pointer(&sheet);
}

void sheet_free(Sheet *sheet)
{
    if (!sheet)
        return;
    csv_file_free(sheet->file);
    g_free(sheet);
}
