#include "grade/download.h"

#include "base/text.h"
#include "grade/canvas.h"
#include "grade/match.h"

#include <stdlib.h>
#include <string.h>

// All three have the same named parts.
#define MOODLE_NAME "^(?<name>.+?)(?:_(?<id>\\d+))?_assignsubmission_[a-z]+_?(?<file>.*)$"
#define BLACKBOARD_NAME                                                                            \
    "^(?<name>.+?)_(?i:attempt|poging|tentative|tentativ[ao]|intento|versuch|forsøg|forsøk|"     \
    "försök)"                                                                                    \
    "_(?<time>\\d{4}(?:-\\d\\d){5})(?:_|(?=\\.txt$)|$)(?<file>.*)$"
#define D2L_NAME                                                                                   \
    "^(?<id>\\d+)-\\d+ - (?<name>.+?) ?- (?<date>(?:(?! - ).)*\\b20\\d\\d\\b.*?)(?: - "            \
    "(?<file>.+))?$"
// As in D2L's "Sep 24, 2026 926 PM" and Moodle's "Thursday, 24 September 2026, 21:26".
#define DATE                                                                                       \
    "(?i)^(?:[a-z]+day, )?(?:(?<early>\\d\\d?)\\.? )?(?<month>[a-z]{3})\\w*\\.?,? "                \
    "(?:(?<day>\\d\\d?),? )?"                                                                      \
    "(?<year>\\d{4}),? (?<hour>\\d\\d?)[:_.]?(?<minute>\\d\\d)\\s?(?:(?<half>[ap])\\.?m\\.?)?$"

static char *part_of(const GMatchInfo *match, const char *name)
{
    g_autofree char *part = g_match_info_fetch_named(match, name);
    return part && *part ? g_steal_pointer(&part) : NULL;
}

// All of the part's digits, as one number.
static guint64 number_in(const GMatchInfo *match, const char *name)
{
    g_autofree char *part = part_of(match, name);
    guint64 number = 0;
    for (const char *at = part; at && *at; at++)
        if (g_ascii_isdigit(*at))
            number = number * 10 + (guint64)(*at - '0');
    return number;
}

guint64 date_as_number(const char *date)
{
    static const char months[] = "jan feb mar apr may jun jul aug sep oct nov dec";
    static GRegex *regex;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex_once(&regex, DATE), date, 0, &match))
        return UNDATED;
    g_autofree char *name = part_of(match, "month"), *half = part_of(match, "half");
    const char *month = strcasestr(months, name);
    const guint64 day = number_in(match, "early") + number_in(match, "day");
    guint64 hour = number_in(match, "hour");
    if (half)
        hour = hour % 12 + (g_ascii_tolower(*half) == 'p' ? 12 : 0);
    if (!month || !day)
        return UNDATED;
    const guint64 days =
        (number_in(match, "year") * 100 + (guint64)(month - months) / 4 + 1) * 100 + day;
    return ((days * 100 + hour) * 100 + number_in(match, "minute")) * 100;
}

static void read_by_pattern(const GRegex *regex, const GPtrArray *members, GPtrArray *owners)
{
    for (guint i = 0; i < members->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex, ((const Node *)members->pdata[i])->name, 0, &match))
            continue;
        g_autofree char *date = part_of(match, "date");
        Owner *owner = owners->pdata[i] = g_new(Owner, 1);
        *owner = (Owner){.name = part_of(match, "name"),
                         .id = part_of(match, "id"),
                         .arrival.attempt = date ? date_as_number(date) : number_in(match, "time"),
                         .file = part_of(match, "file")};
    }
}

static void moodle_read(const GPtrArray *members, const Roster *roster G_GNUC_UNUSED,
                        GPtrArray *owners)
{
    static GRegex *regex;
    read_by_pattern(regex_once(&regex, MOODLE_NAME), members, owners);
}

static void d2l_read(const GPtrArray *members, const Roster *roster G_GNUC_UNUSED,
                     GPtrArray *owners)
{
    static GRegex *regex;
    read_by_pattern(regex_once(&regex, D2L_NAME), members, owners);
}

// A name starts TITLE_USERNAME, and either may have underscores of its own.
static void blackboard_read(const GPtrArray *members, const Roster *roster, GPtrArray *owners)
{
    static GRegex *regex;
    read_by_pattern(regex_once(&regex, BLACKBOARD_NAME), members, owners);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < owners->len; i++)
        if (owners->pdata[i])
            g_ptr_array_add(names, ((Owner *)owners->pdata[i])->name);
    g_autofree char *title = shared_prefix(names, "_", roster);
    for (guint i = 0; i < owners->len; i++) {
        Owner *owner = owners->pdata[i];
        if (owner && g_str_has_prefix(owner->name, title) && owner->name[strlen(title)])
            memmove(owner->name, owner->name + strlen(title),
                    strlen(owner->name) - strlen(title) + 1);
        if (owner && g_strcmp0(owner->file, ".txt") == 0) {
            g_free(owner->file);
            owner->file = g_strdup("receipt.txt");
        }
    }
}

typedef struct {
    const char *source, *title;
    void (*read)(const GPtrArray *members, const Roster *roster, GPtrArray *owners);
    // NULL where the names leave no doubt.
    Certainty (*certainty)(const GPtrArray *members, const GPtrArray *owners, const Roster *roster);
} System;

// Of two that fit equally many names, the first is taken.
static const System systems[] = {{"moodle", "Moodle", moodle_read},
                                 {"blackboard", "Blackboard", blackboard_read},
                                 {"d2l", "D2L", d2l_read},
                                 {"canvas", "Canvas", canvas_read, canvas_certainty}};

// Returns how many of the members have the system's form.
static guint read_as(const System *system, const GPtrArray *members, const Roster *roster,
                     Download *download)
{
    *download = (Download){system->source, system->title, IS,
                           g_ptr_array_new_with_free_func((GDestroyNotify)owner_free)};
    g_ptr_array_set_size(download->owners, (gint)members->len);
    system->read(members, roster, download->owners);
    g_autoptr(GHashTable) names = counts_new();
    guint fitting = 0;
    for (guint i = 0; i < members->len; i++) {
        Owner *owner = download->owners->pdata[i];
        const Node *member = members->pdata[i];
        download->unnamed += !owner && !member->children && is_work_name(member->name);
        if (!owner)
            continue;
        owner->source = system->source;
        // Small numbers may be a student's own, as in hw_1_2_max.cl.
        if (member->has_work && (owner->arrival.upload == 0 || owner->arrival.upload > 99))
            download->names += counts_add(names, owner->name) == 1;
        fitting++;
    }
    return fitting;
}

Download download_read(const Node *folder, const char *source, const Roster *roster)
{
    Download best = {0};
    guint most = 0;
    for (const System *system = systems; system < systems + G_N_ELEMENTS(systems); system++) {
        if (source && !g_str_equal(source, system->source))
            continue;
        g_auto(Download) download = {0};
        const guint fitting = read_as(system, folder->children, roster, &download);
        if (fitting > most && !source && system->certainty)
            download.certainty = system->certainty(folder->children, download.owners, roster);
        if (fitting <= most || download.certainty == IS_NOT)
            continue;
        download_clear(&best);
        best = download;
        download.owners = NULL;
        most = fitting;
    }
    return best;
}

void download_clear(Download *download)
{
    g_clear_pointer(&download->owners, g_ptr_array_unref);
}

char *download_owner_in(const char *path, const Roster *roster)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    for (char **part = parts; *part; part++) {
        const bool is_folder = part[1] && !archive_ending(*part);
        Node member = {.name = *part, .children = is_folder ? none : NULL, .has_work = true};
        const Node folder = {.children = &(GPtrArray){(gpointer[]){&member}, 1}};
        g_auto(Download) download = download_read(&folder, NULL, roster);
        if (download.names > 0)
            return owner_handle(download.owners->pdata[0]);
    }
    return NULL;
}
