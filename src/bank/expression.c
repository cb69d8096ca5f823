#include "bank/expression.h"

#include "base/text.h"
#include "run/value.h"

#include <string.h>

enum { DEPTH_LIMIT = 32, LENGTH_LIMIT = 1000 };

typedef enum {
    OP_OR,
    OP_XOR,
    OP_AND,
    OP_LEFT,
    OP_RIGHT,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_MIN,
    OP_MAX,
    OP_CEIL_DIV,
    OP_ROUND_UP,
    OP_LOG2_CEIL,
    OP_NUMBER,
    OP_INDEX
} Operation;

static const struct {
    const char *sign;
    int precedence;
} operators[] = {{"|", 1}, {"^", 2}, {"&", 3}, {"<<", 4}, {">>", 4},
                 {"+", 5}, {"-", 5}, {"*", 6}, {"/", 6},  {"%", 6}};

static const char *const functions[] = {"min", "max", "ceil_div", "round_up", "log2_ceil", NULL};

// An expression is its steps in postfix order.
typedef struct {
    Operation operation;
    gint64 number;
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
    g_hash_table_insert(params, g_strdup(name), g_memdup2(&value, sizeof value));
}

static void copy_param(gpointer name, gpointer value, gpointer copy)
{
    params_set(copy, name, *(const gint64 *)value);
}

Params *params_copy(Params *params)
{
    Params *copy = params_new();
    g_hash_table_foreach(params, copy_param, copy);
    return copy;
}

static bool emit(Parser *parser, Operation operation, gint64 number)
{
    const Step step = {operation, number};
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
    while (operation <= OP_LOG2_CEIL && !g_str_equal(functions[operation - OP_MIN], name))
        operation++;
    if (operation > OP_LOG2_CEIL)
        return unknown(parser, "function", name, functions);
    if (!parse_binary(parser, 0))
        return false;
    const bool second = operation == OP_LOG2_CEIL ? emit(parser, OP_NUMBER, 0)
                        : accept(parser, ",")     ? parse_binary(parser, 0)
                                                  : expected(parser, "a second argument");
    return second && (accept(parser, ")") || expected(parser, "')'")) && emit(parser, operation, 0);
}

static bool parse_word(Parser *parser)
{
    const char *start = parser->at;
    while (g_ascii_isalnum(*parser->at) || *parser->at == '_' || *parser->at == '.')
        parser->at++;
    g_autofree char *word = g_strndup(start, (gsize)(parser->at - start));
    if (!*word)
        return expected(parser, "a number or a param");
    guint64 bits = 0;
    if (g_ascii_isdigit(*word))
        return value_parse(word, (Type){NUMBER_SIGNED, 8, 1}, &bits, parser->error) &&
               emit(parser, OP_NUMBER, (gint64)bits);
    if (accept(parser, "("))
        return parse_call(parser, word);
    if (parser->indexed && g_str_equal(word, "i"))
        return emit(parser, OP_INDEX, 0);
    const gint64 *value = g_hash_table_lookup(parser->params, word);
    if (value)
        return emit(parser, OP_NUMBER, *value);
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
        parsed =
            emit(parser, OP_NUMBER, 0) && parse_operand(parser) && emit(parser, OP_SUBTRACT, 0);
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
            parse_binary(parser, operators[operation].precedence + 1) && emit(parser, operation, 0);
        operation = 0;
    }
    return parsed;
}

Expression *expression_parse(const char *text, Params *params, bool indexed, GError **error)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    Parser parser = {text, params, indexed, steps, 0, error};
    if (strlen(text) > LENGTH_LIMIT)
        fail(error, FAILURE_USAGE, "longer than %d characters", LENGTH_LIMIT);
    else if (parse_binary(&parser, 0) && (!*parser.at || expected(&parser, "an operator")))
        return g_steal_pointer(&steps);
    return NULL;
}

static const char *divide(Operation operation, gint64 a, gint64 b, gint64 *result)
{
    if (b == 0)
        return "division by zero";
    if (a == G_MININT64 && b == -1)
        return "overflow";
    const gint64 upwards = a / b + (a % b != 0 && (a < 0) == (b < 0));
    *result = operation == OP_DIVIDE ? a / b : operation == OP_REMAINDER ? a % b : upwards;
    return operation == OP_ROUND_UP && __builtin_mul_overflow(upwards, b, result) ? "overflow"
                                                                                  : NULL;
}

// Returns the fault, or NULL.
static const char *apply(Operation operation, gint64 a, gint64 b, gint64 *result)
{
    switch (operation) {
    case OP_ADD:
        return __builtin_add_overflow(a, b, result) ? "overflow" : NULL;
    case OP_SUBTRACT:
        return __builtin_sub_overflow(a, b, result) ? "overflow" : NULL;
    case OP_MULTIPLY:
        return __builtin_mul_overflow(a, b, result) ? "overflow" : NULL;
    case OP_LEFT:
    case OP_RIGHT:
        if (b < 0 || b > 63)
            return "overflow: a shift must be by 0 to 63";
        *result = a >> b;
        return operation == OP_LEFT && __builtin_mul_overflow(a, (guint64)1 << b, result)
                   ? "overflow"
                   : NULL;
    case OP_LOG2_CEIL:
        *result = a > 1 ? g_bit_storage((gulong)a - 1) : 0;
        return a < 1 ? "log2_ceil needs a positive number" : NULL;
    case OP_MIN:
    case OP_MAX:
        *result = operation == OP_MIN ? MIN(a, b) : MAX(a, b);
        return NULL;
    case OP_OR:
    case OP_XOR:
    case OP_AND:
        *result = operation == OP_OR ? a | b : operation == OP_XOR ? a ^ b : a & b;
        return NULL;
    default:
        return divide(operation, a, b, result);
    }
}

bool expression_value(const Expression *expression, gint64 index, gint64 *value, GError **error)
{
    gint64 stack[LENGTH_LIMIT + 2];
    size_t top = 0;
    stack[0] = stack[1] = 0;
    for (guint i = 0; i < expression->len; i++) {
        const Step *step = &g_array_index(expression, Step, i);
        if (step->operation >= OP_NUMBER) {
            stack[++top] = step->operation == OP_INDEX ? index : step->number;
            continue;
        }
        g_assert(top >= 2);
        top--;
        const char *fault = apply(step->operation, stack[top], stack[top + 1], &stack[top]);
        if (fault)
            return fail(error, FAILURE_USAGE, "%s", fault);
    }
    *value = stack[1];
    return true;
}

bool expression_evaluate(const char *text, Params *params, gint64 *value, GError **error)
{
    g_autoptr(GArray) expression = expression_parse(text, params, false, error);
    return expression && expression_value(expression, 0, value, error);
}
