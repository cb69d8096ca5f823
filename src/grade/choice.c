#include "grade/choice.h"

#include "bank/student.h"
#include "base/text.h"
#include "grade/match.h"

#include <string.h>

// What students call a file or a folder that is not the one to grade.
#define SET_ASIDE "(?i)(?<![a-z])(old|backup|bak|copy|draft|orig|original|te?mp|scratch)s?(?![a-z])"

struct FileChoice {
    GArray *candidates, *doubts;
    GStringChunk *texts;
    const SourceLanguage *preferred;
};

FileChoice *choice_new(void)
{
    FileChoice *choice = g_new(FileChoice, 1);
    *choice = (FileChoice){g_array_new(FALSE, FALSE, sizeof(Candidate)),
                           g_array_new(FALSE, FALSE, sizeof(Doubt)), g_string_chunk_new(256),
                           OPENCL_LANGUAGE};
    return choice;
}

void choice_free(FileChoice *choice)
{
    g_array_unref(choice->candidates);
    g_array_unref(choice->doubts);
    g_string_chunk_free(choice->texts);
    g_free(choice);
}

static void keep(FileChoice *choice, const char **text)
{
    *text = *text ? g_string_chunk_insert_const(choice->texts, *text) : NULL;
}

void choice_add_candidate(FileChoice *choice, Candidate candidate)
{
    keep(choice, &candidate.file);
    keep(choice, &candidate.member);
    keep(choice, &candidate.digest);
    keep(choice, &candidate.unread);
    g_array_append_val(choice->candidates, candidate);
}

void choice_add_doubt(FileChoice *choice, Doubt doubt)
{
    keep(choice, &doubt.file);
    keep(choice, &doubt.why);
    g_array_append_val(choice->doubts, doubt);
}

void choice_prefer(FileChoice *choice, const SourceLanguage *language)
{
    choice->preferred = language;
}

bool choice_has_candidates(const FileChoice *choice, bool is_own)
{
    for (guint i = 0; i < choice->candidates->len; i++)
        if (!is_own || !g_array_index(choice->candidates, Candidate, i).is_starter)
            return true;
    return false;
}

// Negative when `a` is the likelier, and 0 when nothing tells.
static int compare_claims(const Candidate *a, const Candidate *b)
{
    // Canvas numbers the files of one attempt in no useful order, so a guess gains nothing by it.
    const guint64 claims[][2] = {{a->is_chosen, b->is_chosen},
                                 {!a->is_starter, !b->is_starter},
                                 {!a->is_refused, !b->is_refused},
                                 {a->arrival.attempt, b->arrival.attempt},
                                 {a->rank ? a->arrival.upload : 0, b->rank ? b->arrival.upload : 0},
                                 {a->rank, b->rank},
                                 {a->is_preferred, b->is_preferred}};
    for (size_t i = 0; i < G_N_ELEMENTS(claims); i++)
        if (claims[i][0] != claims[i][1])
            return claims[i][0] > claims[i][1] ? -1 : 1;
    return 0;
}

// The names come last, so that the order of an archive's members decides nothing.
static int compare_candidates(gconstpointer first, gconstpointer second)
{
    const Candidate *a = first, *b = second;
    int order = strcmp(a->id, b->id);
    order = order ? order : compare_claims(a, b);
    order = order ? order : strcmp(a->file, b->file);
    return order ? order : strcmp(a->member, b->member);
}

static bool is_tie(const Candidate *best, const Candidate *other)
{
    const bool is_unordered = best->arrival.attempt == UNDATED && !best->is_chosen;
    return !other->is_starter && !other->is_refused &&
           g_strcmp0(best->digest, other->digest) != 0 &&
           (is_unordered || compare_claims(best, other) == 0);
}

static bool lies_in(const char *file, const char *archive)
{
    return g_str_has_prefix(file, archive) && file[strlen(archive)] == '/';
}

static bool casts_doubt(const Doubt *doubt, const Candidate *best)
{
    if (best->is_chosen || (doubt->id && !g_str_equal(doubt->id, best->id)))
        return false;
    const Arrival own = best->arrival, other = doubt->arrival;
    return best->is_starter || doubt->kind == DOUBT_OWNER ||
           (doubt->kind >= DOUBT_KERNEL && other.attempt > own.attempt) ||
           (doubt->kind == DOUBT_ARCHIVE && other.attempt == own.attempt &&
            (other.upload > own.upload || lies_in(best->file, doubt->file) ||
             own.attempt == UNDATED));
}

// `all` are one exercise's candidates, the likeliest first.
static char *why_held(const FileChoice *choice, const Candidate *all, guint count)
{
    for (guint i = 0; i < choice->doubts->len; i++)
        if (casts_doubt(&g_array_index(choice->doubts, Doubt, i), all))
            return g_strdup(g_array_index(choice->doubts, Doubt, i).why);
    for (const Candidate *other = all + 1; other < all + count; other++) {
        const bool is_named_alike = g_str_equal(all->file, other->file);
        if (is_tie(all, other))
            return g_strdup_printf("%s and %s differ, and either may be the one to grade; pick one "
                                   "with --use",
                                   is_named_alike ? all->member : all->file,
                                   is_named_alike ? other->member : other->file);
    }
    return g_strdup(all->unread);
}

// Whether `other` lost by its name, folder or language alone, as squares_final.cl does to
// squares.cl.
static bool is_rival(const Candidate *best, const Candidate *other)
{
    static GRegex *regex;
    const bool lost_by_name = other->arrival.upload >= best->arrival.upload &&
                              other->rank >> RANK_VERSION_BITS != best->rank >> RANK_VERSION_BITS;
    return !best->is_chosen && !other->is_starter && !other->is_refused &&
           g_strcmp0(best->digest, other->digest) != 0 &&
           other->arrival.attempt == best->arrival.attempt &&
           (lost_by_name || other->language != best->language) &&
           !g_regex_match(regex_once(&regex, SET_ASIDE), other->file, 0, NULL);
}

static char *why_held_on_failure(const Candidate *all, guint count)
{
    for (const Candidate *other = all + 1; other < all + count; other++)
        if (is_rival(all, other))
            return g_strdup_printf("%s does not pass, and %s may be the one to grade; pick one "
                                   "with --use",
                                   all->file, other->file);
    return NULL;
}

static void decide_exercise(const FileChoice *choice, const Candidate *all, guint count,
                            Submission *submission)
{
    Piece *piece = submission_add_piece(submission, all->id, all->file);
    piece->unread = why_held(choice, all, count);
    piece->digest = piece->unread ? NULL : g_strdup(all->digest);
    piece->is_retried = all->is_retried;
    submission->has_work |= !all->is_starter && !g_str_has_suffix(all->id, ".json");
    piece->if_failed = why_held_on_failure(all, count);
    if (all->may_be_garbled && !all->is_chosen)
        piece->if_not_built = g_strdup_printf(
            "%s does not build, but it is not UTF-8 and its code may have been misread; name it, "
            "or a copy in UTF-8, with --use",
            all->file);
    for (const Candidate *other = all + 1; other < all + count; other++)
        if (!other->unread)
            strays_add(submission->strays, other->file,
                       other->is_starter ? "is the unchanged starter of %s"
                       : piece->unread   ? "is one of several files for %s"
                                         : "gave way to another file for %s",
                       other->id);
}

void choice_decide(FileChoice *choice, Submission *submission)
{
    for (guint i = 0; i < choice->candidates->len; i++) {
        Candidate *candidate = &g_array_index(choice->candidates, Candidate, i);
        candidate->is_preferred = candidate->language == choice->preferred;
    }
    g_array_sort(choice->candidates, compare_candidates);
    const Candidate *all = (const Candidate *)(void *)choice->candidates->data;
    guint64 latest = 0;
    for (guint start = 0, end = 0; start < choice->candidates->len; start = end) {
        while (end < choice->candidates->len && g_str_equal(all[end].id, all[start].id))
            end++;
        decide_exercise(choice, all + start, end - start, submission);
        if (!g_str_equal(all[start].id, STUDENT_FILE))
            latest = MAX(latest, all[start].arrival.attempt);
    }
    submission->attempt = latest == UNDATED ? 0 : latest;
    for (guint i = 0; i < choice->doubts->len; i++) {
        const Doubt *doubt = &g_array_index(choice->doubts, Doubt, i);
        if (!doubt->id && !submission->unread)
            submission->unread = g_strdup(doubt->why);
        else if (doubt->id && !submission_piece(submission, doubt->id))
            submission_add_piece(submission, doubt->id, doubt->file)->unread = g_strdup(doubt->why);
    }
}
