// Canvas names a file NAME[_LATE]_USER_UPLOAD_FILE. Nothing but the two numbers marks that form, so
// one name can have several readings (lab_1_101_9001_max.cl), and a name that Canvas never wrote
// can have one (cs_4780_1_alice.zip). Both are settled by how a reading fits the other names.
#include "grade/canvas.h"

#include "base/text.h"
#include "grade/match.h"

#include <string.h>

// Text and link entries have no upload number.
#define REST "_(?:([1-9]\\d{0,17})_|(?=(?:text|link)\\.html$))(.+)$"
#define NAMED "_(LATE_|late_)?([1-9]\\d*)" REST
#define ANONYMOUS "(LATE_)?(" CANVAS_ANONYMOUS "[^_]+)" REST
// The name's first numbers are a date.
#define DATED                                                                                      \
    "^(?:(?!_\\d+_).)*_(20\\d\\d_\\d\\d?_|\\d\\d?_\\d\\d?_(20)?\\d\\d\\b|20\\d\\d[01]\\d[0-3]\\d_" \
    "\\d{3,6}_)"

enum { LONGEST_NUMBER = 20 };

// What the readings of all names have in common.
typedef struct {
    GHashTable *certain;     // handles that are some name's only reading
    GHashTable *handles;     // how many readings give each
    GHashTable *ids_of_name; // how many ids go with each name
    GHashTable *uploads;     // how many readings give each handle and upload
    guint certain_digits[LONGEST_NUMBER], certain_count;
} Evidence;

static guint digits_of(guint64 number)
{
    return number < 10 ? 1 : 1 + digits_of(number / 10);
}

static Owner *reading_at(const GRegex *regex, const char *member, const char *at)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, at, G_REGEX_MATCH_ANCHORED, &match))
        return NULL;
    g_autofree char *late = g_match_info_fetch(match, 1), *upload = g_match_info_fetch(match, 3);
    Owner *owner = g_new(Owner, 1);
    *owner = (Owner){.id = g_match_info_fetch(match, 2),
                     .late = *late != '\0',
                     .arrival.upload = g_ascii_strtoull(upload, NULL, 10),
                     .file = g_match_info_fetch(match, 4)};
    owner->name =
        at > member ? g_strndup(member, (gsize)(at - member)) : g_steal_pointer(&owner->id);
    return owner;
}

static GPtrArray *readings_of(const char *member)
{
    static GRegex *named, *anonymous;
    GPtrArray *readings = g_ptr_array_new_with_free_func((GDestroyNotify)owner_free);
    Owner *owner = reading_at(regex_once(&anonymous, ANONYMOUS), member, member);
    if (owner) {
        g_ptr_array_add(readings, owner);
        return readings;
    }
    for (const char *at = strchr(member, '_'); at && !(owner && owner->late);
         at = strchr(at + 1, '_'))
        if ((owner = reading_at(regex_once(&named, NAMED), member, at)))
            g_ptr_array_add(readings, owner);
    return readings;
}

static char *upload_key(const Owner *owner)
{
    g_autofree char *handle = owner_handle(owner);
    return g_strdup_printf("%s/%" G_GUINT64_FORMAT, handle, owner->arrival.upload);
}

static void add_evidence(Evidence *evidence, const GPtrArray *readings)
{
    for (guint i = 0; i < readings->len; i++) {
        const Owner *owner = readings->pdata[i];
        g_autofree char *handle = owner_handle(owner), *upload = upload_key(owner);
        if (counts_add(evidence->handles, handle) == 1)
            counts_add(evidence->ids_of_name, owner->name);
        counts_add(evidence->uploads, upload);
        if (readings->len > 1)
            continue;
        counts_add(evidence->certain, handle);
        evidence->certain_digits[digits_of(owner->arrival.upload)]++;
        evidence->certain_count++;
    }
}

static guint merit_of(const Owner *owner, const Evidence *evidence, const Roster *roster)
{
    g_autofree char *handle = owner_handle(owner), *key = upload_key(owner);
    const char *id = owner->id ? owner->id : owner->name;
    const guint64 upload = owner->arrival.upload;
    const guint proofs = (guint)owner->late + roster_has(roster, id) +
                         (counts_of(evidence->certain, handle) > 0) +
                         (counts_of(evidence->uploads, key) == 1);
    // One download's uploads are numbered alike, and Canvas has more files than users.
    const guint signs = (guint)(!upload || evidence->certain_digits[digits_of(upload)] * 2 >=
                                               evidence->certain_count) +
                        (!upload || upload > g_ascii_strtoull(id, NULL, 10)) +
                        (counts_of(evidence->ids_of_name, owner->name) == 1);
    // A number of one or two digits is likelier a group's than a user's.
    return 16 * proofs + 2 * signs + (guint)MIN(strlen(id), 3);
}

// A file that is no work, and whose numbers are a date (roster_2026_10_03.csv) or far smaller than
// those of the download.
static bool is_stray(const Node *member, const Owner *owner, const Evidence *evidence)
{
    static GRegex *date;
    guint longer = 0;
    for (guint digits = digits_of(owner->arrival.upload) + 2; digits < LONGEST_NUMBER; digits++)
        longer += evidence->certain_digits[digits];
    return !member->has_work &&
           ((owner->arrival.upload && longer * 2 >= evidence->certain_count && longer > 0) ||
            g_regex_match(regex_once(&date, DATED), member->name, 0, NULL));
}

void canvas_read(const GPtrArray *members, const Roster *roster, GPtrArray *owners)
{
    g_autoptr(GHashTable) certain = counts_new(), handles = counts_new(), ids = counts_new(),
                          uploads = counts_new();
    Evidence evidence = {certain, handles, ids, uploads};
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < members->len; i++) {
        g_ptr_array_add(all, readings_of(((const Node *)members->pdata[i])->name));
        add_evidence(&evidence, all->pdata[i]);
    }
    for (guint i = 0; i < members->len; i++) {
        GPtrArray *readings = all->pdata[i];
        guint best = 0;
        for (guint j = 1; j < readings->len; j++)
            if (merit_of(readings->pdata[j], &evidence, roster) >
                merit_of(readings->pdata[best], &evidence, roster))
                best = j;
        if (readings->len > 0 && !is_stray(members->pdata[i], readings->pdata[best], &evidence))
            owners->pdata[i] = g_ptr_array_steal_index(readings, best);
    }
}

// How many members speak for Canvas, and how many against.
typedef struct {
    guint fitting, working, files, marked, known_ids; // for
    guint others, clashes, merged, small, capitals, known_names;
} Votes;

// One student's several archives are Canvas's if others use those names too (part1.zip). If each
// name is unique (alice.zip), they may be different students' after all.
static guint count_merged(const GPtrArray *members, const GPtrArray *owners)
{
    g_autoptr(GHashTable) files = counts_new(), names = counts_new();
    for (guint i = 0; i < members->len; i++) {
        const Owner *owner = owners->pdata[i];
        if (owner) {
            counts_add(files, owner->file);
            counts_add(names, owner->name);
        }
    }
    guint merged = 0;
    for (guint i = 0; i < members->len; i++) {
        const Owner *owner = owners->pdata[i];
        merged += owner && archive_ending(owner->file) && counts_of(names, owner->name) > 1 &&
                  counts_of(files, owner->file) == 1;
    }
    return merged;
}

// cs_4780_1001_ann_max.cl and cs_4780_1002_bob_max.cl read as two files of one student. Signs that
// a lone student is none: the uploads are numbered below the id, or two files end alike.
static bool is_course_name(const GPtrArray *members, const GPtrArray *owners)
{
    g_autoptr(GHashTable) names = counts_new(), files = counts_new(), words = counts_new();
    bool has_sign = false;
    for (guint i = 0; i < members->len; i++) {
        const Owner *owner = owners->pdata[i];
        if (!owner || !owner->id || !((const Node *)members->pdata[i])->has_work)
            continue;
        counts_add(names, owner->name);
        has_sign |= owner->arrival.upload < g_ascii_strtoull(owner->id, NULL, 10);
        const char *tail = strchr(owner->file, '_');
        if (counts_add(files, owner->file) > 1 || !tail)
            continue;
        has_sign |= counts_add(words, tail) > 1;
    }
    return has_sign && g_hash_table_size(names) == 1 && g_hash_table_size(files) > 1;
}

static Votes count_votes(const GPtrArray *members, const GPtrArray *owners, const Roster *roster)
{
    Votes votes = {.merged = count_merged(members, owners)};
    g_autoptr(GHashTable) handles = counts_new(), ids = counts_new(), uploads = counts_new();
    for (guint i = 0; i < members->len; i++) {
        const Node *member = members->pdata[i];
        const Owner *owner = owners->pdata[i];
        votes.others += !owner && member->has_work;
        if (!owner)
            continue;
        g_autofree char *handle = owner_handle(owner), *key = upload_key(owner);
        g_autofree char *stem = name_stem(owner->file), *whole = name_stem(member->name);
        g_autofree char *lower = g_ascii_strdown(owner->name, -1);
        votes.fitting++;
        votes.working += member->has_work;
        votes.files += !member->children && is_work_name(owner->file);
        votes.marked += owner->late || !owner->id || !owner->arrival.upload;
        votes.known_ids += owner->id && roster_has(roster, owner->id) &&
                           (strlen(owner->id) > 2 || roster_has(roster, owner->name));
        g_autofree char *word = g_strndup(stem, strcspn(stem, "_"));
        votes.known_names +=
            roster_has(roster, stem) || roster_has(roster, word) || roster_has(roster, whole);
        votes.small +=
            owner->id && owner->arrival.upload < MIN(g_ascii_strtoull(owner->id, NULL, 10), 100);
        votes.capitals += !g_str_equal(lower, owner->name);
        votes.clashes +=
            (guint)(counts_add(uploads, key) > 1) +
            (counts_add(handles, handle) == 1 && owner->id && counts_add(ids, owner->id) > 1);
    }
    return votes;
}

Certainty canvas_certainty(const GPtrArray *members, const GPtrArray *owners, const Roster *roster)
{
    const Votes votes = count_votes(members, owners, roster);
    bool has_file = false;
    for (guint i = 0; i < members->len; i++)
        has_file |= owners->pdata[i] && !((const Node *)members->pdata[i])->children;
    if (!has_file || (votes.working < votes.others && !votes.files && !votes.marked))
        return IS_NOT;
    if (votes.marked || (!votes.clashes && votes.known_ids * 2 > votes.fitting))
        return IS;
    if (votes.clashes)
        return votes.files || votes.clashes * 10 < votes.fitting ? MAY_BE : IS_NOT;
    if (votes.files && is_course_name(members, owners))
        return votes.known_names * 2 > votes.fitting ? IS_NOT : MAY_BE;
    if (votes.files || (votes.merged * 2 < votes.fitting && votes.small < votes.fitting))
        return IS;
    // Canvas writes names in lower case.
    return votes.capitals || votes.known_names * 2 > votes.fitting ? IS_NOT : MAY_BE;
}
