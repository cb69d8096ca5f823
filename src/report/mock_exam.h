// A mock exam's clock, and its marked review.
#pragma once

#include "report/page.h"
#include "study/mock_exam.h"

// As "12:05". The caller frees it.
char *clock_text(double seconds);
// The mark of each question, and the total. `marks` is from exam_mark.
void page_add_exam_marks(Page *page, const MockExam *exam, const GArray *marks);
void page_add_exam_total(Page *page, const MockExam *exam, const GArray *marks);
// Each question with the student's answer, the right one, and why.
void page_add_exam_review(Page *page, const GArray *marks);
