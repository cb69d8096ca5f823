#include "bank/sparse.h"

enum { LARGEST_SIZE = 1 << 26, MOST_SKEW = 8 };

const char *const sparse_part_names[SPARSE_PARTS] = {"row_starts", "columns", "rows"};

// How many places a row has to draw from. A graph has no loops, and of an undirected one only the
// part above the diagonal is drawn.
static guint32 row_room(const SparseShape *shape, guint32 row)
{
    return shape->kind == SPARSE_MATRIX     ? shape->columns
           : shape->kind == SPARSE_DIRECTED ? shape->columns - 1
                                            : shape->columns - 1 - row;
}

SparseShape read_sparse(Reader *reader, const cJSON *node, Params *params)
{
    static const char *const kinds[] = {"matrix", "directed", "undirected", NULL};
    const guint earlier_faults = reader->fault_count;
    read_name(reader, node, node->string);
    read_object(reader, node, "kind rows columns entries skew");
    const cJSON *columns = json_get(node, "columns"),
                *entries = read_required(reader, node, "entries");
    SparseShape shape = {
        .kind = read_word(reader, json_get(node, "kind"), kinds, SPARSE_MATRIX),
        .rows = (guint32)read_size(reader, read_required(reader, node, "rows"), params, 1,
                                   LARGEST_SIZE),
        .entries = (guint32)read_size(reader, entries, params, 1, LARGEST_SIZE),
        .skew = (guint32)read_size(reader, json_get(node, "skew"), params, 0, MOST_SKEW)};
    g_strlcpy(shape.name, node->string, NAME_SIZE);
    shape.columns =
        columns ? (guint32)read_size(reader, columns, params, 1, LARGEST_SIZE) : shape.rows;
    const guint64 places = (guint64)shape.rows * row_room(&shape, 0);
    if (reader->fault_count > earlier_faults)
        return shape;
    if (shape.kind != SPARSE_MATRIX && shape.columns != shape.rows)
        reader_fault(reader, columns, "a graph has as many columns as rows; remove this");
    else if (shape.entries > places)
        reader_fault(reader, entries, "is %u, but there are only %lu places", shape.entries,
                     places);
    else if (shape.kind == SPARSE_UNDIRECTED && shape.entries % 2)
        reader_fault(reader, entries, "must be even, since each edge is listed from both its ends");
    return shape;
}

guint32 sparse_part_count(const SparseShape *shape, SparsePart part)
{
    return part == SPARSE_ROW_STARTS ? shape->rows + 1 : shape->entries;
}

guint32 sparse_part_largest(const SparseShape *shape, SparsePart part)
{
    return part == SPARSE_ROW_STARTS ? shape->entries
           : part == SPARSE_ROWS     ? shape->rows - 1
                                     : shape->columns - 1;
}

static guint32 below(GRand *random, guint32 end)
{
    return (guint32)((guint64)g_rand_int(random) * end >> 32);
}

static guint32 *shuffled(GRand *random, guint32 count)
{
    guint32 *order = g_new0(guint32, count);
    for (guint32 i = 0; i < count; i++) {
        const guint32 other = below(random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

// Each entry goes to one of the rows that still have room. Skew favours the first of them.
static guint32 *draw_lengths(const SparseShape *shape, guint32 entries, GRand *random)
{
    guint32 *lengths = g_new0(guint32, shape->rows);
    g_autofree guint32 *open = g_new(guint32, shape->rows);
    guint32 open_count = 0;
    for (guint32 row = 0; row < shape->rows && row_room(shape, row) > 0; row++)
        open[open_count++] = row;
    for (guint32 entry = 0; entry < entries && open_count > 0; entry++) {
        guint32 choice = below(random, open_count);
        // A row above the diagonal is chosen in proportion to its room, so that no end is favoured.
        if (shape->kind == SPARSE_UNDIRECTED) {
            const guint32 other = below(random, open_count);
            choice = MIN(choice, other);
        }
        for (guint32 i = 0; i < shape->skew; i++)
            choice = below(random, choice + 1);
        const guint32 row = open[choice];
        if (++lengths[row] == row_room(shape, row))
            open[choice] = open[--open_count];
    }
    return lengths;
}

// Floyd's way to choose distinct numbers: a number that is taken gives way to the newest one.
static void draw_row(guint32 room, guint32 length, GRand *random, bool *taken, guint32 *chosen)
{
    for (guint32 i = 0; i < length; i++) {
        const guint32 newest = room - length + i, drawn = below(random, newest + 1);
        chosen[i] = taken[drawn] ? newest : drawn;
        taken[chosen[i]] = true;
    }
    for (guint32 i = 0; i < length; i++)
        taken[chosen[i]] = false;
}

// The rows are renumbered at random, so that the long ones lie anywhere.
static void draw_entries(const SparseShape *shape, GRand *random, guint32 *rows, guint32 *columns)
{
    const guint32 drawn = shape->kind == SPARSE_UNDIRECTED ? shape->entries / 2 : shape->entries;
    g_autofree guint32 *lengths = draw_lengths(shape, drawn, random),
                       *names = shuffled(random, shape->rows);
    g_autofree bool *taken = g_new0(bool, shape->columns);
    for (guint32 row = 0, entry = 0; row < shape->rows; row++) {
        draw_row(row_room(shape, row), lengths[row], random, taken, columns + entry);
        for (const guint32 end = entry + lengths[row]; entry < end; entry++) {
            rows[entry] = names[row];
            if (shape->kind != SPARSE_MATRIX)
                columns[entry] = names[(row + 1 + columns[entry]) % shape->rows];
        }
    }
    for (guint32 entry = drawn; entry < shape->entries; entry++) {
        rows[entry] = columns[entry - drawn];
        columns[entry] = rows[entry - drawn];
    }
}

// A stable counting sort of pairs. Returns where each of the `range` keys starts, and the end.
static guint32 *sort_pairs(guint32 *keys, guint32 **others, guint32 count, guint32 range)
{
    guint32 *starts = g_new0(guint32, range + 2), *sorted = g_new(guint32, count);
    for (guint32 i = 0; i < count; i++)
        starts[keys[i] + 2]++;
    for (guint32 key = 0; key < range; key++)
        starts[key + 2] += starts[key + 1];
    for (guint32 i = 0; i < count; i++)
        sorted[starts[keys[i] + 1]++] = (*others)[i];
    for (guint32 key = 0; key < range; key++)
        for (guint32 i = starts[key]; i < starts[key + 1]; i++)
            keys[i] = key;
    g_free(*others);
    *others = sorted;
    return starts;
}

SparseMatrix *sparse_draw(const SparseShape *shape, GRand *random)
{
    guint32 *rows = g_new0(guint32, shape->entries), *columns = g_new0(guint32, shape->entries);
    draw_entries(shape, random, rows, columns);
    g_free(sort_pairs(columns, &rows, shape->entries, shape->columns));
    guint32 *starts = sort_pairs(rows, &columns, shape->entries, shape->rows);
    SparseMatrix *matrix = g_new(SparseMatrix, 1);
    *matrix = (SparseMatrix){{starts, columns, rows}};
    return matrix;
}

void sparse_free(SparseMatrix *matrix)
{
    for (SparsePart part = 0; part < SPARSE_PARTS; part++)
        g_free(matrix->parts[part]);
    g_free(matrix);
}
