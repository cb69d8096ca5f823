#include "report/export/typed_answer.h"

#include "base/text.h"
#include "run/vocabulary.h"

#include <math.h>
#include <string.h>

// Moodle allows every number a relative error of 1e-14, and Canvas reads it as a double.
#define LARGEST_EXACT_INTEGER 1e13

typedef struct {
    const BufferSpec *buffer;
    Type type;
    size_t cells;
    const void *data; // NULL when the answer is not values
} Asked;

static Asked asked_of(const Question *question)
{
    if (question->exercise->kind != KIND_PREDICT)
        return (Asked){0};
    const BufferSpec *buffer = asked_buffer(question->exercise, question->cases->pdata[0]);
    return (Asked){buffer, buffer->shape.type, plan_buffer_cells(&buffer->shape),
                   question->values ? g_bytes_get_data(question->values, NULL) : NULL};
}

static bool fits_a_double(guint64 bits, Type type)
{
    const double value = value_to_double(bits, type);
    return type.kind == NUMBER_FLOAT ? isfinite(value) : fabs(value) < LARGEST_EXACT_INTEGER;
}

bool typed_has_tolerance(const Question *question)
{
    const Asked asked = asked_of(question);
    const Tolerance *tolerance = asked.data ? &asked.buffer->tolerance : NULL;
    return tolerance && (tolerance->abs > 0 || tolerance->rel > 0 || tolerance->ulp > 0);
}

TypedForm typed_form(const Question *question)
{
    const Asked asked = asked_of(question);
    if (!asked.data)
        return TYPED_AS_TEXT;
    const bool inexact = type_has_floats(asked.type) || typed_has_tolerance(question);
    if (asked.cells > 1)
        return inexact ? TYPED_IN_BOXES : TYPED_AS_TEXT;
    return (inexact || question->exercise->show == SHOW_DEC) &&
                   fits_a_double(cell_get(asked.type, asked.data, 0), cell_type(asked.type, 0))
               ? TYPED_AS_NUMBER
               : TYPED_AS_TEXT;
}

bool typed_case_matters(const Question *question)
{
    if (question->exercise->show != SHOW_CHAR)
        return false;
    bool has_upper = false, has_lower = false;
    const Case *test = question->cases->pdata[0];
    for (guint i = 0; i < question->buffers->len; i++) {
        const PlanBuffer *shape = &case_buffer(test, i)->shape;
        const void *before = g_bytes_get_data(question->starts->pdata[i], NULL);
        const void *after = g_bytes_get_data(question->buffers->pdata[i], NULL);
        for (size_t cell = 0; cell < plan_buffer_cells(shape); cell++) {
            const guint64 last = cell_get(shape->type, after, cell);
            const guint64 first = shape->poisoned ? last : cell_get(shape->type, before, cell);
            has_upper |= (first >= 'A' && first <= 'Z') || (last >= 'A' && last <= 'Z');
            has_lower |= (first >= 'a' && first <= 'z') || (last >= 'a' && last <= 'z');
        }
    }
    return has_upper && has_lower;
}

char *typed_request(const Question *question, TypedForm form, Show show)
{
    static const char *const notations[] = {[SHOW_DEC] = "in decimal",
                                            [SHOW_HEX] = "in hexadecimal with `0x`",
                                            [SHOW_BIN] = "in binary with `0b`",
                                            [SHOW_CHAR] = "as characters"};
    const Asked asked = asked_of(question);
    if (!asked.buffer)
        return g_strdup("the numbers of the true claims in rising order, with one space between "
                        "them, or `none`");
    g_autofree char *count =
        count_wording(question->exercise->asked_count, question->exercise->language);
    if (question->exercise->asks_count)
        return g_strdup_printf("the number of %s, %s", count,
                               notations[form == TYPED_AS_TEXT ? show : SHOW_DEC]);
    const bool as_codes = question->exercise->show == SHOW_CHAR && show == SHOW_DEC;
    return g_strdup_printf(
        "the value%s of `%s`, %s%s%s", text_plural(asked.cells), question->exercise->ask,
        notations[form == TYPED_AS_TEXT && !type_has_floats(asked.type) ? show : SHOW_DEC],
        as_codes ? " (`A` is 65 and `a` is 97)" : "",
        form == TYPED_AS_TEXT && asked.cells > 1 ? ", with one space between them" : "");
}

// gpuquiz has the last word on whether a spelling is right.
static void offer(GPtrArray *spellings, const Question *question, const char *text)
{
    if (question_is_answered_by(question, text) &&
        !g_ptr_array_find_with_equal_func(spellings, text, g_str_equal, NULL))
        g_ptr_array_add(spellings, g_strdup(text));
}

static void offer_joined(GPtrArray *spellings, const Question *question, GStrv words)
{
    static const char *const separators[] = {" ", ", ", ",", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++) {
        g_autofree char *joined = g_strjoinv(separators[i], words);
        g_autofree char *enclosed = g_strconcat("(", joined, ")", NULL);
        offer(spellings, question, joined);
        if (words[0] && words[1])
            offer(spellings, question, enclosed);
    }
}

// Without leading zeros or quotes.
static void shorten(GString *word)
{
    if (word->str[0] == '\'') {
        g_string_erase(word, 0, (gssize)word->len - 2);
        g_string_truncate(word, 1);
    } else if (g_str_has_prefix(word->str, "0x") || g_str_has_prefix(word->str, "0b")) {
        g_string_erase(word, 2, (gssize)MIN(strspn(word->str + 2, "0"), word->len - 3));
    }
}

static void offer_values(GPtrArray *spellings, const Question *question, Asked asked, Show show,
                         bool shortened)
{
    g_auto(GStrv) words = g_new0(char *, asked.cells + 1);
    for (size_t cell = 0; cell < asked.cells; cell++) {
        GString *word = g_string_new(NULL);
        value_append(word, cell_get(asked.type, asked.data, cell), cell_type(asked.type, cell),
                     show);
        if (shortened)
            shorten(word);
        words[cell] = g_string_free(word, FALSE);
    }
    offer_joined(spellings, question, words);
}

static void offer_claims(GPtrArray *spellings, const Question *question)
{
    g_autoptr(GPtrArray) numbers = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (guint i = 0; i < question->exercise->claims->len; i++)
        if (question->true_claims >> i & 1)
            g_ptr_array_add(numbers, g_strdup_printf("%u", i + 1));
    offer_joined(spellings, question, (GStrv)numbers->pdata);
}

GPtrArray *typed_spellings(const Question *question, Show show)
{
    GPtrArray *spellings = g_ptr_array_new_with_free_func(g_free);
    const Asked asked = asked_of(question);
    if (!asked.data || show == question->exercise->show)
        g_ptr_array_add(spellings, g_strdup(question->answer));
    if (question->exercise->kind == KIND_STATEMENTS)
        offer_claims(spellings, question);
    if (!asked.data)
        return spellings;
    offer_values(spellings, question, asked, show, false);
    offer_values(spellings, question, asked, show, true);
    offer_values(spellings, question, asked, SHOW_DEC, false);
    return spellings;
}

// As in gpuquiz, a float is also matched by the numbers that round to it.
static double allowed_error(guint64 bits, Type type, const Tolerance *tolerance, double as_written)
{
    const double value = value_to_double(bits, type);
    const double allowed = MAX(tolerance->abs, tolerance->rel * fabs(value));
    if (type.kind != NUMBER_FLOAT)
        return MAX(allowed, (double)tolerance->ulp);
    const double step = value == 0 ? 0 : fabs(value - value_to_double(bits - 1, type));
    const double rounding = MAX(step * ((double)tolerance->ulp + 0.5), fabs(as_written - value));
    return MAX(allowed, rounding);
}

GArray *typed_numbers(const Question *question)
{
    const Asked asked = asked_of(question);
    GArray *numbers = g_array_new(FALSE, TRUE, sizeof(TypedNumber));
    for (size_t cell = 0; asked.data && cell < asked.cells; cell++) {
        const guint64 bits = cell_get(asked.type, asked.data, cell);
        g_autoptr(GString) text = g_string_new(NULL);
        const Type type = cell_type(asked.type, cell);
        const Tolerance tolerance =
            cell_is_exact(asked.type, cell) ? (Tolerance){0} : asked.buffer->tolerance;
        value_append(text, bits, type, SHOW_DEC);
        g_string_replace(text, "-nan", "nan", 1);
        TypedNumber number = {0};
        g_strlcpy(number.value, text->str, sizeof number.value);
        if (fits_a_double(bits, type))
            g_ascii_formatd(number.tolerance, sizeof number.tolerance, "%.9g",
                            allowed_error(bits, type, &tolerance, g_ascii_strtod(text->str, NULL)));
        g_array_append_val(numbers, number);
    }
    return numbers;
}
