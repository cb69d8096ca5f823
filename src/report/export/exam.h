// An exam in no format's terms: quizzes, each with its variants, as HTML and plain answers. All
// that needs a kernel, a case or Markdown is done here, so a writer only spells its own syntax.
#pragma once

#include "author/export.h"
#include "report/export/typed_answer.h"

typedef struct {
    char *text;
    char *feedback; // HTML, or empty
    bool is_right;
    bool stays_in_place; // "none of the others" is not moved when choices are shuffled
} ExamChoice;

typedef struct {
    char *body, *explanation; // HTML; the explanation may be empty
    GPtrArray *hints;         // HTML; none unless they were asked for
    GArray *choices;          // ExamChoice; when there are none, the answer is typed

    // The rest is for a typed answer.
    TypedForm form;
    const char *buffer; // that is asked for, or NULL
    char *request;      // what to give, as Markdown without a verb or a full stop
    GPtrArray *spellings;
    GArray *numbers; // TypedNumber
    bool is_case_sensitive, has_tolerance;
} ExamQuestion;

typedef struct {
    const char *id, *title;
    double points;
    GPtrArray *variants; // ExamQuestion
} ExamQuiz;

typedef struct {
    const char *title;
    guint64 seed;
    bool with_hints;
    bool ignores_case; // the system that marks the answers takes `a` for `A`
} ExamOptions;

typedef struct {
    ExamOptions options;
    GArray *quizzes; // ExamQuiz
} Exam;

// `solved` are SolvedQuizzes, which must outlive it.
Exam *exam_new(const GPtrArray *solved, ExamOptions options);
void exam_free(Exam *exam);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exam, exam_free)

double exam_points(const Exam *exam);
// A variant's name, for the instructor. The caller frees it.
char *exam_variant_name(const ExamQuiz *quiz, guint variant);
// The body and then the hints, for a format that has no place of their own for them.
GString *exam_body_with_hints(const ExamQuestion *question);
// A paragraph such as "Type the value of `out`, in decimal."
void exam_append_request(GString *html, const char *verb, const char *request);
