#include "grade/copies.h"

#include "grade/fingerprint.h"

#include <math.h>
#include <stdlib.h>

// bench/copies.py measures what these numbers find, and what they report wrongly.
#define WHOLE_SHARE 0.85
#define PARTIAL_SHARE 0.5
enum {
    WHOLE_EVIDENCE = 300,   // the least evidence that goes with WHOLE_SHARE
    PARTIAL_EVIDENCE = 700, // and with PARTIAL_SHARE
    FEWEST_TOKENS = 30,     // beyond the starter; with fewer, evidence is never strong
    FEWEST_FOR_WEAK = 15,   // and with fewer still, a source is never reported
    TOKENS_OF_PROOF = 100,  // with so many, the same tokens count as the same file
    SMALLEST_CROWD = 5,     // fewer students are never "most of the class"
    CLASS_PER_GROUP = 8,    // a group that shares an outline is at most an eighth of the class
    CLASS_FOR_LOOSE = 12,   // in a smaller class, too many share a loose outline by chance,
    TOKENS_FOR_LOOSE = 60,  // unless the sources are this long
    MOST_PARTNERS = 10,     // that one source is compared with in full
    NEIGHBOURS = 16,        // among a feature's holders, on either side, that may become partners
};

// A feature or an outline, and the sources that have it.
typedef struct {
    GArray *holders; // guint, rising
    bool in_starter;
} Holding;

// A feature of one source.
typedef struct {
    const Feature *feature;
    const Holding *holding;
    guint place;   // among the holders
    double weight; // 0 when the feature recurs in the source, but for the first time
} Held;

typedef struct {
    Fingerprint fingerprint;
    GArray *held; // Held, by hash, without the starter's
    double weight[FORMS];
    guint new_tokens; // in statements that the starter lacks
    double likeness;  // to the source whose partners are being sought
} Source;

typedef struct {
    const char *const *texts;
    Source *sources;
    guint count;
    GHashTable *holdings; // by a feature's hash
    GHashTable *given;    // the shapes of the starters' statements
    GHashTable *compared; // pairs of places
    GHashTable *reported; // likewise
    GArray *pairs;
} Search;

static void holding_free(gpointer data)
{
    g_array_unref(((Holding *)data)->holders);
    g_free(data);
}

static Holding *holding_of(GHashTable *holdings, guint64 hash)
{
    Holding *holding = g_hash_table_lookup(holdings, &hash);
    if (!holding) {
        holding = g_new(Holding, 1);
        *holding = (Holding){g_array_new(FALSE, FALSE, sizeof(guint))};
        g_hash_table_insert(holdings, g_memdup2(&hash, sizeof hash), holding);
    }
    return holding;
}

static void add_starter(const Search *search, const char *text)
{
    g_auto(Fingerprint) starter = fingerprint_of(text);
    for (guint i = 0; i < starter.features->len; i++)
        holding_of(search->holdings, g_array_index(starter.features, Feature, i).hash)->in_starter =
            true;
    for (guint i = 0; i < starter.statements->len; i++)
        g_hash_table_add(
            search->given,
            g_memdup2(&g_array_index(starter.statements, Statement, i).shape, sizeof(guint64)));
}

static bool is_given(const Search *search, const Statement *statement)
{
    return g_hash_table_contains(search->given, &statement->shape);
}

static const Statement *statement_of(const Source *source, guint index)
{
    return &g_array_index(source->fingerprint.statements, Statement, index);
}

static void add_source(const Search *search, guint index)
{
    Source *source = &search->sources[index];
    *source =
        (Source){fingerprint_of(search->texts[index]), g_array_new(FALSE, FALSE, sizeof(Held))};
    for (guint i = 0; i < source->fingerprint.features->len; i++) {
        const Feature *feature = &g_array_index(source->fingerprint.features, Feature, i);
        Holding *holding = holding_of(search->holdings, feature->hash);
        const bool recurs = i > 0 && feature[-1].hash == feature->hash;
        if (holding->in_starter)
            continue;
        if (!recurs)
            g_array_append_val(holding->holders, index);
        const Held held = {feature, holding, holding->holders->len - 1, recurs ? 0 : feature->size};
        g_array_append_val(source->held, held);
    }
    for (guint i = 0; i < source->fingerprint.statements->len; i++)
        if (!is_given(search, statement_of(source, i)))
            source->new_tokens += statement_of(source, i)->tokens;
}

static bool is_most_of_class(guint students, guint count)
{
    return students >= SMALLEST_CROWD && 2 * students > count;
}

// How surprising it is that two students share a feature, by how many of the others have it. A
// small class says little about what is usual, so there every feature weighs less.
static double rarity(guint holders, guint count)
{
    if (is_most_of_class(holders, count))
        return 0;
    const double surprise = log((count + 1.0) / (MAX(holders, 2) - 1));
    return surprise * surprise;
}

static void weigh(Source *source, guint count)
{
    for (guint i = 0; i < source->held->len; i++) {
        Held *held = &g_array_index(source->held, Held, i);
        const guint holders = held->holding->holders->len;
        held->weight *= rarity(holders, count);
        // Unused variables are the cheapest padding.
        if (holders > 1 || !statement_of(source, held->feature->statement)->is_idle)
            source->weight[held->feature->form] += held->weight;
    }
}

static int by_number(const void *a, const void *b)
{
    return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

static bool holds(const Holding *holding, guint index)
{
    return bsearch(&index, holding->holders->data, holding->holders->len, sizeof index, by_number);
}

static GArray *shared_lines(const Search *search, guint index, guint other)
{
    const Source *source = &search->sources[index];
    const guint count = source->fingerprint.statements->len;
    g_autofree bool *is_shared = g_new0(bool, count);
    for (guint i = 0; i < source->held->len; i++) {
        const Held *held = &g_array_index(source->held, Held, i);
        is_shared[held->feature->statement] |= holds(held->holding, other);
    }
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0, line = 0; i < count; i++) {
        const Statement *statement = statement_of(source, i);
        if (is_shared[i] && !is_given(search, statement))
            for (line = MAX(line, statement->first_line); line <= statement->last_line; line++)
                g_array_append_val(lines, line);
    }
    return lines;
}

// 0 unless the evidence is strong.
static double score_of(const Search *search, guint index, guint other)
{
    const Source *a = &search->sources[index], *b = &search->sources[other];
    double shared[FORMS] = {0}, score = 0;
    for (guint i = 0; i < a->held->len; i++) {
        const Held *held = &g_array_index(a->held, Held, i);
        shared[held->feature->form] += holds(held->holding, other) ? held->weight : 0;
    }
    for (guint form = 0; form < FORMS; form++)
        if (shared[form] > 0)
            score = MAX(score, MIN(1, shared[form] / sqrt(a->weight[form] * b->weight[form])));
    // The larger the class, the more chances there are of a coincidence.
    const double evidence =
        (shared[FORM_SPELT] + shared[FORM_EXACT] + shared[FORM_LOOSE]) / log(search->count + 1);
    const bool is_whole_copy = score >= WHOLE_SHARE && evidence >= WHOLE_EVIDENCE;
    const bool is_partial_copy = score >= PARTIAL_SHARE && evidence >= PARTIAL_EVIDENCE;
    return is_whole_copy || is_partial_copy ? score : 0;
}

// False when the pair was there already.
static bool add_pair(const Search *search, GHashTable *pairs, guint a, guint b)
{
    const guint64 key = (guint64)MIN(a, b) * search->count + MAX(a, b);
    return g_hash_table_add(pairs, g_memdup2(&key, sizeof key));
}

static void report(const Search *search, guint a, guint b, double score, bool is_strong)
{
    const guint first = MIN(a, b), second = MAX(a, b);
    if (score == 0 || !add_pair(search, search->reported, a, b))
        return;
    const CopyPair pair = {
        {first, second},
        score,
        is_strong,
        {shared_lines(search, first, second), shared_lines(search, second, first)}};
    g_array_append_val(search->pairs, pair);
}

// The same file is reported however many handed it in, since the class's habits cannot explain it.
static void pair_same_files(const Search *search)
{
    g_autoptr(GHashTable) latest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree guint *earlier = g_new0(guint, search->count); // counted from 1; 0 for none
    for (guint i = 0; i < search->count; i++) {
        const Source *source = &search->sources[i];
        if (source->new_tokens < FEWEST_TOKENS)
            continue;
        char *key = source->new_tokens < TOKENS_OF_PROOF
                        ? g_strdup(search->texts[i])
                        : g_strdup_printf("%" G_GUINT64_FORMAT, source->fingerprint.spelling);
        earlier[i] = GPOINTER_TO_UINT(g_hash_table_lookup(latest, key));
        g_hash_table_insert(latest, key, GUINT_TO_POINTER(i + 1));
        guint other = earlier[i];
        for (guint n = 0; other && n < MOST_PARTNERS; n++, other = earlier[other - 1])
            report(search, i, other - 1, 1, true);
    }
}

static gint by_likeness(gconstpointer a, gconstpointer b, gpointer data)
{
    const Source *sources = data;
    const double x = sources[*(const guint *)a].likeness, y = sources[*(const guint *)b].likeness;
    return (x < y) - (x > y);
}

// Comparing every pair would take quadratic time. A copy shares its rare features, whose holders
// are few, so the likeliest partners show in a bounded look at each feature's holders.
static void pair_with_likeliest(const Search *search, guint index)
{
    const GArray *all = search->sources[index].held;
    g_autoptr(GArray) met = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < all->len; i++) {
        const Held *held = &g_array_index(all, Held, i);
        const guint end = MIN(held->holding->holders->len, held->place + NEIGHBOURS + 1);
        for (guint at = held->place - MIN(held->place, NEIGHBOURS); held->weight > 0 && at < end;
             at++) {
            const guint other = g_array_index(held->holding->holders, guint, at);
            Source *source = &search->sources[other];
            if (other == index || source->new_tokens < FEWEST_TOKENS)
                continue;
            if (source->likeness == 0)
                g_array_append_val(met, other);
            source->likeness += held->weight / sqrt(source->weight[held->feature->form]);
        }
    }
    g_array_sort_with_data(met, by_likeness, search->sources);
    for (guint i = 0; i < met->len; i++) {
        const guint other = g_array_index(met, guint, i);
        search->sources[other].likeness = 0;
        if (i < MOST_PARTNERS && add_pair(search, search->compared, index, other))
            report(search, index, other, score_of(search, MIN(index, other), MAX(index, other)),
                   true);
    }
}

static GHashTable *table_by_number(GDestroyNotify value_free)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, value_free);
}

// The more students have one outline, the likelier it is the obvious way to write the kernel.
static guint largest_group(Outline outline, guint count)
{
    return outline == OUTLINE_NESTED
               ? CLAMP(count / CLASS_PER_GROUP, SMALLEST_CROWD, MOST_PARTNERS + 1)
               : 2;
}

static void pair_same_outlines(const Search *search, Outline outline)
{
    g_autoptr(GHashTable) groups = table_by_number(holding_free);
    const guint fewest = outline == OUTLINE_LOOSE && search->count < CLASS_FOR_LOOSE
                             ? TOKENS_FOR_LOOSE
                             : FEWEST_FOR_WEAK;
    for (guint i = 0; i < search->count; i++)
        if (search->sources[i].new_tokens >= fewest)
            g_array_append_val(
                holding_of(groups, search->sources[i].fingerprint.outlines[outline])->holders, i);
    GHashTableIter each;
    g_hash_table_iter_init(&each, groups);
    for (gpointer group; g_hash_table_iter_next(&each, NULL, &group);) {
        const GArray *members = ((const Holding *)group)->holders;
        if (members->len > largest_group(outline, search->count) ||
            is_most_of_class(members->len, search->count))
            continue;
        for (guint a = 0; a < members->len; a++)
            for (guint b = 0; b < a; b++)
                report(search, g_array_index(members, guint, a), g_array_index(members, guint, b),
                       1, false);
    }
}

static gint by_score(gconstpointer a, gconstpointer b)
{
    const CopyPair *x = a, *y = b;
    const int by_first = by_number(&x->sources[0], &y->sources[0]);
    return x->score != y->score ? (x->score < y->score) - (x->score > y->score)
           : by_first           ? by_first
                                : by_number(&x->sources[1], &y->sources[1]);
}

static void pair_clear(gpointer data)
{
    const CopyPair *pair = data;
    g_array_unref(pair->lines[0]);
    g_array_unref(pair->lines[1]);
}

GArray *copies_find(const char *const *sources, guint count, const char *const *starters)
{
    g_autofree Source *all = g_new(Source, count);
    g_autoptr(GHashTable) holdings = table_by_number(holding_free), given = table_by_number(NULL),
                          compared = table_by_number(NULL), reported = table_by_number(NULL);
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(CopyPair));
    g_array_set_clear_func(pairs, pair_clear);
    const Search search = {sources, all, count, holdings, given, compared, reported, pairs};
    for (; *starters; starters++)
        add_starter(&search, *starters);
    for (guint i = 0; i < count; i++)
        add_source(&search, i);
    for (guint i = 0; i < count; i++)
        weigh(&all[i], count);
    pair_same_files(&search);
    for (guint i = 0; i < count; i++)
        if (all[i].new_tokens >= FEWEST_TOKENS)
            pair_with_likeliest(&search, i);
    for (Outline outline = 0; outline < OUTLINES; outline++)
        pair_same_outlines(&search, outline);
    for (guint i = 0; i < count; i++) {
        fingerprint_clear(&all[i].fingerprint);
        g_array_unref(all[i].held);
    }
    g_array_sort(pairs, by_score);
    return pairs;
}
