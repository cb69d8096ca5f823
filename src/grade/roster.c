#include "grade/roster.h"

#include "grade/policy.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_NAME "^(first|given|fore)[ _-]?(name)?s?$|^(vorname|pr.nom|nombre)$"
#define LAST_NAME "^(last|family|sur)[ _-]?(name)?$|^(nachname|nom|apellidos?)$"
#define TIME_HEADING                                                                               \
    "^(last modified \\(submission\\)|submitted( at| on)?|submission[ "                            \
    "_](time|date|timestamp)|timestamp)$"
// Columns that name other people, or nobody.
#define NO_NAMES                                                                                   \
    "partner|grader|marker|tutor|^TA\\b|instructor|teacher|comment|^notes?$|feedback|^section"

#define WORD_ENDS " ,._-@"

// Moodle names a group, and gives the status, after the id and the student's own name.
enum { MOODLE_NAME_COLUMN = 1, MOODLE_LATER_COLUMNS = 2 };

// Each table leads from a text to a GArray of rows. A name is looked up in the first three in turn.
typedef enum {
    BY_CELL, // a cell, letter for letter
    BY_NAME, // any spelling of a cell, or of a first and a last name together
    BY_PART, // a first or a last name alone
    BY_ID,
    BY_GROUP,
    BY_WORD, // a word of any cell that may name the student
    INDEX_COUNT
} IndexKind;

struct Roster {
    const Sheet *sheet;
    GHashTable *indexes[INDEX_COUNT];
    GArray *columns;           // guint: those that may name a student
    int first_name, last_name; // columns, or -1
    int status, time;
};

// Only its letters and digits, without accents or case, as file names have them.
static char *bare(const char *text)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_autofree char *split = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKD);
    GString *kept = g_string_new(NULL);
    for (const char *at = split; *at; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_unichar(kept, g_utf8_get_char(at));
    // A spreadsheet drops the zeros at the start of a number.
    if (!kept->str[strspn(kept->str, "0123456789")] && kept->len > 3)
        g_string_erase(kept, 0, (gssize)strspn(kept->str, "0"));
    return g_string_free(kept, FALSE);
}

static char *key_for(IndexKind kind, const char *text)
{
    return kind == BY_CELL ? g_utf8_normalize(text, -1, G_NORMALIZE_NFC) : bare(text);
}

static const GArray *look_up(const Roster *roster, IndexKind kind, const char *text)
{
    g_autofree char *key = text ? key_for(kind, text) : NULL;
    return key ? g_hash_table_lookup(roster->indexes[kind], key) : NULL;
}

static void add(Roster *roster, IndexKind kind, const char *text, guint row)
{
    g_autofree char *key = key_for(kind, text);
    if (!*key)
        return;
    GArray *rows = g_hash_table_lookup(roster->indexes[kind], key);
    if (!rows) {
        rows = g_array_new(FALSE, FALSE, sizeof(guint));
        g_hash_table_insert(roster->indexes[kind], g_steal_pointer(&key), rows);
    }
    if (rows->len == 0 || g_array_index(rows, guint, rows->len - 1) != row)
        g_array_append_val(rows, row);
}

static void add_both_orders(Roster *roster, const char *one, const char *other, guint row)
{
    g_autofree char *forwards = g_strconcat(one, other, NULL);
    g_autofree char *backwards = g_strconcat(other, one, NULL);
    add(roster, BY_NAME, forwards, row);
    add(roster, BY_NAME, backwards, row);
}

// "Doe, Jane" is also Jane Doe and the reverse, and an address is also its part before the @.
static void add_spellings(Roster *roster, const char *cell, guint row)
{
    const char *comma = strchr(cell, ','), *last_part = comma ? comma : strrchr(cell, ' ');
    g_autofree char *head =
        g_strndup(cell, last_part ? (gsize)(last_part - cell) : strcspn(cell, "@"));
    add(roster, BY_CELL, cell, row);
    add(roster, BY_NAME, cell, row);
    if (!last_part)
        add(roster, BY_CELL, head, row);
    add_both_orders(roster, head, last_part ? last_part : "", row);
}

static bool is_word(const Sheet *sheet, guint row, guint column)
{
    return column != sheet->grade_column &&
           sheet_cell_matches(sheet, row, column, "^\\p{L}[^\\d@]*$");
}

// Among scores, "7" is nobody's name.
static bool is_score(const Sheet *sheet, guint row, guint column)
{
    return column > 0 && sheet_cell_matches(sheet, row, column, "^-?\\d{0,3}([.,]\\d+)?$") &&
           !sheet_cell_matches(sheet, sheet->header, column, "id\\b|number|login|user");
}

static void add_row(Roster *roster, guint row)
{
    const Sheet *sheet = roster->sheet;
    if (sheet_id(sheet, row))
        add(roster, BY_ID, sheet_id(sheet, row), row);
    for (guint i = 0; i < roster->columns->len; i++) {
        const guint column = g_array_index(roster->columns, guint, i);
        const char *cell = sheet_cell(sheet, row, column);
        if (!*cell || is_score(sheet, row, column))
            continue;
        g_auto(GStrv) words = g_strsplit_set(cell, WORD_ENDS, -1);
        for (char **word = words; *word; word++)
            add(roster, BY_WORD, *word, row);
        if ((int)column == roster->first_name || (int)column == roster->last_name)
            add(roster, BY_PART, cell, row);
        else
            add_spellings(roster, cell, row);
        if (sheet->kind == SHEET_MOODLE && column >= MOODLE_LATER_COLUMNS)
            add(roster, BY_GROUP, cell, row);
        // In any language, two neighbours may be a first and a last name.
        else if (is_word(sheet, row, column) && is_word(sheet, row, column + 1))
            add_both_orders(roster, cell, sheet_cell(sheet, row, column + 1), row);
    }
    if (roster->first_name >= 0 && roster->last_name >= 0) {
        const char *first = sheet_cell(sheet, row, (guint)roster->first_name);
        const char *last = sheet_cell(sheet, row, (guint)roster->last_name);
        add_both_orders(roster, first, last, row);
    }
}

static int find_column(const Sheet *sheet, const char *pattern)
{
    for (guint column = 0; column < csv_file_width(sheet->file, sheet->header); column++)
        if (sheet_cell_matches(sheet, sheet->header, column, pattern))
            return (int)column;
    return -1;
}

static void choose_columns(Roster *roster)
{
    const Sheet *sheet = roster->sheet;
    const int section = sheet->kind == SHEET_CANVAS ? find_column(sheet, "^Section") : -1;
    const guint count = sheet->kind == SHEET_PLAIN ? csv_file_width(sheet->file, sheet->header)
                        : section >= 0             ? (guint)section
                                                   : sheet->grade_column;
    for (guint column = 0; column < count; column++)
        if (column != sheet->grade_column &&
            (column == 0 || !sheet_cell_matches(sheet, sheet->header, column, NO_NAMES)))
            g_array_append_val(roster->columns, column);
    roster->first_name = find_column(sheet, FIRST_NAME);
    roster->last_name = find_column(sheet, LAST_NAME);
    if (roster->first_name < 0 || roster->last_name < 0)
        roster->first_name = roster->last_name = -1;
    roster->status = find_column(sheet, "^Statu[st]$");
    roster->time = find_column(sheet, TIME_HEADING);
}

Roster *roster_new(const Sheet *sheet)
{
    Roster *roster = g_new0(Roster, 1);
    roster->sheet = sheet;
    roster->columns = g_array_new(FALSE, FALSE, sizeof(guint));
    for (IndexKind kind = 0; kind < INDEX_COUNT; kind++)
        roster->indexes[kind] =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    choose_columns(roster);
    for (guint row = sheet->header + 1; row < sheet->file->rows->len; row++)
        if (!sheet_cell_matches(sheet, row, 0, "^Points Possible"))
            add_row(roster, row);
    return roster;
}

void roster_free(Roster *roster)
{
    if (!roster)
        return;
    for (IndexKind kind = 0; kind < INDEX_COUNT; kind++)
        g_hash_table_unref(roster->indexes[kind]);
    g_array_unref(roster->columns);
    g_free(roster);
}

static int compare_rows(const void *a, const void *b)
{
    return (int)*(const guint *)a - (int)*(const guint *)b;
}

static bool has_row(const GArray *rows, guint row)
{
    return rows && bsearch(&row, rows->data, rows->len, sizeof row, compare_rows);
}

// Li Nan is not Lin An. A name with spaces shares a word with its row, or is one word there.
static bool shares_a_word(const Roster *roster, const char *name, guint row)
{
    g_auto(GStrv) words = g_strsplit_set(name, WORD_ENDS, -1);
    bool shares = !strchr(name, ' ') || has_row(look_up(roster, BY_WORD, name), row);
    for (char **word = words; *word && !shares; word++)
        shares = has_row(look_up(roster, BY_WORD, *word), row);
    return shares;
}

static const GArray *rows_by_name(const Roster *roster, const char *name)
{
    const GArray *rows = NULL;
    for (IndexKind kind = BY_CELL; !rows && kind <= BY_PART; kind++)
        rows = look_up(roster, kind, name);
    return rows && shares_a_word(roster, name, g_array_index(rows, guint, 0)) ? rows : NULL;
}

bool roster_has(const Roster *roster, const char *name)
{
    return roster && (rows_by_name(roster, name) || look_up(roster, BY_ID, name));
}

bool roster_is_same(const Roster *roster, const char *name, const char *other)
{
    const GArray *rows = rows_by_name(roster, name);
    return rows && has_row(rows_by_name(roster, other), g_array_index(rows, guint, 0));
}

// Moodle puts a group's name before a member's, and with hidden identities a folder is named
// "Participant", as the first cell is.
static bool is_participant(const Roster *roster, guint row, const char *name)
{
    g_autofree char *given = bare(name), *first = bare(sheet_cell(roster->sheet, row, 0));
    g_autofree char *own = bare(sheet_cell(roster->sheet, row, MOODLE_NAME_COLUMN));
    return (*own && g_str_has_suffix(given, own)) || (*given && g_str_has_prefix(first, given)) ||
           (has_row(look_up(roster, BY_NAME, name), row) &&
            !has_row(look_up(roster, BY_GROUP, name), row));
}

// A group's number is not a participant's, and may equal one by chance. So the name must agree too.
static const GArray *moodle_rows(const Roster *roster, const Submission *submission)
{
    const GArray *own = look_up(roster, BY_ID, submission->id);
    if (own && is_participant(roster, g_array_index(own, guint, 0), submission->name))
        return own;
    const GArray *group = look_up(roster, BY_GROUP, submission->name);
    const GArray *named = look_up(roster, BY_NAME, submission->name);
    return group && named && group->len == named->len ? group : NULL;
}

const GArray *roster_rows(const Roster *roster, const Submission *submission)
{
    const SheetKind kind = roster->sheet->kind;
    const char *id = submission->id;
    // An id means a row only in a sheet of the system that gave it.
    const char *system = kind == SHEET_MOODLE ? "moodle" : "canvas";
    const bool has_own_id = id && kind != SHEET_PLAIN &&
                            (!submission->source || g_str_equal(submission->source, system));
    const GArray *rows = kind == SHEET_MOODLE ? moodle_rows(roster, submission)
                         : has_own_id         ? look_up(roster, BY_ID, id)
                                              : NULL;
    if (rows || has_own_id)
        return rows;
    const GArray *named = rows_by_name(roster, submission->name);
    named = named ? named : rows_by_name(roster, submission->alias);
    const GArray *numbered = id ? rows_by_name(roster, id) : NULL;
    // A login is enough. A bare number may be another system's, so it only decides among namesakes.
    if (numbered && numbered->len == 1 &&
        (id[strspn(id, "0123456789")] || has_row(named, g_array_index(numbered, guint, 0))))
        return numbered;
    return named && named->len == 1 ? named : NULL;
}

// The status has parts, such as "Submitted for grading - 2 days 3 hours late - Graded". In any
// language, only that one has a length of time; an extension has a date, with a colon.
static bool is_late(const Roster *roster, guint row)
{
    static const char *const late = " - (?![^-]*(:|early))[^-\\d]*\\d{1,3} ?(\\p{L}{2}|\\p{Lo})";
    bool found = false;
    for (guint column = 1; column < roster->sheet->grade_column; column++)
        found |=
            (roster->status < 0 ? column >= MOODLE_LATER_COLUMNS : (int)column == roster->status) &&
            sheet_cell_matches(roster->sheet, row, column, late);
    return found;
}

bool roster_says_late(const Roster *roster, const Submission *submission)
{
    if (roster->sheet->kind != SHEET_MOODLE)
        return false;
    const GArray *rows = roster_rows(roster, submission);
    bool all = rows != NULL; // one member of a group may have an extension
    for (guint i = 0; rows && i < rows->len; i++)
        all &= is_late(roster, g_array_index(rows, guint, i));
    return all;
}

const char *roster_time(const Roster *roster, const Submission *submission)
{
    const GArray *rows = roster->time < 0 ? NULL : roster_rows(roster, submission);
    for (guint i = 0; rows && roster->status >= 0 && i < rows->len; i++)
        if (sheet_cell_matches(roster->sheet, g_array_index(rows, guint, i), (guint)roster->status,
                               "extension"))
            return NULL;
    return rows ? sheet_cell(roster->sheet, g_array_index(rows, guint, 0), (guint)roster->time)
                : NULL;
}

static double days_late(const Roster *roster, guint row)
{
    static const double days_in[] = {365, 1, 1.0 / 24, 1.0 / (24 * 60), 1.0 / (24 * 60 * 60)};
    // Splitting at a match gives its groups, between the text before it and the text after it.
    g_auto(GStrv) parts = g_regex_split_simple(
        " - (?=\\d)(?:(\\d+) years? )?(?:(\\d+) days? )?(?:(\\d+) hours? )?(?:(\\d+) mins? )?"
        "(?:(\\d+) secs? )?(late)",
        roster->status < 0 ? "" : sheet_cell(roster->sheet, row, (guint)roster->status), 0, 0);
    if (g_strv_length(parts) <= G_N_ELEMENTS(days_in))
        return DAYS_UNKNOWN;
    double days = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(days_in); i++)
        days += days_in[i] * g_ascii_strtod(parts[i + 1], NULL);
    return days;
}

double roster_days_late(const Roster *roster, const Submission *submission)
{
    if (!roster_says_late(roster, submission))
        return DAYS_UNKNOWN;
    const GArray *rows = roster_rows(roster, submission);
    double least = ANY_DAYS;
    for (guint i = 0; i < rows->len; i++) {
        const double days = days_late(roster, g_array_index(rows, guint, i));
        least = MIN(least, days);
    }
    return least;
}
