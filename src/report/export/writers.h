// An exam in each of the formats that `export` writes.
#pragma once

#include "report/export/exam.h"

// moodle.c: Moodle XML, with a category for each quiz, which holds its variants.
GBytes *moodle_xml(const Exam *exam);

// qti.c: a QTI 1.2 zip for Canvas, with one quiz that picks a variant of each question.
GBytes *qti_zip(const Exam *exam, GError **error);
// qti.c: whether the file is such a zip.
bool qti_is_package(const char *path);

typedef struct {
    GBytes *exams, *key; // HTML
    guint count;
} Paper;

// paper.c: `count` printable exams, no two alike, or as many as there are.
Paper paper_exams(const Exam *exam, guint count);
void paper_clear(Paper *paper);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Paper, paper_clear)
