// An exercise's answer as the machine found it, and why.
#include "report/exercise.h"

#include "report/listing.h"
#include "report/markdown.h"
#include "report/picture.h"
#include "report/profile/profile.h"
#include "report/terminal.h"
#include "run/vocabulary.h"

static const Choice *right_choice(const Question *question)
{
    const char letter = question_right_letter(question);
    return letter ? &g_array_index(question->choices, Choice, letter - 'a') : NULL;
}

static void add_answer(Page *page, const Question *question)
{
    const Choice *choice = right_choice(question);
    g_autofree char *answer =
        choice ? g_strdup_printf("%c) %s", question_right_letter(question), choice->text)
               : g_strdup(question->answer);
    g_autoptr(Styled) line = styled_new(STYLE_PLAIN, "The answer is ");
    styled_add(line, STYLE_BOLD, answer);
    page_add_styled(page, "", line);
}

static void add_prediction(Page *page, const Question *question)
{
    const Exercise *exercise = question->exercise;
    g_autofree char *count = count_wording(exercise->asked_count, exercise->language);
    if (question->outcome == VERDICT_PASS && exercise->asks_count)
        page_say(page, STYLE_FAINT, "The inspector counted the %s: %s.", count, question->answer);
    else if (question->outcome == VERDICT_PASS)
        page_say(page, STYLE_FAINT, "On %s, the kernel left %s = %s", question->device,
                 exercise->ask, question->answer);
    else
        page_say(page, STYLE_FAINT, "On %s, the kernel gave %s:", question->device,
                 question->answer);
    for (guint i = 0; i < question->findings->len; i++) {
        Finding finding = g_array_index(question->findings, Finding, i);
        finding_advise(&finding, NULL); // there is nothing to mend in a quiz
        if (finding.verdict == question->outcome)
            page_add_finding(page, &finding, NULL, source_text(exercise->source));
    }
    page_add_printed(page, question->printed);
    if (question->lines)
        page_add_count_picture(page, question->lines, exercise->asked_count, exercise->source);
    page_add_picture(page, question);
}

static void add_probes(Page *page, const Question *question)
{
    page_say(page, STYLE_FAINT, "Each claim was tried with a kernel, on %s:", question->device);
    for (guint i = 0; i < question->findings->len; i++) {
        const Finding *finding = &g_array_index(question->findings, Finding, i);
        const bool is_true = question->true_claims >> i & 1;
        g_autofree char *label = g_strdup_printf("%u. ", i + 1);
        g_autoptr(Styled) line =
            styled_new(is_true ? STYLE_GOOD : STYLE_BAD, is_true ? "true" : "false");
        g_autofree char *evidence =
            finding->verdict == VERDICT_PASS
                ? g_strdup(": the kernel works")
                : g_strdup_printf(": the kernel gets %s: %s", verdict_names[finding->verdict],
                                  finding->message);
        styled_add(line, STYLE_PLAIN, evidence);
        g_autoptr(GPtrArray) lines = styled_wrap(line, room_within(page->width, 6), KEEP_WORDS);
        lines_indent(lines, STYLE_PLAIN, label, "   ");
        page_add_block(page, "  ", lines);
    }
}

void page_add_explanation(Page *page, const Exercise *exercise, const Question *question)
{
    page_add_gap(page);
    if (question) {
        add_answer(page, question);
        (exercise->kind == KIND_PREDICT ? add_prediction : add_probes)(page, question);
    }
    g_autofree char *explanation = expand_for(question, exercise->explanation);
    if (explanation) {
        page_add_gap(page);
        if (!question && exercise->reference)
            page_say(page, STYLE_BOLD, "About the reference solution");
        page_add_markdown(page, "", explanation);
    }
}

void page_add_reference(Page *page, const Exercise *exercise)
{
    page_add_gap(page);
    page_say(page, STYLE_BOLD, "%s",
             exercise->reference ? "The reference solution" : "There is no reference solution.");
    if (exercise->reference)
        page_add_listing(page, exercise->reference->text, 1);
}

cJSON *explanation_json(const Exercise *exercise, const Question *question)
{
    cJSON *root = exercise_json(exercise, question);
    g_autofree char *explanation = expand_for(question, exercise->explanation);
    json_add_text(root, "explanation", explanation);
    json_add_text(root, "reference", source_text(exercise->reference));
    if (question) {
        const char letter[] = {question_right_letter(question), '\0'};
        json_add_text(root, "device", question->device);
        json_add_text(root, "answer", question->answer);
        json_add_text(root, "choice", *letter ? letter : NULL);
    }
    return root;
}
