// A text and a phrase are both cut down to the stems of their words, so that "coalesced" meets
// "coalescing" and "__syncthreads()" meets "syncthreads". A phrase is also looked for under its
// other usual names, which is how one language's terms find what was written in the other's.
#include "study/search.h"

#include "bank/forms.h"
#include "bank/wording.h"
#include "base/files.h"

#include <string.h>

enum { SHORTEST_STEM = 3 };
// What a match counts for a lesson. A mention in its text counts 1.
enum { IN_EXERCISE_NAME = 2, IN_STRESSED_TEXT = 5, TOPIC_IN_PHRASE = 30, IN_TITLE = 60 };

static const char *const synonyms[] = {
    "shared memory,local memory,smem",
    "syncthreads,barrier,synchronisation",
    "prefix sum,scan,running sum,cumulative sum",
    "thread,work-item",
    "thread block,work-group",
    "matmul,gemm,matrix multiplication,matrix multiply,matrix product,tiled product",
    "race condition,data race,race",
    "branch divergence,warp divergence,control divergence,thread divergence,divergent branch",
    "memory coalescing,coalescing",
    "thread coarsening,coarsening",
    "bounds check,boundary check,guard",
    "privatisation,private bins",
    "stream compaction,compaction,compact",
    "floating point,float",
    "texture,sampler",
    "shfl,warp shuffle",
    "spmv,sparse",
    "bfs,breadth-first search",
    "aos,array of structs,array of structures",
    "soa,struct of arrays,structure of arrays",
    "layernorm,layer norm,layer normalisation",
    "ghost cell,halo"};

static void cut_ending(GString *text, gsize word_start)
{
    static const char *const endings[] = {"ations", "ation", "tions", "tion", "ences",
                                          "ence",   "ents",  "ent",   "ing",  "ed",
                                          "es",     "s",     "e"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        const gsize length = strlen(endings[i]);
        if (text->len >= word_start + SHORTEST_STEM + length &&
            memcmp(text->str + text->len - length, endings[i], length) == 0 &&
            !g_str_has_suffix(text->str + word_start, "ss")) {
            g_string_truncate(text, text->len - length);
            return;
        }
    }
}

static bool is_in_word(char byte)
{
    return g_ascii_isalnum(byte) || (guchar)byte >= 0x80;
}

// Each stem has a space on both sides. A z becomes an s, so that both spellings of English meet.
static char *stems_of(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *lower =
        g_str_is_ascii(valid) ? g_ascii_strdown(valid, -1) : g_utf8_casefold(valid, -1);
    GString *stems = g_string_new(" ");
    for (const char *at = lower; *at;) {
        const gsize start = stems->len;
        for (; is_in_word(*at); at++)
            g_string_append_c(stems, *at == 'z' ? 's' : *at);
        if (stems->len == start) {
            at++;
            continue;
        }
        cut_ending(stems, start);
        g_string_append_c(stems, ' ');
    }
    return g_string_free(stems, FALSE);
}

// The stems of the phrase, and of its other names. Empty when it has no word.
static GPtrArray *query_new(const char *phrase)
{
    GPtrArray *query = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *own = stems_of(phrase);
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms) && query->len == 0; i++) {
        g_auto(GStrv) names = g_strsplit(synonyms[i], ",", 0);
        for (char **name = names; *name; name++)
            g_ptr_array_add(query, stems_of(*name));
        if (!g_ptr_array_find_with_equal_func(query, own, g_str_equal, NULL))
            g_ptr_array_set_size(query, 0);
    }
    if (query->len == 0 && own[1])
        g_ptr_array_add(query, g_steal_pointer(&own));
    return query;
}

static guint mentions(const GPtrArray *query, const char *text)
{
    g_autofree char *stems = stems_of(text);
    guint count = 0;
    for (guint i = 0; i < query->len; i++)
        for (const char *at = stems; (at = strstr(at, query->pdata[i])); at++)
            count++;
    return count;
}

static guint lesson_score(const GPtrArray *query, const char *topic, const char *lesson)
{
    g_autofree char *heading = g_strndup(lesson, strcspn(lesson, "\n"));
    guint score = mentions(query, lesson);
    if (mentions(query, heading) || mentions(query, topic))
        return score + IN_TITLE;
    // Every other part lies between asterisks, where a lesson defines a term.
    g_autofree char *marked = g_strdup(lesson);
    char *rest = NULL;
    bool is_stressed = false;
    for (const char *part = strtok_r(marked, "*", &rest); part && score;
         part = strtok_r(NULL, "*", &rest), is_stressed = !is_stressed)
        score += is_stressed && strlen(part) < 60 && mentions(query, part) ? IN_STRESSED_TEXT : 0;
    return score;
}

static void add_topic(const Bank *bank, const char *topic, GHashTable *found)
{
    for (guint i = 0; i < bank->ids->len; i++)
        if (id_is_within(bank->ids->pdata[i], topic))
            g_hash_table_add(found, bank->ids->pdata[i]);
}

static GPtrArray *lesson_topics(const Bank *bank)
{
    g_autofree char *folder = g_build_filename(bank->root, "lessons", NULL);
    GPtrArray *topics = folder_files(folder, ".md");
    for (guint i = 0; i < topics->len; i++)
        *strrchr(topics->pdata[i], '.') = '\0';
    return topics;
}

static guint topic_score(const Bank *bank, const GPtrArray *query, const char *topic)
{
    g_autofree char *lesson = bank_lesson_source(bank, topic);
    return lesson ? lesson_score(query, topic, lesson) : 0;
}

// If no exercise has the phrase, each lesson that has it brings in its whole topic.
static bool add_matches(const Bank *bank, const char *phrase, GHashTable *found)
{
    g_autoptr(GPtrArray) query = query_new(phrase), topics = lesson_topics(bank);
    bool has_any = false;
    for (guint i = 0; i < bank->ids->len; i++) {
        g_auto(Wording) wording = wording_read(bank, bank->ids->pdata[i]);
        if (mentions(query, wording.name->str) || mentions(query, wording.body->str)) {
            g_hash_table_add(found, bank->ids->pdata[i]);
            has_any = true;
        }
    }
    const guint before = g_hash_table_size(found);
    for (guint i = 0; i < topics->len && !has_any; i++)
        if (topic_score(bank, query, topics->pdata[i]) > 0)
            add_topic(bank, topics->pdata[i], found);
    return has_any || g_hash_table_size(found) > before;
}

// Whether it is a topic, an id, or all that follows a slash in just one id.
static bool is_exact(const Bank *bank, const char *name)
{
    g_autofree char *stem = source_stem(name), *tail = g_strconcat("/", stem, NULL);
    guint tails = 0;
    for (guint i = 0; i < bank->ids->len; i++) {
        if (id_is_within(bank->ids->pdata[i], stem))
            return true;
        tails += g_str_has_suffix(bank->ids->pdata[i], tail) ? 1 : 0;
    }
    return tails == 1 || strchr(name, '/');
}

static bool add_named(const Bank *bank, const char *name, GHashTable *found, GError **error)
{
    if (!is_exact(bank, name) && add_matches(bank, name, found))
        return true;
    g_autoptr(GPtrArray) ids = bank_select(bank, (const char *const[]){name, NULL}, error);
    for (guint i = 0; ids && i < ids->len; i++)
        g_hash_table_add(found, ids->pdata[i]);
    return ids != NULL;
}

GPtrArray *search_exercises(const Bank *bank, const char *const *names, GError **error)
{
    bool are_exact = true;
    for (const char *const *name = names; *name; name++)
        are_exact &= is_exact(bank, *name);
    if (are_exact)
        return bank_select(bank, names, error);
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    g_autofree char *phrase = g_strjoinv(" ", (char **)names);
    const bool is_phrase = names[1] && add_matches(bank, phrase, found);
    for (const char *const *name = names; *name && !is_phrase; name++)
        if (!add_named(bank, *name, found, error))
            return NULL;
    GPtrArray *ids = g_ptr_array_new();
    for (guint i = 0; i < bank->ids->len; i++)
        if (g_hash_table_contains(found, bank->ids->pdata[i]))
            g_ptr_array_add(ids, bank->ids->pdata[i]);
    return ids;
}

static gint compare_scores(gconstpointer a, gconstpointer b, gpointer scores)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(scores, *(const char *const *)b)) -
           GPOINTER_TO_INT(g_hash_table_lookup(scores, *(const char *const *)a));
}

static guint relevance(const Bank *bank, const char *topic, const char *phrase)
{
    g_autoptr(GPtrArray) query = query_new(phrase), own_name = query_new(topic);
    guint score = topic_score(bank, query, topic);
    score += score && mentions(own_name, phrase) ? TOPIC_IN_PHRASE : 0;
    for (guint i = 0; i < bank->ids->len; i++) {
        if (!id_is_within(bank->ids->pdata[i], topic))
            continue;
        g_auto(Wording) wording = wording_read(bank, bank->ids->pdata[i]);
        score += mentions(query, wording.name->str) ? IN_EXERCISE_NAME : 0;
    }
    return score;
}

static GPtrArray *ranked_topics(const Bank *bank, const char *const *phrases)
{
    g_autoptr(GHashTable) scores = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *topics = lesson_topics(bank);
    for (guint t = topics->len; t-- > 0;) {
        guint score = 0;
        for (const char *const *phrase = phrases; *phrase; phrase++)
            score += relevance(bank, topics->pdata[t], *phrase);
        if (score)
            g_hash_table_insert(scores, topics->pdata[t], GUINT_TO_POINTER(score));
        else
            g_ptr_array_remove_index(topics, t);
    }
    g_ptr_array_sort_with_data(topics, compare_scores, scores);
    return topics;
}

GPtrArray *search_lessons(const Bank *bank, const char *const *names, GError **error)
{
    g_autofree char *phrase = g_strjoinv(" ", (char **)names);
    g_autoptr(GPtrArray) all = lesson_topics(bank);
    const bool is_lesson = g_ptr_array_find_with_equal_func(all, phrase, g_str_equal, NULL);
    const bool is_searched = !is_lesson && !is_exact(bank, phrase);
    g_autoptr(GPtrArray) topics = is_searched
                                      ? ranked_topics(bank, (const char *const[]){phrase, NULL})
                                      : g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) words = g_strsplit(phrase, " ", 0);
    if (is_lesson) {
        g_ptr_array_add(topics, g_steal_pointer(&phrase));
    } else if (is_searched && topics->len == 0 && g_strv_length(words) > 1) {
        g_ptr_array_unref(topics);
        topics = ranked_topics(bank, (const char *const *)words);
    }
    if (topics->len > 0)
        return g_steal_pointer(&topics);
    g_autoptr(GPtrArray) ids = search_exercises(bank, names, error);
    if (!ids)
        return NULL;
    g_ptr_array_add(topics, id_topic(ids->pdata[0]));
    return g_steal_pointer(&topics);
}
