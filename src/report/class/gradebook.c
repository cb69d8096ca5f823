#include "report/class/gradebook.h"

#include "base/text.h"
#include "report/terminal.h"

#include <string.h>

// What fits beside the source on the class page, and in the boxes of CI services.
enum { PANEL_WIDTH = 76 };

Scored *gradebook_student(const Gradebook *book, guint position)
{
    return scored_load(book->record, book->terms, book->roster, position);
}

char *gradebook_caveats(const Gradebook *book)
{
    const Terms *terms = book->terms;
    GString *text = g_string_new(NULL);
    if (terms->outputs_only)
        g_string_append(text, OUTPUTS_ONLY_WARNING " ");
    if (terms->unconfined)
        g_string_append(text, "Unconfined: submissions ran with the grader's own rights. ");
    if (terms->published)
        g_string_append(text, "Published bank: no hidden case and no quiz was judged. ");
    if (terms->shards)
        g_string_append_printf(text, "Shard %u/%u: only part of the class.", terms->shard,
                               terms->shards);
    return g_strchomp(g_string_free(text, FALSE));
}

void page_add_scored(Page *page, const Scored *scored, const Result *result)
{
    const char *held = scored_held(scored, result);
    if (held) {
        page_add(page, STYLE_WARNING, "held");
        page_add(page, STYLE_BOLD, "  %s", result->id);
        page_add(page, STYLE_PLAIN, "\n");
        page_add_wrapped(page, STYLE_PLAIN, "  ", held);
        for (guint i = 0; i < result->notes->len; i++)
            page_add_wrapped(page, STYLE_FAINT, "  ", result->notes->pdata[i]);
    } else {
        page_add_result(page, result);
    }
    if (scored_is_pending(scored, result))
        page_add_wrapped(page, STYLE_WARNING, "  ",
                         held ? "This is not a zero. It waits for the instructor."
                              : "This could not be judged, which says nothing about the work. It "
                                "awaits regrading.");
}

char *result_as_text(const Scored *scored, const Result *result)
{
    g_auto(Page) page = page_for(NULL);
    page.width = PANEL_WIDTH;
    page_add_scored(&page, scored, result);
    return g_strchomp(g_strdup(page.text->str));
}

void markup_print(FILE *stream, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    for (const char *at = format; *at; at++) {
        const size_t plain = strcspn(at, "%");
        fwrite(at, 1, plain, stream);
        at += plain;
        if (!*at)
            break;
        at += 1 + strspn(at + 1, ".0123456789");
        g_autofree char *text = *at == 's' ? text_as_markup(va_arg(args, const char *)) : NULL;
        if (text)
            fputs(text, stream);
        else if (*at == 'u')
            fprintf(stream, "%u", va_arg(args, guint));
        else if (*at == 'g')
            fprintf(stream, SCORE, va_arg(args, double));
        else
            fputc(*at, stream);
    }
    va_end(args);
}

void page_flush_to_log(Page *page, FILE *stream)
{
    // GitHub's runner obeys "::" after any blanks, and the older "##[" anywhere.
    g_autoptr(GRegex) command = strstr(page->text->str, "::")
                                    ? g_regex_new("^(\\h*):(?=:)", G_REGEX_MULTILINE, 0, NULL)
                                    : NULL;
    g_autofree char *safe =
        command ? g_regex_replace(command, page->text->str, -1, 0, "\\1\\\\:", 0, NULL) : NULL;
    if (safe)
        g_string_assign(page->text, safe);
    g_string_replace(page->text, "##[", "##\\[", 0);
    page_flush(page, stream);
}
