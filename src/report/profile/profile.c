#include "base/text.h"
#include "judge/costs.h"
#include "report/profile/parts.h"
#include "report/table.h"
#include "report/terminal.h"
#include "run/vocabulary.h"

void page_say_for(Page *page, const Source *source, Style style, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *reworded = reword(source->language, text);
    page_add_wrapped(page, style, "", reworded);
}

double arithmetic_intensity(const RunFacts *facts, guint64 operations)
{
    const guint64 sectors =
        facts->counts[COUNT_GLOBAL_LOAD_SECTORS] + facts->counts[COUNT_GLOBAL_STORE_SECTORS];
    return sectors ? (double)operations / (double)(sectors * SECTOR_BYTES) : -1;
}

// A row of the totals has one count, and the next where it has a name for that.
typedef struct {
    const char *label, *unit, *next_unit;
    CountKind kind;
} TotalRow;

static void add_total(Table *table, Style style, const TotalRow *row, const guint64 *counts)
{
    const guint64 count = counts[row->kind], next = counts[row->kind + 1];
    const char *plural = text_plural(count);
    if (!row->next_unit || count == 0)
        table_add(table, style, "%lu", count);
    else if (!row->unit)
        table_add(table, style, "%lu, of which %lu %s", count, next, row->next_unit);
    else
        table_add(table, style, "%lu %s%s, %lu %s%s", count, row->unit, plural, next,
                  row->next_unit, text_plural(next));
}

static void add_totals(Page *page, const Profile *profile, const Source *source)
{
    static const TotalRow rows[] = {
        {"global loads", "request", "sector", COUNT_GLOBAL_LOAD_REQUESTS},
        {"global stores", "request", "sector", COUNT_GLOBAL_STORE_REQUESTS},
        {"local loads", "request", "conflict", COUNT_LOCAL_LOAD_REQUESTS},
        {"local stores", "request", "conflict", COUNT_LOCAL_STORE_REQUESTS},
        {"atomics", NULL, NULL, COUNT_ATOMICS},
        {"branches", NULL, "divergent", COUNT_BRANCHES}};
    const guint64 *yours = profile->run->facts.counts, *theirs = profile->reference.counts;
    const bool compares = profile->has_reference && theirs[COUNT_BRANCHES] != UNKNOWN_COUNT;
    g_auto(Table) table = table_of(compares ? 3 : 2, ALIGN_LEFT);
    table_add(&table, STYLE_FAINT, "Totals");
    table_add(&table, STYLE_FAINT, "%s", compares ? "yours" : "");
    if (compares)
        table_add(&table, STYLE_FAINT, "reference");
    for (const TotalRow *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        if (!yours[row->kind] && !(compares && theirs[row->kind]))
            continue;
        g_autofree char *label = reword(source->language, row->label);
        const bool is_costlier =
            compares && count_is_costlier(yours, theirs, row->kind + (row->next_unit != NULL));
        table_add(&table, STYLE_PLAIN, "  %s", label);
        add_total(&table, is_costlier ? STYLE_WARNING : STYLE_PLAIN, row, yours);
        if (compares)
            add_total(&table, STYLE_PLAIN, row, theirs);
    }
    if (table.cells->len > table.columns)
        page_add_table(page, "", &table);
    if (profile->has_reference && !compares)
        page_say(page, STYLE_FAINT, "This bank was published without the reference's totals.");
}

static void add_resources(Page *page, const RunFacts *facts, const Source *source, const Card *card)
{
    static const char *const limits[] = {"", " The work-group's size is what limits it.",
                                         " Local memory is what limits it."};
    const bool in_floats = facts->float_operations > 0;
    const double intensity = arithmetic_intensity(facts, in_floats ? facts->float_operations
                                                                   : facts->integer_operations);
    if (intensity > 0)
        page_say(page, STYLE_FAINT, "Arithmetic intensity: %.*f %s operations for each byte moved.",
                 intensity < 0.1 ? 3 : 2, intensity, in_floats ? "float" : "integer");
    else if (intensity == 0)
        page_say(page, STYLE_FAINT,
                 "Arithmetic intensity: 0, since it does no arithmetic on its data.");
    const Occupancy occupancy = occupancy_on(card, facts->group_items, facts->group_local_bytes);
    page_say_for(page, source, STYLE_FAINT,
                 "Work-groups of %u with %u bytes of local memory: %u%% occupancy on %s.%s",
                 facts->group_items, facts->group_local_bytes, occupancy.percent, card->name,
                 limits[occupancy.limit]);
}

static void add_faults(Page *page, const Run *run, const Source *source)
{
    const Finding *first = findings_first(run->findings);
    if (run->lines->len > 0)
        page_say(page, verdict_style(first->verdict), "%s: %s", verdict_names[first->verdict],
                 run->buffers->len ? "fix this first, since the figures may change with it."
                                   : "the figures cover the run until it was stopped.");
    else
        page_say(page, verdict_style(first->verdict), "%s", verdict_names[first->verdict]);
    page_add_finding(page, first, source->path, source->text);
}

void page_add_profile(Page *page, const Profile *profile, const Source *source, const Card *card)
{
    const Run *run = profile->run;
    const Cost worst = run->findings->len ? (Cost){0} : worst_cost(profile);
    if (run->lines->len > 0 || run->findings->len == 0) {
        g_autofree char *name = g_path_get_basename(source->path);
        page_say(page, STYLE_BOLD, "%s, in the case \"%s\"", name, profile->case_name);
        page_add_line_figures(page, run->lines, source, worst.line ? worst.line->line : 0);
        page_add_gap(page);
        add_totals(page, profile, source);
        add_resources(page, &run->facts, source, card);
        page_add_gap(page);
    }
    if (run->findings->len > 0)
        add_faults(page, run, source);
    else
        page_add_worst(page, profile, worst, source);
    if (profile->output_is_wrong)
        page_say(page, STYLE_BAD, "The output is not right yet. `gpuquiz check` says why.");
}
