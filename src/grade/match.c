#include "grade/match.h"

#include "base/text.h"
#include "grade/walk.h"

#include <string.h>

// What browsers, Canvas and Moodle add to a name that is taken.
#define RESUBMISSION "(?:-(\\d{1,3})|-[0-9a-f-]{36}| ?\\((\\d{1,3})\\))$"

#define PACKED_NAME "(?i)\\.(gz|bz2|xz|zst|lz4?|z|zipx|z01|cab|iso|dmg|jar|part|crdownload)$"

typedef enum { FIT_LAST_PART, FIT_WHOLE_ID, FIT_EXACT } Fit;

struct Matcher {
    GHashTable *ids;   // each ending of an id, folded, to all the ids that have it
    GHashTable *items; // by id
    GRegex *resubmission;
};

// Editors and browsers may add a second ending.
#define ENDING(extensions) "(?i)\\.(" extensions ")(?:\\.\\1|(?:-\\d+)?\\.txt)?$"

static gsize ending_length(const GRegex *regex, const char *name)
{
    g_autoptr(GMatchInfo) ending = NULL;
    int start = 0, end = 0;
    if (g_regex_match(regex, name, 0, &ending))
        g_match_info_fetch_pos(ending, 0, &start, &end);
    return (gsize)(end - start);
}

static gpointer compile_endings(gpointer data)
{
    GRegex **endings = data;
    FOR_EACH_LANGUAGE (language) {
        g_autofree char *pattern = g_strdup_printf(ENDING("%s"), language->extension + 1);
        endings[language->index] = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    }
    return endings;
}

static gsize language_ending(const SourceLanguage *language, const char *name)
{
    static GRegex *endings[SOURCE_LANGUAGES];
    static GOnce once = G_ONCE_INIT;
    g_once(&once, compile_endings, (gpointer)endings);
    return ending_length(endings[language->index], name);
}

const SourceLanguage *kernel_language(const char *name)
{
    FOR_EACH_LANGUAGE (language)
        if (language_ending(language, name))
            return language;
    return NULL;
}

gsize kernel_ending(const char *name)
{
    const SourceLanguage *language = kernel_language(name);
    return language ? language_ending(language, name) : 0;
}

static gsize json_ending(const char *name)
{
    static GRegex *regex;
    return ending_length(regex_once(&regex, ENDING("json")), name);
}

bool is_work_name(const char *name)
{
    return kernel_ending(name) || (json_ending(name) && strcasestr(name, "answer")) ||
           g_str_has_suffix(name, STUDENT_FILE);
}

bool is_packed_name(const char *name)
{
    static GRegex *regex;
    return g_regex_match(regex_once(&regex, PACKED_NAME), name, 0, NULL);
}

char *name_stem(const char *name)
{
    return g_strndup(name, strlen(name) - kernel_ending(name) - archive_ending(name));
}

static char *folded(const char *name)
{
    return g_strdelimit(g_utf8_casefold(name, -1), "/\\_ ", '-');
}

static const char *next_part(const char *path)
{
    const char *slash = strpbrk(path, "/\\");
    return slash ? slash + 1 : NULL;
}

Matcher *matcher_new(const Bank *bank, const Terms *terms)
{
    Matcher *matcher = g_new(Matcher, 1);
    *matcher = (Matcher){
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref),
        g_hash_table_new(g_str_hash, g_str_equal), g_regex_new(RESUBMISSION, 0, 0, NULL)};
    for (guint i = 0; i < terms->items->len; i++)
        g_hash_table_insert(matcher->items, terms_item(terms, i)->id, terms->items->pdata[i]);
    for (guint i = 0; i < bank->ids->len; i++) {
        for (const char *tail = bank->ids->pdata[i]; tail; tail = next_part(tail)) {
            g_autofree char *key = folded(tail);
            if (!g_hash_table_contains(matcher->ids, key))
                g_hash_table_insert(matcher->ids, g_strdup(key), g_ptr_array_new());
            g_ptr_array_add(g_hash_table_lookup(matcher->ids, key), bank->ids->pdata[i]);
        }
    }
    return matcher;
}

void matcher_free(Matcher *matcher)
{
    g_hash_table_unref(matcher->ids);
    g_hash_table_unref(matcher->items);
    g_regex_unref(matcher->resubmission);
    g_free(matcher);
}

void match_clear(Match *match)
{
    g_free(match->why_not);
}

static Fit fit_of(const char *id, const char *tail)
{
    g_autofree char *own = folded(id), *given = folded(tail);
    return g_str_equal(id, tail)     ? FIT_EXACT
           : g_str_equal(own, given) ? FIT_WHOLE_ID
                                     : FIT_LAST_PART;
}

// Among ids that all end in `tail`.
static Match choose(const Matcher *matcher, const GPtrArray *ids, const char *tail, bool is_quiz)
{
    Fit best = FIT_LAST_PART;
    for (guint i = 0; i < ids->len; i++)
        best = MAX(best, fit_of(ids->pdata[i], tail));
    g_autoptr(GPtrArray) fitting = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    const Item *of_other_kind = NULL;
    for (guint i = 0; i < ids->len; i++) {
        const Item *item = g_hash_table_lookup(matcher->items, ids->pdata[i]);
        if (item && item->is_quiz != is_quiz)
            of_other_kind = item;
        else if (item && fit_of(item->id, tail) == best)
            g_ptr_array_add(fitting, item->id);
    }
    if (fitting->len == 1)
        return (Match){fitting->pdata[0], best};
    g_autofree char *all = g_strjoinv(" and ", (char **)fitting->pdata);
    if (fitting->len > 1)
        return (Match){.why_not = g_strconcat("fits ", all, NULL), .is_open = true};
    if (of_other_kind)
        return (Match){.why_not = g_strdup(is_quiz ? "is no quiz, and needs a kernel"
                                                   : "is a quiz, answered in " ANSWERS_FILE)};
    return (Match){.why_not = g_strdup(NOT_ASSIGNED)};
}

// Its rank is a Fit. With neither an id nor a reason, the bank has nothing of the kind.
static Match match_stem(const Matcher *matcher, const char *stem, bool is_json, bool is_quiz)
{
    for (const char *tail = stem; tail; tail = next_part(tail)) {
        g_autofree char *key = folded(tail);
        const GPtrArray *ids = is_json ? NULL : g_hash_table_lookup(matcher->ids, key);
        const bool is_answers = g_str_equal(key, "answers");
        if (!ids && !(is_json && (is_answers || g_str_equal(key, "student"))))
            continue;
        Match match = ids ? choose(matcher, ids, tail, is_quiz)
                          : (Match){is_answers ? ANSWERS_FILE : STUDENT_FILE, FIT_WHOLE_ID};
        match.rank = tail == stem ? match.rank : MIN(match.rank, FIT_WHOLE_ID);
        return match;
    }
    return (Match){0};
}

// Cuts it off the stem, and returns its number; 0 when there is none.
static guint64 cut_resubmission(const Matcher *matcher, char *stem)
{
    g_autoptr(GMatchInfo) found = NULL;
    int start = 0;
    if (!g_regex_match(matcher->resubmission, stem, 0, &found))
        return 0;
    g_match_info_fetch_pos(found, 0, &start, NULL);
    const char *suffix = stem + start;
    const guint64 number = g_ascii_strtoull(suffix + strspn(suffix, "- ("), NULL, 10);
    stem[start] = '\0';
    return MIN(number, 999) + 1;
}

static Match or_unknown(Match match)
{
    return match.id || match.why_not
               ? match
               : (Match){.why_not = g_strdup("fits no exercise"), .is_open = true};
}

// One extension, in lower case.
static bool is_plain_ending(const char *ending)
{
    return !ending[1 + strspn(ending + 1, "abcdefghijklmnopqrstuvwxyz")];
}

Match match_file(const Matcher *matcher, const char *path)
{
    const bool is_json = json_ending(path) > 0;
    const gsize start = strlen(path) - (is_json ? json_ending(path) : kernel_ending(path));
    if (!path[start])
        return or_unknown((Match){0});
    g_autofree char *stem = g_strndup(path, start);
    Match match = match_stem(matcher, stem, is_json, false);
    guint64 version = 0;
    for (guint64 number = 0;
         !match.id && !match.why_not && (number = cut_resubmission(matcher, stem));) {
        version += number;
        match = match_stem(matcher, stem, is_json, false);
    }
    const bool as_check_reads = match.id && (is_json ? g_str_equal(path, match.id)
                                                     : match.rank == FIT_EXACT && !version &&
                                                           is_plain_ending(path + start));
    const guint64 fit = as_check_reads ? FIT_EXACT : MIN(match.rank, FIT_WHOLE_ID);
    match.rank =
        fit << 48 | (guint64)(G_MAXUINT16 - path_parts(path)) << RANK_VERSION_BITS | version;
    return or_unknown(match);
}

Match match_quiz(const Matcher *matcher, const char *name)
{
    return or_unknown(match_stem(matcher, name, false, true));
}
