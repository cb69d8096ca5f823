// Similar kernels, in the reports that only the instructor reads.
#include "report/class/gradebook.h"

#include "base/text.h"
#include "grade/similar.h"

enum { MOST_SIDE_BY_SIDE = 200, WORTH_NAMING = 3 /* exercises */ };

void json_add_similar(cJSON *object, const Gradebook *book)
{
    cJSON *list = book->similar ? cJSON_AddArrayToObject(object, "similar") : NULL;
    for (guint i = 0; list && i < book->similar->len; i++) {
        const SimilarPair *pair = &g_array_index(book->similar, SimilarPair, i);
        cJSON *entry = json_append_object(list);
        json_add_text(entry, "id", pair->item->id);
        cJSON *names = cJSON_AddArrayToObject(entry, "names");
        json_add_text(names, NULL, pair->works[0].name);
        json_add_text(names, NULL, pair->works[1].name);
        cJSON_AddNumberToObject(entry, "score", pair->score);
        json_add_text(entry, "evidence", pair->is_strong ? "strong" : "weak");
        cJSON_AddNumberToObject(entry, "alike_in", pair->alike_in);
    }
}

// They come first.
static guint count_strong(const GArray *pairs)
{
    guint count = 0;
    while (count < pairs->len && g_array_index(pairs, SimilarPair, count).is_strong)
        count++;
    return count;
}

void page_add_similar(Page *page, const Gradebook *book)
{
    if (!book->similar || book->similar->len == 0)
        return;
    const guint strong = count_strong(book->similar), weak = book->similar->len - strong;
    page_add_gap(page);
    if (strong > 0)
        page_say(page, STYLE_WARNING, "%u pair%s of kernels look%s alike.", strong,
                 text_plural(strong), strong == 1 ? "s" : "");
    if (weak > 0) {
        const SimilarPair *first = &g_array_index(book->similar, SimilarPair, strong);
        page_say(page, STYLE_PLAIN, "%u pair%s of short kernels match%s, which may be chance.",
                 weak, text_plural(weak), weak == 1 ? "es" : "");
        if (first->alike_in >= WORTH_NAMING)
            page_say(page, STYLE_WARNING, "%s and %s are alike in %u exercises.",
                     first->works[0].name, first->works[1].name, first->alike_in);
    }
    page_say(page, STYLE_PLAIN,
             "This changes no score. The class page (--out or --html) shows them side by side.");
}

static bool is_among(gconstpointer data, guint line)
{
    const GArray *lines = data;
    for (guint i = 0; i < lines->len; i++)
        if (g_array_index(lines, guint, i) == line)
            return true;
    return false;
}

static void write_pair(const SimilarPair *pair, bool with_sources, FILE *stream)
{
    const SimilarWork *works = pair->works;
    markup_print(stream,
                 "<details><summary><bdi>%s</bdi> <bdi>%s</bdi> <b>" SCORE "%%</b> <span>%s",
                 works[0].name, works[1].name, score_round(100 * pair->score), pair->item->id);
    if (pair->alike_in > 1)
        fprintf(stream, " <small>alike in %u exercises</small>", pair->alike_in);
    fputs("</span></summary>\n<div class=\"pair\">", stream);
    for (size_t i = 0; with_sources && i < G_N_ELEMENTS(pair->works); i++) {
        markup_print(stream, "<div><h3><bdi>%s</bdi> <small>%s</small></h3>", works[i].name,
                     works[i].file);
        write_html_source(works[i].source, is_among, works[i].lines, stream);
        fputs("</div>", stream);
    }
    fputs(with_sources ? "" : "<p>The two kernels are under Students, below.</p>", stream);
    fputs("</div></details>\n", stream);
}

static void write_weak_pairs(const GArray *pairs, guint first, FILE *stream)
{
    const guint end = MIN(pairs->len, first + MOST_SIDE_BY_SIDE);
    fputs("<h3>Weak evidence</h3>\n<p class=\"faint\">These kernels have the same statements, "
          "but the students' own part is short, so one match may well be chance. Students who are "
          "alike in the most exercises come first.</p>\n",
          stream);
    for (guint i = first; i < end; i++)
        write_pair(&g_array_index(pairs, SimilarPair, i), true, stream);
    if (end < pairs->len)
        fprintf(stream, "<p class=\"faint\">The JSON lists %u more.</p>\n", pairs->len - end);
}

void write_html_similar(const Gradebook *book, FILE *stream)
{
    if (book->terms->count < 2)
        return;
    fputs("<h2 id=\"similar\">Similar kernels <small>evidence for you to weigh; it changes no "
          "score</small></h2>\n<p class=\"faint\">",
          stream);
    fputs(!book->similar ? "This grading was not checked for copies. Grade or merge it to check it."
          : book->similar->len == 0
              ? "No two kernels are unusually alike."
              : "Marked lines hold what the two have in common, apart from the starter. Students "
                "who follow the same lecture or book can also write alike.",
          stream);
    fputs("</p>\n", stream);
    if (!book->similar)
        return;
    const guint strong = count_strong(book->similar);
    for (guint i = 0; i < strong; i++)
        write_pair(&g_array_index(book->similar, SimilarPair, i), i < MOST_SIDE_BY_SIDE, stream);
    if (strong < book->similar->len)
        write_weak_pairs(book->similar, strong, stream);
}
