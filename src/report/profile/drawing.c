// Draws where a warp's lanes went: onto sectors, onto banks, or two ways at a branch.
#include "report/profile/parts.h"

enum { WORDS_IN_SECTOR = SECTOR_BYTES / BANK_BYTES, SECTOR_COLUMNS = 39, BANK_LABEL = 10 };

static const char *idle_mark(const Page *page)
{
    return page->unicode ? "·" : ".";
}

// The lanes whose first byte lies in this word.
static guint32 lanes_at(const SampleRequest *request, guint32 word)
{
    guint32 lanes = 0;
    for (guint lane = 0; lane < REQUEST_LANES; lane++)
        lanes |= (guint32)(request->addresses[lane] / BANK_BYTES == word) << lane;
    return lanes & request->lanes;
}

// Three columns: the first of the lanes, with a plus if there are more. Returns whether there are.
static bool add_lanes(Page *page, Style style, guint32 lanes)
{
    const bool has_more = (lanes & (lanes - 1)) != 0;
    if (lanes)
        page_add(page, style, "%2d%c", __builtin_ctz(lanes), has_more ? '+' : ' ');
    else
        page_add(page, STYLE_FAINT, " %s ", idle_mark(page));
    return has_more;
}

static void add_legend(Page *page, const char *legend, bool has_plus, guint left_out,
                       const char *unit)
{
    g_autofree char *more =
        left_out ? g_strdup_printf("And %u more %s. ", left_out, unit) : g_strdup("");
    g_autofree char *text =
        g_strconcat(more, legend, has_plus ? " With a +, other lanes share the word." : "", NULL);
    page_add_wrapped(page, STYLE_FAINT, "  ", text);
}

static bool add_sector(Page *page, const SampleRequest *request, guint32 sector, guint32 first)
{
    const guint32 words = MAX(request->width / BANK_BYTES, 1);
    bool has_plus = false;
    page_add(page, STYLE_FAINT, "  sector %-4u[", sector - first);
    for (guint32 word = sector * WORDS_IN_SECTOR; word < (sector + 1) * WORDS_IN_SECTOR; word++) {
        if (word % words && lanes_at(request, word - word % words))
            page_add(page, STYLE_GOOD, "-- ");
        else
            has_plus |= add_lanes(page, STYLE_GOOD, lanes_at(request, word));
    }
    page_add(page, STYLE_FAINT, "]");
    return has_plus;
}

// The lowest sector of the request that is `from` or above; G_MAXUINT32 when there is none.
static guint32 next_sector(const SampleRequest *request, guint32 from)
{
    guint32 lowest = G_MAXUINT32;
    for (guint lane = 0; lane < REQUEST_LANES; lane++)
        if (request->lanes >> lane & 1 && request->addresses[lane] / SECTOR_BYTES >= from)
            lowest = MIN(lowest, request->addresses[lane] / SECTOR_BYTES);
    return lowest;
}

void page_add_sectors(Page *page, const SampleRequest *request, guint rows)
{
    const guint across = MAX(page->width / SECTOR_COLUMNS, 1);
    const guint shown = MIN(request->cost, rows * across);
    const guint32 first = next_sector(request, 0);
    bool has_plus = false;
    for (guint32 i = 0, sector = first; i < shown; i++, sector = next_sector(request, sector + 1)) {
        has_plus |= add_sector(page, request, sector, first);
        if ((i + 1) % across == 0 || i + 1 == shown)
            page_add(page, STYLE_PLAIN, "\n");
    }
    add_legend(page, "A number is a lane, and a dot is 4 bytes that go unused.", has_plus,
               request->cost - shown, "sectors");
}

typedef struct {
    guint32 lanes[REQUEST_LANES][BANK_COUNT]; // by pass, then by the bank that they start in
    bool waits[REQUEST_LANES];                // the pass is a conflict
    guint32 banks;                            // a bit for each that is used
    guint count;
} Passes;

static void share_out(const SampleRequest *request, Passes *passes)
{
    const guint32 together = CLAMP(request->together, 1, REQUEST_LANES);
    for (guint32 start = 0; start < REQUEST_LANES; start += together) {
        const guint first_pass = passes->count;
        guint depths[BANK_COUNT] = {0};
        for (guint32 left = request->lanes & G_MAXUINT32 >> (REQUEST_LANES - together) << start;
             left;) {
            const guint32 word = request->addresses[__builtin_ctz(left)] / BANK_BYTES;
            const guint bank = word % BANK_COUNT, pass = first_pass + depths[bank]++;
            passes->lanes[pass][bank] = lanes_at(request, word) & left;
            passes->waits[pass] = pass > first_pass;
            passes->banks |= 1U << bank;
            passes->count = MAX(passes->count, pass + 1);
            left &= ~passes->lanes[pass][bank];
        }
    }
}

static bool add_passes(Page *page, const Passes *passes, guint32 banks, guint rows)
{
    bool has_plus = false;
    page_add(page, STYLE_FAINT, "%-*s", BANK_LABEL - 1, "  bank");
    for (guint32 left = banks; left; left &= left - 1)
        page_add(page, STYLE_FAINT, "%4d", __builtin_ctz(left));
    for (guint pass = 0; pass < rows; pass++) {
        page_add(page, STYLE_FAINT, "\n  pass %-3u", pass + 1);
        for (guint32 left = banks; left; left &= left - 1) {
            page_add(page, STYLE_PLAIN, " ");
            has_plus |= add_lanes(page, passes->waits[pass] ? STYLE_WARNING : STYLE_GOOD,
                                  passes->lanes[pass][__builtin_ctz(left)]);
        }
    }
    page_add(page, STYLE_PLAIN, "\n");
    return has_plus;
}

void page_add_banks(Page *page, const SampleRequest *request, guint rows)
{
    g_autofree Passes *passes = g_new0(Passes, 1);
    share_out(request, passes);
    const guint across = MIN(room_within(page->width, BANK_LABEL) / 4, BANK_COUNT / 2);
    const guint blocks = ((guint)__builtin_popcount(passes->banks) + across - 1) / across;
    const guint shown = MIN(passes->count, MAX(rows / blocks, 2));
    bool has_plus = false;
    for (guint32 left = passes->banks; left;) {
        const guint32 before = left;
        for (guint i = 0; i < across; i++)
            left &= left - 1;
        has_plus |= add_passes(page, passes, before & ~left, shown);
    }
    add_legend(page,
               request->width > BANK_BYTES
                   ? "A number is a lane, at the first of its banks."
                   : "A number is a lane. A bank serves one word in a pass.",
               has_plus, passes->count - shown, passes->count - shown > 1 ? "passes" : "pass");
}

void page_add_split(Page *page, const guint32 parted[2])
{
    static const char *const labels[] = {"one way", "the other"};
    const int step = page->width >= 80 ? 2 : 1;
    page_add(page, STYLE_FAINT, "  lane       ");
    for (guint lane = 0; lane < REQUEST_LANES; lane += 8)
        page_add(page, STYLE_FAINT, "%-*u", lane < 24 ? 8 * step : 0, lane);
    for (guint way = 0; way < 2; way++) {
        page_add(page, STYLE_FAINT, "\n  %-*s", 12 - step, labels[way]);
        for (guint lane = 0; lane < REQUEST_LANES; lane++) {
            const bool goes = parted[way] >> lane & 1;
            page_add(page, goes ? STYLE_GOOD : STYLE_FAINT, "%*s%s", step - 1, "",
                     goes ? "#" : idle_mark(page));
        }
    }
    page_add(page, STYLE_PLAIN, "\n");
}
