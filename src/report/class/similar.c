// Similar kernels, in the reports that only the instructor reads.
#include "report/class/gradebook.h"

#include "base/text.h"
#include "grade/similar.h"

enum { MOST_SIDE_BY_SIDE = 200 };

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
    }
}

void page_add_similar(Page *page, const Gradebook *book)
{
    const guint count = book->similar ? book->similar->len : 0;
    if (count == 0)
        return;
    page_add_gap(page);
    page_say(page, STYLE_WARNING,
             "%u pair%s of kernels look%s alike. This changes no score. The class page (--out or "
             "--html) shows them side by side.",
             count, text_plural(count), count == 1 ? "s" : "");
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
                 "<details><summary><bdi>%s</bdi> <bdi>%s</bdi> <b>" SCORE "%%</b> %s</summary>\n"
                 "<div class=\"pair\">",
                 works[0].name, works[1].name, score_round(100 * pair->score), pair->item->id);
    for (size_t i = 0; with_sources && i < G_N_ELEMENTS(pair->works); i++) {
        markup_print(stream, "<div><h3><bdi>%s</bdi> <small>%s</small></h3>", works[i].name,
                     works[i].file);
        write_html_source(works[i].source, is_among, works[i].lines, stream);
        fputs("</div>", stream);
    }
    fputs(with_sources ? "" : "<p>The two kernels are under Students, below.</p>", stream);
    fputs("</div></details>\n", stream);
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
    for (guint i = 0; book->similar && i < book->similar->len; i++)
        write_pair(&g_array_index(book->similar, SimilarPair, i), i < MOST_SIDE_BY_SIDE, stream);
}
