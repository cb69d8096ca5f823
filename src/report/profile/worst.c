// Picks the cost that matters most, and explains it.
#include "base/text.h"
#include "judge/costs.h"
#include "report/listing.h"
#include "report/profile/parts.h"

#include <string.h>

enum { PROFILE_ROWS = 4, MUCH_MORE_WORK = 2, LONGEST_REPEAT = 140 };

// Roughly what one too many of each costs a GPU.
static const struct {
    CountKind kind;
    guint weight;
} weights[] = {{COUNT_GLOBAL_LOAD_SECTORS, 4},
               {COUNT_GLOBAL_STORE_SECTORS, 4},
               {COUNT_LOCAL_LOAD_CONFLICTS, 1},
               {COUNT_LOCAL_STORE_CONFLICTS, 1},
               {COUNT_DIVERGENT_BRANCHES, 2}};

static bool has_totals(const Profile *profile)
{
    return profile->has_reference && profile->reference.counts[COUNT_BRANCHES] != UNKNOWN_COUNT;
}

guint64 cost_waste(Cost cost)
{
    const Traffic traffic = count_traffic(cost.kind);
    return traffic == TRAFFIC_KINDS ? cost.line->counts[cost.kind] : cost.line->excess[traffic];
}

static guint64 beyond_reference(const Profile *profile, CountKind kind)
{
    const guint64 yours = profile->run->facts.counts[kind];
    return has_totals(profile) ? yours - MIN(yours, profile->reference.counts[kind]) : 0;
}

// Waste that the reference avoids comes first, then any waste, and then the busiest access.
Cost worst_cost(const Profile *profile)
{
    const GArray *lines = profile->run->lines;
    Cost worst = {0};
    guint64 most[3] = {0};
    for (guint i = 0; i < lines->len * G_N_ELEMENTS(weights); i++) {
        const LineProfile *line = &g_array_index(lines, LineProfile, i / G_N_ELEMENTS(weights));
        const CountKind kind = weights[i % G_N_ELEMENTS(weights)].kind;
        const guint weight = weights[i % G_N_ELEMENTS(weights)].weight;
        const Traffic traffic = count_traffic(kind);
        const guint64 waste = cost_waste((Cost){line, kind}) * weight;
        const guint64 rank[3] = {
            MIN(waste, beyond_reference(profile, kind) * weight), waste,
            traffic == TRAFFIC_KINDS ? 0 : line->counts[traffic_requests(traffic)] * weight};
        const guint place = rank[0] != most[0] ? 0 : rank[1] != most[1] ? 1 : 2;
        if (rank[place] > most[place]) {
            worst = (Cost){line, kind};
            memcpy(most, rank, sizeof most);
        }
    }
    return worst;
}

static void add_picture(Page *page, Cost cost, const Source *source, Style style, guint rows)
{
    const LineProfile *line = cost.line;
    const Traffic traffic = count_traffic(cost.kind);
    if (traffic == TRAFFIC_KINDS) {
        page_say(page, style,
                 "Line %u: a warp's lanes part at %lu of its %lu branches. Here is one:",
                 line->line, line->counts[COUNT_DIVERGENT_BRANCHES], line->counts[COUNT_BRANCHES]);
        page_add_split(page, line->parted);
        return;
    }
    const SampleRequest *request = &line->worst[traffic];
    const bool is_local = traffic_is_local(traffic);
    const bool loads = traffic == TRAFFIC_GLOBAL_LOAD || traffic == TRAFFIC_LOCAL_LOAD;
    g_autofree char *least = request->cost > request->least
                                 ? g_strdup_printf("where %u would do", request->least)
                                 : g_strdup("the fewest possible");
    page_say_for(page, source, style, "Line %u: one warp's %s %s takes %u %s, %s.", line->line,
                 is_local ? "local" : "global", loads ? "load" : "store", request->cost,
                 is_local ? (request->cost == 1 ? "pass" : "passes")
                          : (request->cost == 1 ? "sector" : "sectors"),
                 least);
    (is_local ? page_add_banks : page_add_sectors)(page, request, rows);
}

void page_add_count_picture(Page *page, const GArray *lines, CountKind kind, const Source *source)
{
    const Traffic traffic = count_traffic(kind);
    const LineProfile *line =
        costliest_line(lines, kind == COUNT_BRANCHES ? COUNT_DIVERGENT_BRANCHES : kind);
    if (!line && traffic != TRAFFIC_KINDS)
        line = costliest_line(lines, traffic_requests(traffic));
    if (!line)
        return;
    page_add_gap(page);
    add_picture(page, (Cost){line, kind}, source, STYLE_PLAIN, REQUEST_LANES);
}

// A kernel can waste no sector, and still move everything many times or compute too much.
static void add_extra_work(Page *page, const Profile *profile, const Source *source)
{
    const Run *run = profile->run;
    for (CountKind kind = COUNT_GLOBAL_LOADS; kind <= COUNT_GLOBAL_STORES; kind++) {
        const guint64 yours = run->facts.counts[kind], theirs = profile->reference.counts[kind];
        if (theirs == 0 || yours < theirs * MUCH_MORE_WORK)
            continue;
        g_autofree char *label = count_label(kind);
        page_say_for(page, source, STYLE_WARNING,
                     "The kernel makes %.1f times the reference's %s. Move each value only once, "
                     "and a whole vector where you can.",
                     (double)yours / (double)theirs, label);
        return;
    }
    const LineProfile *busiest = NULL;
    guint64 steps = 0;
    for (guint i = 0; i < run->lines->len; i++) {
        const LineProfile *line = &g_array_index(run->lines, LineProfile, i);
        busiest = !busiest || line->steps > busiest->steps ? line : busiest;
        steps += line->steps;
    }
    if (steps && run->facts.steps >= profile->reference.steps * MUCH_MORE_WORK)
        page_say(page, STYLE_WARNING,
                 "The kernel does %.1f times the reference's work, %lu%% of it in line %u.",
                 (double)run->facts.steps / (double)profile->reference.steps,
                 busiest->steps * 100 / steps, busiest->line);
}

static void add_other_costs(Page *page, const Profile *profile, Cost worst, const Source *source)
{
    g_autoptr(GString) others = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(weights); i++) {
        const CountKind kind = weights[i].kind;
        const LineProfile *line = costliest_line(profile->run->lines, kind);
        g_autofree char *label = count_label(kind);
        if (kind != worst.kind && line &&
            count_is_costlier(profile->run->facts.counts, profile->reference.counts, kind))
            g_string_append_printf(others, "%s%s in line %u", others->len ? ", " : "", label,
                                   line->line);
    }
    if (others->len)
        page_say_for(page, source, STYLE_PLAIN, "Also costly: %s.", others->str);
}

void page_add_worst(Page *page, const Profile *profile, Cost worst, const Source *source)
{
    // On a terminal, the listing has probably scrolled away.
    g_autofree char *code = worst.line ? text_line(source->text, worst.line->line) : NULL;
    if (code && page->rows != UNLIMITED_ROOM && strlen(g_strstrip(code)) <= LONGEST_REPEAT)
        page_add_listing(page, code, worst.line->line);
    if (worst.line)
        add_picture(page, worst, source, STYLE_BOLD, PROFILE_ROWS);
    if (!worst.line || cost_waste(worst) == 0) {
        page_say(page, STYLE_GOOD, "No sector is wasted, no lanes conflict, and no warp diverges.");
    } else {
        g_autofree char *advice = cost_advice(worst);
        const bool is_needed = has_totals(profile) && beyond_reference(profile, worst.kind) == 0;
        page_say_for(page, source, is_needed ? STYLE_PLAIN : STYLE_WARNING, "%s%s",
                     is_needed ? "The reference does no better here. " : "", advice);
    }
    if (!has_totals(profile))
        return;
    add_extra_work(page, profile, source);
    add_other_costs(page, profile, worst, source);
}
