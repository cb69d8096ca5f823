// Gradescope's results.json. Students see it, so it holds no seed, and all of it is marked as text.
#include "report/class/gradebook.h"

static void add_test(cJSON *tests, const Scored *scored, const Result *result, bool is_bonus)
{
    g_autofree char *name = g_strdup_printf("%s: %s", result->id, result->title);
    g_autofree char *output = result_as_text(scored, result);
    const bool awaits = scored_is_pending(scored, result);
    cJSON *test = json_append_object(tests);
    json_add_text(test, "name", name);
    json_add_text(test, "name_format", "text");
    if (!awaits)
        cJSON_AddNumberToObject(test, "score", result->score);
    cJSON_AddNumberToObject(test, "max_score", is_bonus ? 0 : result->max_score);
    json_add_text(test, "status", scored_is_full(scored, result) ? "passed" : "failed");
    json_add_text(test, "output", output);
    json_add_text(test, "output_format", "text");
    json_add_text(test, "visibility", "visible");
}

void write_gradescope(const Gradebook *book, FILE *stream)
{
    g_autoptr(Scored) scored = gradebook_student(book, 0);
    g_autofree char *caveats = gradebook_caveats(book);
    g_auto(Page) page = page_for(NULL);
    page_add(&page, STYLE_PLAIN, "Judged on %s.\n", book->terms->device);
    page_add_wrapped(&page, STYLE_PLAIN, "", caveats);
    page_add_adjustment(&page, "", scored);
    if (!scored->is_complete)
        page_add(&page, STYLE_PLAIN, "This score is not final%s. Tell the course's staff.\n",
                 scored->adjustment.held ? "" : ": some exercises could not be judged");
    if (scored->submission->strays->len > 0)
        page_add(&page, STYLE_PLAIN, "Not graded:\n");
    page_add_strays(&page, "  ", scored->submission->strays, G_MAXUINT);
    g_autoptr(cJSON) root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "score", scored->score);
    json_add_text(root, "output", page.text->str);
    json_add_text(root, "output_format", "text");
    json_add_text(root, "stdout_visibility", "hidden");
    cJSON *tests = cJSON_AddArrayToObject(root, "tests");
    for (guint i = 0; i < scored->results->len; i++)
        add_test(tests, scored, scored_result(scored, i), terms_item(book->terms, i)->is_bonus);
    g_autofree char *text = json_format(root);
    fputs(text, stream);
}
