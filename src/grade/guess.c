// There are two clues: an exercise's name among the words of the file's name (flo_squares.cl), and
// the name of a kernel that the exercise's starter has too. The whole bank is searched, so that
// work on an exercise that is not assigned is not taken for an assigned one.
#include "grade/guess.h"

#include "bank/exercise.h"
#include "base/files.h"
#include "base/text.h"
#include "grade/content.h"
#include "grade/match.h"

#include <string.h>

#define KERNEL_HEAD "\\b(?:__kernel|kernel|__global__)\\b[^;{}]{0,200}?\\bvoid\\s+(\\w+)\\s*\\("

typedef struct {
    const char *id;
    char *id_words, *name_words; // of all of the id, and of its last part
    GHashTable *kernels;         // their names
    bool is_assigned;            // and a code exercise
} Known;

struct Guesser {
    GArray *exercises;      // Known
    GHashTable *handed_out; // texts, as bare_code gives them
};

static GHashTable *text_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

// "-flo-scale-add-2-" for "flo_ScaleAdd2".
static char *words_of(const char *name)
{
    GString *words = g_string_new("-");
    for (const char *at = name; *at; at++) {
        const bool starts = at > name && ((g_ascii_isupper(*at) && g_ascii_islower(at[-1])) ||
                                          !g_ascii_isdigit(*at) != !g_ascii_isdigit(at[-1]));
        const bool separates = (guchar)*at < 0x80 && !g_ascii_isalnum(*at);
        if ((starts || separates) && words->str[words->len - 1] != '-')
            g_string_append_c(words, '-');
        if (!separates)
            g_string_append_c(words, g_ascii_tolower(*at));
    }
    return g_string_free(g_string_append_c(words, '-'), FALSE);
}

static void add_kernels(GHashTable *names, const char *text)
{
    static GRegex *regex;
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex_once(&regex, KERNEL_HEAD), text, 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL))
        g_hash_table_add(names, g_match_info_fetch(match, 1));
}

static void read_bank_kernels(Guesser *guesser, const Bank *bank)
{
    g_autofree char *folder = g_build_filename(bank->root, "kernels", NULL);
    g_autoptr(GPtrArray) files = folder_files(folder, "");
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *path = g_build_filename(folder, files->pdata[i], NULL);
        g_autofree char *text = source_read(path, NULL), *id = name_stem(files->pdata[i]);
        guint index = 0;
        if (text)
            g_hash_table_add(guesser->handed_out, bare_code(text));
        if (text && g_ptr_array_find_with_equal_func(bank->ids, id, g_str_equal, &index))
            add_kernels(g_array_index(guesser->exercises, Known, index).kernels, text);
    }
}

static void known_clear(gpointer data)
{
    Known *known = data;
    g_free(known->id_words);
    g_free(known->name_words);
    g_hash_table_unref(known->kernels);
}

Guesser *guesser_new(const Bank *bank, const Terms *terms)
{
    Guesser *guesser = g_new(Guesser, 1);
    *guesser = (Guesser){g_array_new(FALSE, FALSE, sizeof(Known)), text_set_new()};
    g_array_set_clear_func(guesser->exercises, known_clear);
    for (guint i = 0; i < bank->ids->len; i++) {
        const char *id = bank->ids->pdata[i], *slash = strrchr(id, '/');
        const int index = terms_index_of(terms, id);
        const Known known = {id, words_of(id), words_of(slash ? slash + 1 : id), text_set_new(),
                             index >= 0 && !terms_item(terms, (guint)index)->is_quiz};
        g_array_append_val(guesser->exercises, known);
    }
    g_hash_table_add(guesser->handed_out, g_strdup(""));
    g_hash_table_add(guesser->handed_out, g_strdup("{}"));
    read_bank_kernels(guesser, bank);
    return guesser;
}

void guesser_free(Guesser *guesser)
{
    g_array_unref(guesser->exercises);
    g_hash_table_unref(guesser->handed_out);
    g_free(guesser);
}

bool is_handed_out(const Guesser *guesser, const char *text)
{
    g_autofree char *key = bare_code(text);
    return g_hash_table_contains(guesser->handed_out, key);
}

typedef struct {
    const Known *known;
    const char *named_by; // the words of the path that name it, or NULL
    bool has_kernel;
} Clue;

static bool share_a_name(GHashTable *first, GHashTable *second)
{
    GHashTableIter each;
    gpointer name = NULL;
    g_hash_table_iter_init(&each, first);
    while (g_hash_table_iter_next(&each, &name, NULL))
        if (g_hash_table_contains(second, name))
            return true;
    return false;
}

static GArray *find_clues(const Guesser *guesser, const char *path, GHashTable *kernels)
{
    const char *slash = strrchr(path, '/');
    g_autofree char *all = words_of(path), *last = words_of(slash ? slash + 1 : path);
    GArray *clues = g_array_new(FALSE, FALSE, sizeof(Clue));
    for (guint i = 0; i < guesser->exercises->len; i++) {
        const Known *known = &g_array_index(guesser->exercises, Known, i);
        const Clue clue = {known,
                           !strstr(last, known->name_words) ? NULL
                           : strstr(all, known->id_words)   ? known->id_words
                                                            : known->name_words,
                           share_a_name(known->kernels, kernels)};
        if (clue.named_by || clue.has_kernel)
            g_array_append_val(clues, clue);
    }
    return clues;
}

// The "max" in row-max.cl does not name the exercise max.
static bool is_part_of_longer(const GArray *clues, const Clue *clue)
{
    for (guint i = 0; clue->named_by && i < clues->len; i++) {
        const Clue *other = &g_array_index(clues, Clue, i);
        if (other->named_by && other->has_kernel >= clue->has_kernel &&
            strlen(other->named_by) > strlen(clue->named_by) &&
            strstr(other->named_by, clue->named_by))
            return true;
    }
    return false;
}

Guess guess_exercise(const Guesser *guesser, const char *path, const char *text)
{
    g_autoptr(GHashTable) kernels = text_set_new();
    if (text)
        add_kernels(kernels, text);
    g_autoptr(GArray) clues = find_clues(guesser, path, kernels);
    bool by_name = false, by_kernel = false, by_both = false;
    for (guint i = 0; i < clues->len; i++) {
        const Clue *clue = &g_array_index(clues, Clue, i);
        by_name |= clue->named_by != NULL;
        by_kernel |= clue->has_kernel;
        by_both |= clue->named_by && clue->has_kernel;
    }
    Guess guess = {g_ptr_array_new_null_terminated(1, NULL, TRUE), clues->len > 0,
                   g_hash_table_size(kernels) > 0};
    for (guint i = 0; i < clues->len; i++) {
        const Clue *clue = &g_array_index(clues, Clue, i);
        if (clue->known->is_assigned && (!by_both || (clue->named_by && clue->has_kernel)) &&
            !is_part_of_longer(clues, clue))
            g_ptr_array_add(guess.ids, (gpointer)clue->known->id);
    }
    guess.is_certain = guess.ids->len == 1 && (by_both || !by_name || !by_kernel);
    for (guint i = 0; !guess.has_clue && i < guesser->exercises->len; i++) {
        const Known *known = &g_array_index(guesser->exercises, Known, i);
        if (known->is_assigned)
            g_ptr_array_add(guess.ids, (gpointer)known->id);
    }
    return guess;
}

static gboolean is_in_set(gpointer name, gpointer value G_GNUC_UNUSED, gpointer set)
{
    return g_hash_table_contains(set, name);
}

GPtrArray *guess_other_exercises(const Guesser *guesser, const char *id, const char *text)
{
    g_autoptr(GHashTable) kernels = text_set_new();
    add_kernels(kernels, text);
    const Known *all = &g_array_index(guesser->exercises, Known, 0);
    const Known *end = all + guesser->exercises->len;
    for (const Known *known = all; known < end; known++)
        if (g_str_equal(known->id, id))
            g_hash_table_foreach_remove(kernels, is_in_set, known->kernels);
    GPtrArray *ids = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const Known *known = all; known < end; known++)
        if (known->is_assigned && share_a_name(kernels, known->kernels))
            g_ptr_array_add(ids, (gpointer)known->id);
    return ids;
}

void guess_clear(Guess *guess)
{
    g_clear_pointer(&guess->ids, g_ptr_array_unref);
}
