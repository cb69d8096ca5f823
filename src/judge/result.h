// What came of judging one exercise. Every report is made from this one type.
#pragma once

#include "bank/exercise.h"
#include "judge/output_picture.h"
#include "judge/tier_result.h"
#include "run/protocol.h"

// A two-dimensional output, cell by cell.
typedef struct {
    char *buffer;
    guint width, height;
    guint group_width, group_height; // 0 when work-groups do not tile it
    char *cells;                     // a MapCell for each element, row by row
} OutputMap;

typedef enum { MAP_RIGHT = '.', MAP_WRONG = 'X', MAP_UNWRITTEN = '_' } MapCell;

typedef struct {
    char *name;
    bool hidden;
    double weight; // under credit by case; never stored
    Verdict verdict;
    const char *ran_on; // interned; NULL when an earlier fault kept the case from running
    bool is_complete;   // every tool that had to judge the case did
    // Of a hidden case, the rest is empty unless the judge was told to reveal it.
    GArray *findings;
    char *printed;
    bool counted, reference_counted;
    guint64 counts[COUNT_KINDS], reference_counts[COUNT_KINDS];
    guint64 steps, reference_steps; // with the counts, but never stored
    OutputMap *map;                 // or NULL
    GPtrArray *buffers;             // NamedValues, when the judge keeps outputs
} CaseResult;

typedef struct {
    char *name, *values;
    bool is_input;
    // Of a kernel's buffer, whose first elements are also kept one by one.
    guint64 count, width;
    GStrv elements;
    GStrv before, expected; // either may be NULL
    bool *is_wrong;         // with `expected`
} NamedValues;

typedef struct {
    char *id, *title;
    Verdict verdict;
    double score, max_score;
    const char *device; // interned
    guint64 seed;
    bool outputs_only;
    bool rests_on_clock; // a device ran out of time, which another try might not

    char *file, *source; // what was judged; NULL when there is none
    GArray *findings;    // why the verdict is what it is
    char *failed_case;   // the name of the case that they come from, or NULL
    char *launches;      // how that case is launched, a line for each; NULL when it is not told
    GPtrArray *cases;    // CaseResult
    GPtrArray *pictures; // OutputPicture
    GPtrArray *notes;    // text: second opinions, and where a case ran

    GPtrArray
        *tiers; // TierResult: the one for being right, then the exercise's. Empty without tiers
    GArray *profile; // LineCounts of a kernel in tiers, in its largest visible case
    char *profiled_case;

    char *given;   // a quiz's answer as typed
    char *mistake; // the misconception that it matches, or NULL
} Result;

// Starts as `missing`, with no score.
Result *result_new(const Exercise *exercise);
void result_free(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)

// That of its file's name.
const SourceLanguage *result_language(const Result *result);

// To two decimals.
double score_round(double score);
// Sets the verdict, and the score that goes with it.
void result_conclude(Result *result, Verdict verdict);
// Whether the kernel is right, and has no score only because a tier could not be measured.
bool result_awaits_tier(const Result *result);
// Takes one case's verdict and findings for its own. The score stays.
void result_adopt_case(Result *result, const CaseResult *test);
// Adds a note unless it is there already.
void notes_add(GPtrArray *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define result_note(result, ...) notes_add((result)->notes, __VA_ARGS__)

CaseResult *case_result_new(const char *name, bool hidden);
NamedValues *case_result_add_values(CaseResult *result, const char *name, const char *values,
                                    bool is_input);
// Leaves only the name and the verdict.
void case_result_redact(CaseResult *result);
void output_map_free(OutputMap *map);
