#include "bank/expression.h"

#include "bank/arithmetic.h"
#include "base/text.h"
#include "run/value.h"

#include <math.h>
#include <string.h>

enum { DEPTH_LIMIT = 32, LENGTH_LIMIT = 1000 };

static const struct {
    const char *sign;
    int precedence;
} operators[] = {{"|", 1}, {"^", 2}, {"&", 3}, {"<<", 4}, {">>", 4},
                 {"+", 5}, {"-", 5}, {"*", 6}, {"/", 6},  {"%", 6}};

static const char *const functions[] = {"min",   "max",  "ceil_div", "round_up", "log2_ceil", "abs",
                                        "floor", "ceil", "round",    "float",    "sqrt",      "sin",
                                        "cos",   "exp",  "log",      "pow",      NULL};

static const Type long_type = {NUMBER_SIGNED, 8, 1}, double_type = {NUMBER_FLOAT, 8, 1};

// An expression is its steps in postfix order.
typedef struct {
    Operation operation;
    Number number;
} Step;

typedef struct {
    const char *at;
    Params *params;
    bool indexed;
    Expression *steps;
    int depth;
    GError **error;
} Parser;

Params *params_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void params_set(Params *params, const char *name, gint64 value)
{
    params_set_number(params, name, (Number){value});
}

void params_set_number(Params *params, const char *name, Number value)
{
    g_hash_table_insert(params, g_strdup(name), g_memdup2(&value, sizeof value));
}

static void copy_param(gpointer name, gpointer value, gpointer copy)
{
    params_set_number(copy, name, *(const Number *)value);
}

Params *params_copy(Params *params)
{
    Params *copy = params_new();
    g_hash_table_foreach(params, copy_param, copy);
    return copy;
}

static bool emit(Parser *parser, Operation operation)
{
    const Step step = {operation};
    g_array_append_val(parser->steps, step);
    return true;
}

static bool emit_number(Parser *parser, Number number)
{
    const Step step = {OP_NUMBER, number};
    g_array_append_val(parser->steps, step);
    return true;
}

static bool accept(Parser *parser, const char *sign)
{
    parser->at += strspn(parser->at, " \t\n");
    const bool found = g_str_has_prefix(parser->at, sign);
    parser->at += found ? strlen(sign) : 0;
    return found;
}

static bool expected(const Parser *parser, const char *what)
{
    return *parser->at
               ? fail(parser->error, FAILURE_USAGE, "expected %s before \"%s\"", what, parser->at)
               : fail(parser->error, FAILURE_USAGE, "expected %s at the end", what);
}

static bool unknown(const Parser *parser, const char *what, const char *name,
                    const char *const *known)
{
    const char *nearest = text_nearest(name, known);
    return nearest ? fail(parser->error, FAILURE_USAGE, "unknown %s \"%s\"; did you mean \"%s\"?",
                          what, name, nearest)
                   : fail(parser->error, FAILURE_USAGE, "unknown %s \"%s\"", what, name);
}

static bool parse_binary(Parser *parser, int lowest);

static bool parse_call(Parser *parser, const char *name)
{
    Operation operation = OP_MIN;
    while (operation < OP_NUMBER && !g_str_equal(functions[operation - OP_MIN], name))
        operation++;
    if (operation == OP_NUMBER)
        return unknown(parser, "function", name, functions);
    if (!parse_binary(parser, 0))
        return false;
    const bool is_unary = operation >= OP_LOG2_CEIL && operation != OP_POW;
    const bool second = is_unary              ? emit(parser, OP_NUMBER)
                        : accept(parser, ",") ? parse_binary(parser, 0)
                                              : expected(parser, "a second argument");
    return second && (accept(parser, ")") || expected(parser, "')'")) && emit(parser, operation);
}

static bool parse_literal(Parser *parser, char *word)
{
    guint64 bits = 0;
    if (value_parse(word, long_type, &bits, NULL))
        return emit_number(parser, (Number){(gint64)bits, .has_point = strchr(word, '.') != NULL});
    if (strpbrk(word, "xXbB") || !strpbrk(word, ".eEf")) // for its message
        return value_parse(word, long_type, &bits, parser->error);
    if (g_str_has_suffix(word, "f"))
        word[strlen(word) - 1] = '\0';
    return value_parse(word, double_type, &bits, parser->error) &&
           emit_number(parser,
                       (Number){.real = value_to_double(bits, double_type), .is_float = true});
}

// As in 1e-3, but not in 0x1e-3.
static bool is_sign_of_exponent(const char *start, const char *at)
{
    return (*at == '-' || *at == '+') && at - start >= 2 && g_ascii_tolower(at[-1]) == 'e' &&
           start + strspn(start, G_CSET_DIGITS ".") == at - 1;
}

static bool parse_word(Parser *parser)
{
    const char *start = parser->at;
    while (g_ascii_isalnum(*parser->at) || *parser->at == '_' || *parser->at == '.' ||
           is_sign_of_exponent(start, parser->at))
        parser->at++;
    g_autofree char *word = g_strndup(start, (gsize)(parser->at - start));
    if (!*word)
        return expected(parser, "a number or a param");
    if (g_ascii_isdigit(*word) || *word == '.')
        return parse_literal(parser, word);
    if (accept(parser, "("))
        return parse_call(parser, word);
    if (parser->indexed && g_str_equal(word, "i"))
        return emit(parser, OP_INDEX);
    const Number *value = g_hash_table_lookup(parser->params, word);
    if (value)
        return emit_number(parser, *value);
    if (g_str_equal(word, "pi"))
        return emit_number(parser, (Number){.real = G_PI, .is_float = true});
    g_autofree const char **names =
        (const char **)g_hash_table_get_keys_as_array(parser->params, NULL);
    return unknown(parser, "param", word, names);
}

static bool parse_operand(Parser *parser)
{
    if (++parser->depth > DEPTH_LIMIT)
        return fail(parser->error, FAILURE_USAGE, "nested more than %d deep", DEPTH_LIMIT);
    bool parsed = false;
    if (accept(parser, "-"))
        parsed = emit(parser, OP_NUMBER) && parse_operand(parser) && emit(parser, OP_SUBTRACT);
    else if (accept(parser, "("))
        parsed = parse_binary(parser, 0) && (accept(parser, ")") || expected(parser, "')'"));
    else
        parsed = parse_word(parser);
    parser->depth--;
    return parsed;
}

static bool parse_binary(Parser *parser, int lowest)
{
    bool parsed = parse_operand(parser);
    for (Operation operation = 0; parsed && operation < G_N_ELEMENTS(operators);) {
        if (operators[operation].precedence < lowest ||
            !accept(parser, operators[operation].sign)) {
            operation++;
            continue;
        }
        parsed =
            parse_binary(parser, operators[operation].precedence + 1) && emit(parser, operation);
        operation = 0;
    }
    return parsed;
}

// Beside a float, 2.0 is meant as one too.
static void promote_pointed_numbers(Expression *steps)
{
    bool has_float = false;
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        has_float |=
            step->number.is_float || (step->operation >= OP_FLOOR && step->operation < OP_NUMBER);
    }
    for (guint i = 0; has_float && i < steps->len; i++) {
        Number *number = &g_array_index(steps, Step, i).number;
        if (number->has_point)
            number_apply(OP_FLOAT, number, &(Number){0});
    }
}

Expression *expression_parse(const char *text, Params *params, bool indexed, GError **error)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    Parser parser = {text, params, indexed, steps, 0, error};
    if (strlen(text) > LENGTH_LIMIT) {
        fail(error, FAILURE_USAGE, "longer than %d characters", LENGTH_LIMIT);
        return NULL;
    }
    if (!parse_binary(&parser, 0) || (*parser.at && !expected(&parser, "an operator")))
        return NULL;
    promote_pointed_numbers(steps);
    return g_steal_pointer(&steps);
}

bool expression_value(const Expression *expression, gint64 index, Number *value, GError **error)
{
    Number stack[LENGTH_LIMIT + 2];
    size_t top = 0;
    stack[0] = stack[1] = (Number){0};
    for (guint i = 0; i < expression->len; i++) {
        const Step *step = &g_array_index(expression, Step, i);
        if (step->operation >= OP_NUMBER) {
            stack[++top] = step->operation == OP_INDEX ? (Number){index} : step->number;
            continue;
        }
        g_assert(top >= 2);
        top--;
        const char *fault = number_apply(step->operation, &stack[top], &stack[top + 1]);
        if (fault)
            return fail(error, FAILURE_USAGE, "%s", fault);
    }
    *value = stack[1];
    return true;
}

bool expression_number(const char *text, Params *params, Number *value, GError **error)
{
    g_autoptr(GArray) expression = expression_parse(text, params, false, error);
    return expression && expression_value(expression, 0, value, error);
}

bool expression_evaluate(const char *text, Params *params, gint64 *value, GError **error)
{
    Number number = {0};
    guint64 bits = 0;
    if (!expression_number(text, params, &number, error) ||
        !number_to_cell(number, long_type, &bits, error))
        return false;
    *value = (gint64)bits;
    return true;
}

bool number_to_cell(Number number, Type type, guint64 *bits, GError **error)
{
    if (!number.is_float || (type.kind != NUMBER_FLOAT && number_make_integer(&number)))
        return value_from_integer(number.integer, type, bits, error);
    if (type.kind == NUMBER_FLOAT) {
        *bits = value_from_double(number.real, type);
        if (!isfinite(number.real) || isfinite(value_to_double(*bits, type)))
            return true;
    }
    g_autofree char *text = number_format(number); // for the message
    return value_parse(text, type, bits, error);
}

char *number_format(Number number)
{
    GString *text = g_string_new(NULL);
    if (number.is_float)
        value_append(text, value_from_double(number.real, double_type), double_type, SHOW_DEC);
    else
        value_append(text, (guint64)number.integer, long_type, SHOW_DEC);
    return g_string_free(text, FALSE);
}
