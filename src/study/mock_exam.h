// A mock exam. Each has a folder of its own, .gpuquiz/exams/N, and writes nowhere else, so that it
// leaves the student's progress alone. Its clock runs only while it is open.
#pragma once

#include "judge/question.h"
#include "study/course.h"

typedef struct {
    char *id;
    char *given; // a quiz's answer as typed, or the text of a kernel; NULL when there is none
} ExamItem;

typedef struct {
    const Work *work;
    guint number;
    char *variant; // draws the quizzes' numbers, as a student id does
    const SourceLanguage *language;
    GArray *items;           // ExamItem
    double seconds, used;    // `used` is as of `opened`
    gint64 opened;           // when the clock was started, in monotonic time; 0 while it stands
    bool is_over, is_marked; // no more answers are taken; the review has been shown
} MockExam;

// Lets one terminal at a time have the folder's exams. NO_WORK_LOCK on failure.
WorkLock exams_lock(const Work *work, GError **error);
// NULL with no error when there has been none.
MockExam *mock_exam_read_latest(const Work *work, GError **error);

typedef struct {
    guint quizzes, kernels;
    double minutes; // 0 for a time that suits the questions
} ExamSize;

// Draws its questions from these CourseEntry pointers, evenly over their topics. It may get fewer
// than `size` asks for, or none.
MockExam *mock_exam_draw(const Course *course, const GPtrArray *entries, ExamSize size);
bool mock_exam_save(const MockExam *exam, GError **error);
void mock_exam_free(MockExam *exam);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MockExam, mock_exam_free)

ExamItem *exam_item(const MockExam *exam, guint index);
double exam_seconds_left(const MockExam *exam);
void exam_run_clock(MockExam *exam, bool runs);
// The first without an answer from `start` on, or the number of items.
guint exam_next_open(const MockExam *exam, guint start);
// Where the student writes that item's kernel. The caller frees it.
char *exam_kernel_path(const MockExam *exam, guint index, const Exercise *exercise);

typedef struct {
    const ExamItem *item;
    Exercise *exercise; // NULL when it cannot be read
    Question *question; // of a quiz
    Result *result;     // NULL when there is no answer
    char *obstacle;     // why it cannot be marked, which takes it out of the total; or NULL
} ExamMark;

// An ExamMark for each item.
GArray *exam_mark(const MockExam *exam, const Bank *bank, const Judge *judge);
bool exam_mark_is_right(const ExamMark *mark);
