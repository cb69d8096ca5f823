// Finds each student's row in a sheet, and puts the score there. In doubt, it fills in nothing.
#include "report/class/sheet.h"

#include "base/text.h"

#include <string.h>

// Moodle names a group in a column after the id and the student's own name.
enum { FIRST_GROUP_COLUMN = 2 };

// Each table leads to a GArray of rows.
typedef struct {
    GHashTable *by_id, *by_text, *by_group;
} Index;

// Only its letters and digits, without accents or case, as file names have them.
static char *bare(const char *text)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_autofree char *split = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKD);
    GString *kept = g_string_new(NULL);
    for (const char *at = split; *at; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_unichar(kept, g_utf8_get_char(at));
    return g_string_free(kept, FALSE);
}

static GHashTable *table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
}

static void file_under(GHashTable *table, const char *key, guint row)
{
    if (!key || !*key)
        return;
    if (!g_hash_table_contains(table, key))
        g_hash_table_insert(table, g_strdup(key), g_array_new(FALSE, FALSE, sizeof(guint)));
    GArray *rows = g_hash_table_lookup(table, key);
    if (rows->len == 0 || g_array_index(rows, guint, rows->len - 1) != row)
        g_array_append_val(rows, row);
}

// "Doe, Jane" is also Jane Doe, and an address also its part before the @.
static char *other_spelling(const char *cell)
{
    const char *comma = strchr(cell, ',');
    g_autofree char *text = comma ? g_strdup_printf("%s%.*s", comma, (int)(comma - cell), cell)
                                  : g_strndup(cell, strcspn(cell, "@"));
    return bare(text);
}

// Where a sheet has scores, "7" in them is nobody's name.
static guint name_columns(const Sheet *sheet, guint row)
{
    const guint width = ((const GPtrArray *)sheet->rows->pdata[row])->len;
    guint count = sheet->kind == SHEET_OTHER ? width : sheet->grade_column;
    for (guint column = 0; sheet->kind == SHEET_CANVAS && column < count; column++)
        if (g_str_has_prefix(sheet_cell(sheet, sheet->header, column), "Section"))
            count = column;
    return count;
}

static Index index_of(const Sheet *sheet)
{
    const Index index = {table_new(), table_new(), table_new()};
    for (guint row = sheet->header + 1; row < sheet->rows->len; row++) {
        g_autofree char *id = sheet_id(sheet, row);
        file_under(index.by_id, id, row);
        for (guint column = 0; column < name_columns(sheet, row); column++) {
            const char *cell = column == sheet->grade_column ? "" : sheet_cell(sheet, row, column);
            g_autofree char *text = bare(cell), *other = other_spelling(cell);
            file_under(index.by_text, text, row);
            file_under(index.by_text, other, row);
            if (sheet->kind == SHEET_MOODLE && column >= FIRST_GROUP_COLUMN)
                file_under(index.by_group, text, row);
        }
    }
    return index;
}

static void index_clear(Index *index)
{
    g_hash_table_unref(index->by_id);
    g_hash_table_unref(index->by_text);
    g_hash_table_unref(index->by_group);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Index, index_clear)

// NULL unless it is certain.
static const GArray *rows_of(const Sheet *sheet, const Index *index, const Submission *submission)
{
    g_autofree char *name = bare(submission->name);
    const GArray *named = g_hash_table_lookup(index->by_text, name);
    const GArray *group = g_hash_table_lookup(index->by_group, name);
    const GArray *own = submission->id ? g_hash_table_lookup(index->by_id, submission->id) : NULL;
    g_autofree char *own_name = bare(own ? sheet_cell(sheet, g_array_index(own, guint, 0), 1) : "");
    // A group's number is not a participant's, and may equal one by chance.
    if (group && group->len == named->len && !g_str_equal(own_name, name))
        return group;
    if (submission->id && sheet->kind != SHEET_OTHER)
        return own;
    const GArray *numbered =
        submission->id ? g_hash_table_lookup(index->by_text, submission->id) : NULL;
    return named && named->len == 1                  ? named
           : named && numbered && numbered->len == 1 ? numbered
                                                     : NULL;
}

static double sheet_maximum(const Sheet *sheet)
{
    g_autofree char *text = g_strdelimit(g_strdup(sheet->maximum ? sheet->maximum : ""), ",", '.');
    return g_ascii_strtod(text, NULL);
}

static void put(const Sheet *sheet, guint row, const char *text)
{
    GPtrArray *cells = sheet->rows->pdata[row];
    while (cells->len <= sheet->grade_column)
        g_ptr_array_add(cells, g_strdup(""));
    g_free(cells->pdata[sheet->grade_column]);
    cells->pdata[sheet->grade_column] = g_strdup(text);
}

static char *grade_text(const Sheet *sheet, const Scored *scored)
{
    const double maximum = sheet_maximum(sheet);
    const bool scales = maximum > 0 && scored->max_score > 0 && maximum != scored->max_score;
    char *text = g_strdup_printf(
        SCORE, scales ? score_round(scored->score / scored->max_score * maximum) : scored->score);
    return sheet->maximum && strchr(sheet->maximum, ',') ? g_strdelimit(text, ".", ',') : text;
}

// `claims` has, for each row, the handle that filled it.
static bool fill_student(const Sheet *sheet, const GArray *rows, const Scored *scored,
                         GPtrArray *claims, Page *notices)
{
    const char *handle = scored->submission->handle;
    g_autofree char *grade = grade_text(sheet, scored);
    if (!rows)
        page_add(notices, STYLE_WARNING, "The sheet has no one row for %s, who scored %s.\n",
                 handle, grade);
    for (guint i = 0; rows && i < rows->len; i++) {
        const guint row = g_array_index(rows, guint, i);
        const char *rival = claims->pdata[row];
        if (rival)
            page_add(notices, STYLE_WARNING,
                     "%s and %s fit one row of the sheet; it is left empty.\n", rival, handle);
        else
            claims->pdata[row] = g_strdup(handle);
        if (rival || scored->is_complete)
            put(sheet, row, rival ? "" : grade);
    }
    return rows != NULL;
}

bool sheet_fill(Sheet *sheet, const Gradebook *book, Page *notices, GError **error)
{
    g_auto(Index) index = index_of(sheet);
    g_autoptr(GPtrArray) claims = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(claims, (gint)sheet->rows->len);
    guint placed = 0;
    for (guint i = 0; i < book->terms->count; i++) {
        g_autoptr(Scored) scored = gradebook_student(book, i);
        placed += fill_student(sheet, rows_of(sheet, &index, scored->submission), scored, claims,
                               notices);
    }
    const double maximum = sheet_maximum(sheet);
    page_add(notices, STYLE_PLAIN, "Filled in \"%s\" for %u student%s, with scores out of " SCORE,
             sheet_cell(sheet, sheet->header, sheet->grade_column), placed, text_plural(placed),
             book->tally->max_score);
    if (maximum > 0 && maximum != book->tally->max_score)
        page_add(notices, STYLE_PLAIN, " scaled to its maximum of " SCORE, maximum);
    page_add(notices, STYLE_PLAIN, ".\n");
    g_autofree char *caveats = gradebook_caveats(book);
    if (*caveats)
        page_add(notices, STYLE_WARNING, "The sheet has no place to say this. %s\n", caveats);
    return placed > 0 || book->terms->count == 0 ||
           fail(error, FAILURE_USAGE, "no student of this grading has a row in the sheet");
}
