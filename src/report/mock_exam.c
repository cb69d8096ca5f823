#include "report/mock_exam.h"

#include "report/exercise.h"
#include "report/table.h"
#include "report/terminal.h"

#include <math.h>

char *clock_text(double seconds)
{
    const guint whole = (guint)MIN(ceil(seconds), G_MAXINT);
    return g_strdup_printf("%u:%02u", whole / 60, whole % 60);
}

static const char *outcome_of(const ExamMark *mark, Style *style)
{
    *style = exam_mark_is_right(mark) ? STYLE_GOOD : mark->obstacle ? STYLE_WARNING : STYLE_BAD;
    if (mark->obstacle)
        return "not marked";
    if (!mark->result)
        return "no answer";
    return exam_mark_is_right(mark) ? "right" : "wrong";
}

static double score_of(const ExamMark *mark)
{
    return mark->result ? mark->result->score : 0;
}

static double most_of(const ExamMark *mark)
{
    return mark->result ? mark->result->max_score : mark->exercise->points;
}

void page_add_exam_total(Page *page, const MockExam *exam, const GArray *marks)
{
    double score = 0, most = 0;
    guint right = 0, count = 0;
    g_autoptr(GPtrArray) weak = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (guint i = 0; i < marks->len; i++) {
        const ExamMark *mark = &g_array_index(marks, ExamMark, i);
        if (mark->obstacle)
            continue;
        count++;
        right += exam_mark_is_right(mark);
        score += score_of(mark);
        most += most_of(mark);
        g_autofree char *topic = id_topic(mark->item->id);
        if (*topic && !exam_mark_is_right(mark) &&
            !g_ptr_array_find_with_equal_func(weak, topic, g_str_equal, NULL))
            g_ptr_array_add(weak, g_steal_pointer(&topic));
    }
    g_autofree char *used = clock_text(exam->used), *allowed = clock_text(exam->seconds);
    page_say(page, STYLE_BOLD, "%u of %u right, for %g of %g points. You took %s of %s minutes.",
             right, count, score, most, used, allowed);
    g_autofree char *topics = g_strjoinv(", ", (char **)weak->pdata);
    if (weak->len > 0)
        page_say(page, STYLE_PLAIN, "Topics to study again: %s.", topics);
}

void page_add_exam_marks(Page *page, const MockExam *exam, const GArray *marks)
{
    g_auto(Table) table = table_of(4, ALIGN_LEFT);
    for (guint i = 0; i < marks->len; i++) {
        const ExamMark *mark = &g_array_index(marks, ExamMark, i);
        Style style = STYLE_PLAIN;
        const char *outcome = outcome_of(mark, &style);
        table_add(&table, STYLE_PLAIN, "%2u", i + 1);
        table_add(&table, STYLE_CODE, "%s", mark->item->id);
        table_add(&table, style, "%s", outcome);
        if (mark->obstacle)
            table_add(&table, STYLE_PLAIN, "-");
        else
            table_add(&table, STYLE_PLAIN, "%g/%g", score_of(mark), most_of(mark));
    }
    page_add_table(page, "", &table);
    page_add_gap(page);
    page_add_exam_total(page, exam, marks);
}

static void add_reviewed(Page *page, const ExamMark *mark)
{
    page_add_exercise(page, mark->exercise, mark->question);
    page_add_gap(page);
    if (mark->result && mark->question) {
        page_say(page, verdict_style(mark->result->verdict), "Your answer: %s", mark->item->given);
        page_add_mistake(page, mark->result);
    } else if (mark->result) {
        page_add_result(page, mark->result);
    }
    page_add_explanation(page, mark->exercise, mark->question);
    if (!mark->question && !exam_mark_is_right(mark))
        page_add_reference(page, mark->exercise);
}

void page_add_exam_review(Page *page, const GArray *marks)
{
    for (guint i = 0; i < marks->len; i++) {
        const ExamMark *mark = &g_array_index(marks, ExamMark, i);
        Style style = STYLE_PLAIN;
        const char *outcome = outcome_of(mark, &style);
        page_add_gap(page);
        page_say(page, style, "Question %u: %s", i + 1, outcome);
        if (mark->obstacle)
            page_add_wrapped(page, STYLE_PLAIN, "  ", mark->obstacle);
        else
            add_reviewed(page, mark);
    }
}
