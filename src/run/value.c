#include "run/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const show_names[] = {"dec", "hex", "bin", "char", NULL};

typedef union {
    guint64 bits;
    float single;
    double wide;
} FloatBits;

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7C00, HALF_NAN = 0x7E00 };

guint64 value_mask(Type type)
{
    return G_MAXUINT64 >> (64 - 8 * type.bytes);
}

static guint64 sign_bit(Type type)
{
    return value_mask(type) / 2 + 1;
}

guint64 value_extend(guint64 bits, Type type)
{
    return type.kind == NUMBER_SIGNED && (bits & sign_bit(type)) ? bits | ~value_mask(type) : bits;
}

static guint64 half_from_double(double number)
{
    const guint64 sign = signbit(number) ? HALF_SIGN : 0;
    if (isnan(number) || fabs(number) >= 65520)
        return sign | (isnan(number) ? HALF_NAN : HALF_INFINITY);
    const int exponent = number == 0 ? -14 : MAX(ilogb(number), -14);
    return sign |
           (((guint64)(exponent + 14) << 10) + (guint64)rint(ldexp(fabs(number), 10 - exponent)));
}

static double half_to_double(guint64 bits)
{
    const int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    const double size = exponent == 31  ? (double)(fraction ? NAN : INFINITY)
                        : exponent == 0 ? ldexp(fraction, -24)
                                        : ldexp(fraction + 1024, exponent - 25);
    return bits & HALF_SIGN ? -size : size;
}

guint64 value_from_double(double number, Type type)
{
    FloatBits converted = {0};
    if (type.bytes == 2)
        return half_from_double(number);
    if (type.bytes == 4)
        converted.single = (float)number;
    else
        converted.wide = number;
    return converted.bits;
}

double value_to_double(guint64 bits, Type type)
{
    const FloatBits number = {bits};
    if (type.kind != NUMBER_FLOAT)
        return type.kind == NUMBER_SIGNED ? (double)(gint64)value_extend(bits, type) : (double)bits;
    return type.bytes == 2   ? half_to_double(bits)
           : type.bytes == 4 ? (double)number.single
                             : number.wide;
}

static bool outside(const char *text, Type type, GError **error)
{
    const bool is_signed = type.kind == NUMBER_SIGNED;
    type.lanes = 1;
    if (type.kind == NUMBER_FLOAT)
        return fail(error, FAILURE_USAGE, "%s is outside the range of %s", text, type_name(type));
    return fail(error, FAILURE_USAGE, "%s is outside the range of %s (%s%lu to %lu)", text,
                type_name(type), is_signed ? "-" : "", is_signed ? sign_bit(type) : 0,
                is_signed ? sign_bit(type) - 1 : value_mask(type));
}

static bool fit_integer(bool negative, guint64 size, Type type, guint64 *bits)
{
    const guint64 most = type.kind == NUMBER_SIGNED ? sign_bit(type) - !negative
                         : negative                 ? 0
                                                    : value_mask(type);
    *bits = (negative ? 0 - size : size) & value_mask(type);
    return size <= most;
}

// Rewrites 1e3 or 25.0 as plain digits. NULL when it is malformed or has a fraction.
static char *whole_digits(const char *text)
{
    const size_t whole = strspn(text, "0123456789");
    const char *fraction = text + whole + (text[whole] == '.');
    const size_t decimals = strspn(fraction, "0123456789");
    const char *rest = fraction + decimals;
    gint64 exponent = 0;
    if (whole + decimals == 0 ||
        (*rest && (g_ascii_tolower(*rest) != 'e' ||
                   !g_ascii_string_to_signed(rest + 1, 10, -999, 999, &exponent, NULL))))
        return NULL;
    GString *digits = g_string_new("0");
    g_string_append_len(g_string_append_len(digits, text, (gssize)whole), fraction,
                        (gssize)decimals);
    for (exponent -= (gint64)decimals; exponent > 0; exponent--)
        g_string_append_c(digits, '0');
    for (; exponent < 0 && digits->str[digits->len - 1] == '0'; exponent++)
        g_string_truncate(digits, MAX(digits->len - 1, 1));
    return g_string_free(digits, exponent < 0);
}

static bool parse_integer(const char *text, Type type, guint64 *bits, GError **error)
{
    const char *digits = text + (*text == '-' || *text == '+');
    const int marker = digits[0] == '0' ? g_ascii_tolower(digits[1]) : '\0';
    const guint base = marker == 'x' ? 16 : marker == 'b' ? 2 : 10;
    g_autofree char *plain = base == 10 ? whole_digits(digits) : g_strdup(digits + 2);
    g_autoptr(GError) cause = NULL;
    guint64 size = 0;
    if (plain && g_ascii_string_to_unsigned(plain, base, 0, G_MAXUINT64, &size, &cause))
        return fit_integer(*text == '-', size, type, bits) || outside(text, type, error);
    if (g_error_matches(cause, G_NUMBER_PARSER_ERROR, G_NUMBER_PARSER_ERROR_OUT_OF_BOUNDS))
        return outside(text, type, error);
    return fail(error, FAILURE_USAGE, "\"%s\" is not a whole number", text);
}

static bool parse_float(const char *text, Type type, guint64 *bits, GError **error)
{
    char *end = NULL;
    // Reading a float as a double would round it twice.
    const double number = type.bytes == 4 ? (double)strtof(text, &end) : strtod(text, &end);
    if (end == text || *end || g_ascii_isspace(*text))
        return fail(error, FAILURE_USAGE, "\"%s\" is not a number", text);
    *bits = value_from_double(number, type);
    return !isinf(value_to_double(*bits, type)) || strcasestr(text, "inf") ||
           outside(text, type, error);
}

bool value_parse(const char *text, Type type, guint64 *bits, GError **error)
{
    return type.kind == NUMBER_FLOAT ? parse_float(text, type, bits, error)
                                     : parse_integer(text, type, bits, error);
}

bool value_from_integer(gint64 number, Type type, guint64 *bits, GError **error)
{
    if (type.kind == NUMBER_FLOAT) {
        *bits = value_from_double((double)number, type);
        return true;
    }
    if (fit_integer(number < 0, number < 0 ? 0 - (guint64)number : (guint64)number, type, bits))
        return true;
    g_autofree char *text = g_strdup_printf("%ld", number);
    return outside(text, type, error);
}

static void append_float(GString *text, guint64 bits, Type type)
{
    const double number = value_to_double(bits, type);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    guint64 back = ~bits;
    // Enough digits for the whole part, or 100 would come out as 1e+02.
    int precision = fabs(number) >= 1 && fabs(number) < 1e16 ? (int)log10(fabs(number)) + 1 : 1;
    do {
        g_snprintf(digits, sizeof digits, "%.*g", precision++, number);
        parse_float(digits, type, &back, NULL);
    } while (back != bits && isfinite(number) && precision <= 17);
    g_string_append(text, digits);
}

void value_append(GString *text, guint64 bits, Type type, Show show)
{
    if (type.kind == NUMBER_FLOAT) {
        append_float(text, bits, type);
    } else if (show == SHOW_HEX) {
        g_string_append_printf(text, "0x%0*lx", 2 * type.bytes, bits);
    } else if (show == SHOW_BIN) {
        g_string_append(text, "0b");
        for (guint64 bit = sign_bit(type); bit; bit >>= 1)
            g_string_append_c(text, bits & bit ? '1' : '0');
    } else if (show == SHOW_CHAR && bits < 0x7F && g_ascii_isprint((char)bits)) {
        g_string_append_printf(text, "'%s%c'", bits == '\'' || bits == '\\' ? "\\" : "",
                               (char)bits);
    } else if (type.kind == NUMBER_SIGNED) {
        g_string_append_printf(text, "%ld", (gint64)value_extend(bits, type));
    } else {
        g_string_append_printf(text, "%lu", bits);
    }
}

char *values_format(GBytes *data, Type type, Show show, size_t most)
{
    return values_format_written(data, NULL, type, show, most);
}

typedef struct {
    const void *data;
    const guint8 *is_written;
    Type type;
    Show show;
} Cells;

static void append_cells(GString *text, const Cells *cells, size_t first, size_t count)
{
    g_string_append(text, count > 1 ? "(" : "");
    for (size_t cell = first; cell < first + count; cell++) {
        const Type type = cell_type(cells->type, cell);
        const guint64 bits = cell_get(cells->type, cells->data, cell);
        g_string_append(text, cell > first ? ", " : "");
        if (cells->is_written && !cells->is_written[cell] && bits == type_poison(type))
            g_string_append(text, "unwritten");
        else
            value_append(text, bits, type, cells->show);
    }
    g_string_append(text, count > 1 ? ")" : "");
}

static void append_struct(GString *text, const Cells *cells, size_t first)
{
    const StructLayout *layout = cells->type.layout;
    for (guint i = 0; i < layout->field_count; i++) {
        const Field *field = &layout->fields[i];
        g_string_append_printf(text, "%s%s = ", i ? ", " : "{", field->name);
        append_cells(text, cells, first + field->first, field->cells);
    }
    g_string_append_c(text, '}');
}

void field_append(GString *text, const void *data, Type type, Show show, size_t cell)
{
    const Field *field = struct_field(type, cell);
    append_cells(text, &(Cells){data, NULL, type, show}, cell - cell % type.lanes + field->first,
                 field->cells);
}

char *values_format_written(GBytes *data, const guint8 *is_written, Type type, Show show,
                            size_t most)
{
    const Cells cells = {g_bytes_get_data(data, NULL), is_written, type, show};
    const size_t count = g_bytes_get_size(data) / type_size(type);
    const size_t shown = MIN(count, MAX(most / type.lanes, 1));
    GString *text = g_string_new(NULL);
    for (size_t element = 0; element < shown; element++) {
        g_string_append(text, element ? " " : "");
        if (type.layout)
            append_struct(text, &cells, element * type.lanes);
        else
            append_cells(text, &cells, element * type.lanes, type.lanes);
    }
    if (shown < count)
        g_string_append_printf(text, " ... (%zu more)", count - shown);
    return g_string_free(text, FALSE);
}

guint64 value_rank(guint64 bits, Type type)
{
    const guint64 sign = sign_bit(type);
    if (type.kind != NUMBER_FLOAT)
        return type.kind == NUMBER_SIGNED ? bits ^ sign : bits;
    if (isnan(value_to_double(bits, type)))
        return value_mask(type);
    return bits & sign ? sign - (bits & ~sign) : sign + bits;
}

bool value_matches(guint64 got, guint64 wanted, Type type, const Tolerance *tolerance)
{
    const guint64 a = value_rank(got, type), b = value_rank(wanted, type);
    const guint64 steps = MAX(a, b) - MIN(a, b);
    if (steps == 0)
        return true;
    const double x = value_to_double(got, type), y = value_to_double(wanted, type);
    if (!isfinite(x) || !isfinite(y))
        return false;
    const long double apart =
        type.kind == NUMBER_FLOAT ? (long double)fabs(x - y) : (long double)steps;
    return steps <= tolerance->ulp ||
           apart <= (long double)MAX(tolerance->abs, tolerance->rel * fabs(y));
}

bool cell_matches(guint64 got, guint64 wanted, Type type, size_t cell, const Tolerance *tolerance)
{
    static const Tolerance exact = {0};
    const Type scalar = cell_type(type, cell);
    return got == wanted ||
           value_matches(got, wanted, scalar, cell_is_exact(type, cell) ? &exact : tolerance);
}

double cell_number(Type type, const void *data, size_t cell)
{
    return value_to_double(cell_get(type, data, cell), cell_type(type, cell));
}
