// Compares a run's buffers with what they should hold. This happens only here, never in a worker.
#pragma once

#include "bank/case.h"
#include "judge/result.h"
#include "run/session.h"

// One buffer of one run, beside what is wanted of it.
typedef struct {
    const Case *test;
    const GPtrArray *starts;
    const BufferSpec *buffer;
    size_t cells;
    const void *start, *got, *wanted;
    const guint8 *got_marks, *wanted_marks; // either may be NULL
    bool poisoned;
} Comparison;

// Its `wanted` is NULL when nothing is asked of the buffer.
Comparison comparison_of(const Case *test, guint index, const GPtrArray *starts, const Run *run,
                         const Run *reference);

typedef enum { CELL_RIGHT, CELL_WRONG, CELL_UNWRITTEN, CELL_DISTURBED } CellState;

CellState comparison_cell(const Comparison *comparison, size_t cell);

// How far a whole buffer is off, over the cells that should be written.
typedef struct {
    size_t cells, outliers;
    double mean_abs, mean_rel;
    bool has_inexcusable; // a cell is unwritten or disturbed, which no tolerance covers
} Errors;

Errors comparison_errors(const Comparison *comparison);
size_t allowed_outliers(const OverallTolerance *overall, const Errors *errors);
// A negative bound is none.
bool exceeds_bound(double error, double bound);

typedef struct {
    GArray *findings;
    OutputMap *map;
    const BufferSpec *buffer; // that has the first wrong element, or NULL
    size_t element;
} Mismatch;

void mismatch_clear(Mismatch *mismatch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mismatch, mismatch_clear)

// Of a comparison that has its `wanted`. `mismatch` may be NULL.
bool buffer_matches(const Comparison *comparison, Mismatch *mismatch);
// `reference` may be NULL when no buffer needs it. `mismatch`, if given, is told what differs.
bool outputs_match(const Case *test, const GPtrArray *starts, const Run *run, const Run *reference,
                   Mismatch *mismatch);

// Whether they would match if each float were allowed the error that rounding can gather. With
// `integers_too`, an integer may be off by one more.
bool outputs_are_near(const Case *test, const GPtrArray *starts, const Run *run,
                      const Run *reference, bool integers_too);
// Whether two contents of a buffer are within its tolerance or, `roughly`, that near.
bool buffers_agree(const BufferSpec *buffer, GBytes *a, GBytes *b, bool roughly);
bool exceeds_budget(const Case *test, const RunFacts *facts, CountKind kind);

// mismatch.c: words and a map for a buffer that differs, cell for cell.
void describe_mismatch(const Comparison *comparison, Mismatch *mismatch);
// mismatch.c: one element, with vectors in parentheses.
void append_element(GString *text, const void *data, const BufferSpec *buffer, size_t element);
// output_picture.c: of each output that is a picture, keeps in `pictures` the most telling so far.
void draw_outputs(const Case *test, const GPtrArray *starts, const Run *run, const Run *reference,
                  bool has_failed, bool right_ones_too, GPtrArray *pictures);
