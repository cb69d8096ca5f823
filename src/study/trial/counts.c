// Guesses how many elements each buffer is meant to have. To give it just as many as the kernel
// reaches would hide every access past its end. So the reach is held against the counts that a
// programmer would choose, such as `n` or `rows * columns`, and one that it barely exceeds is kept.
#include "study/trial/setup.h"

enum { MOST_SIZES = 8, BORDER = 8, LARGEST_COUNT = 1 << 25 };

typedef struct {
    guint64 count;
    char *expression;
    bool is_whole; // a product of the sizes, which the data as a whole may have
} Candidate;

static void candidate_clear(gpointer data)
{
    g_free(((Candidate *)data)->expression);
}

static void add_candidate(GArray *candidates, guint64 count, const char *expression, bool is_whole)
{
    if (count > 0 && count <= LARGEST_COUNT)
        g_array_append_vals(candidates, &(Candidate){count, g_strdup(expression), is_whole}, 1);
}

// Each candidate so far, times one more factor.
static void multiply(GArray *candidates, guint64 factor, const char *name, bool is_whole)
{
    for (guint i = 0, count = candidates->len; i < count && factor > 1; i++) {
        const Candidate old = g_array_index(candidates, Candidate, i);
        g_autofree char *expression =
            i == 0 ? g_strdup(name) : g_strdup_printf("%s * %s", old.expression, name);
        add_candidate(candidates, old.count * factor, expression, is_whole && old.is_whole);
    }
}

static GArray *list_candidates(const Setup *setup)
{
    const Entrant *entrant = &setup->entrants[0];
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(all, candidate_clear);
    add_candidate(all, 1, "1", true);
    guint factors = 0, sizes = 0;
    for (guint i = 0; i < setup->argument_count; i++)
        sizes += setup->arguments[i].is_size;
    for (guint i = 0; i < setup->argument_count && factors < MOST_SIZES; i++) {
        const Argument *size = &setup->arguments[i];
        if (!argument_is_integer(size) || size->number < 2 || size->number > LARGEST_COUNT ||
            !(size->is_size || size->parameter.uses & (USE_INDEX | USE_LOOP)))
            continue;
        factors++;
        // A lone size may be the side of a square or a cube.
        for (guint power = 0; power < (sizes == 1 && size->is_size ? 3 : 1); power++)
            multiply(all, (guint64)size->number, size->parameter.name, size->is_size);
    }
    const guint64 items = extent_volume(&entrant->global);
    g_autofree char *groups = g_strdup_printf("%lu", items / extent_volume(&entrant->local));
    multiply(all, items / extent_volume(&entrant->local), groups, false);
    // Work-items that the launch rounds up to have no elements of their own.
    if (!entrant->limits[0])
        add_candidate(all, items, NULL, true);
    multiply(all, 2, "2", false);
    multiply(all, 3, "3", false);
    multiply(all, 2, "2", false);
    add_candidate(all, 256, NULL, false);
    return all;
}

// How far a kernel with a faulty guard or border would reach in a buffer of this count.
static guint64 faulty_reach(const Setup *setup, guint64 count)
{
    const Entrant *entrant = &setup->entrants[0];
    double surplus = 1;
    for (guint i = 0; i < entrant->global.dimensions; i++) {
        const Parameters limit = entrant->by_group[i] ? 0 : entrant->limits[i];
        double covered = 1;
        for (guint j = 0; j < setup->argument_count; j++)
            covered *= limit >> j & 1 ? (double)MAX(setup->arguments[j].number, 1) : 1;
        surplus *= limit ? MAX((double)entrant->global.size[i] / covered, 1) : 1;
    }
    const guint64 row = entrant->global.dimensions > 1 ? entrant->global.size[0] : 0;
    return count < BORDER ? count
                          : (guint64)((double)count * surplus + 0.5) + MIN(row + BORDER, count / 4);
}

// Lower is likelier. An exact fit is best, and a whole is better than a part.
static double misfit(const Setup *setup, const Argument *buffer, const Candidate *candidate)
{
    const double count = (double)candidate->count, needed = (double)buffer->needed;
    if (candidate->count == buffer->needed)
        return candidate->is_whole ? -2 : -1;
    if (candidate->count > buffer->needed)
        return candidate->is_whole && count <= needed * 4 ? 1 - needed / count
               : count <= needed * 2                      ? 2 - needed / count
                                                          : G_MAXDOUBLE;
    return candidate->is_whole && buffer->needed <= faulty_reach(setup, candidate->count)
               ? 1 - count / needed
               : G_MAXDOUBLE;
}

// Rows are as long as a size in the buffer's indices, or else as the launch is wide.
static void guess_rows(const Setup *setup, Argument *buffer)
{
    const Extent *global = &setup->entrants[0].global;
    const guint64 count = buffer->extent.size[0];
    guint64 width = global->dimensions > 1 && count == extent_volume(global) ? global->size[0] : 0;
    for (guint i = 0; i < setup->argument_count; i++) {
        const Argument *size = &setup->arguments[i];
        if (size->is_size && buffer->parameter.indexed_by >> i & 1 && size->number > 1 &&
            count % (guint64)size->number == 0 && count > (guint64)size->number) {
            width = (guint64)size->number;
            break;
        }
    }
    if (width)
        buffer->extent = (Extent){2, {width, count / width, 1}};
}

void guess_counts(Setup *setup)
{
    g_autoptr(GArray) candidates = list_candidates(setup);
    for (Argument *buffer = setup->arguments; buffer < setup->arguments + setup->argument_count;
         buffer++) {
        if (buffer->parameter.kind != TAKES_BUFFER || buffer->size_is_given)
            continue;
        const Candidate exact = {buffer->needed}, *best = &exact;
        double least = G_MAXDOUBLE;
        for (guint i = 0; i < candidates->len && !holds_offsets(buffer); i++) {
            const Candidate *candidate = &g_array_index(candidates, Candidate, i);
            if (misfit(setup, buffer, candidate) < least) {
                best = candidate;
                least = misfit(setup, buffer, best);
            }
        }
        buffer_resize(buffer, best->count, best->expression);
        guess_rows(setup, buffer);
    }
}
