#include "inspector/machine/print.h"

#include "inspector/machine/functions.h"
#include "inspector/machine/memory.h"

#include <stdio.h>
#include <string.h>

enum { WIDEST_FIELD = 1000, STEPS_TO_PRINT = 100 };

// The caller frees it.
static char *string_at(Machine *machine, guint64 address, unsigned lane)
{
    const Region *region = memory_region(machine, region_number(address));
    const guint64 offset = address & low_bits(OFFSET_BITS);
    if (!region || offset >= region->size)
        return g_strdup("(null)");
    return g_strndup((const char *)region->bytes + (machine->warp->first + lane) * region->stride +
                         offset,
                     region->size - offset);
}

typedef struct {
    char flags[8];
    int width, precision;
    unsigned bits; // that a length such as "hh" asks for; else 0
    char letter;
} Conversion;

static int read_number(const char **at)
{
    char *end = (char *)*at;
    const guint64 number = g_ascii_isdigit(**at) ? g_ascii_strtoull(*at, &end, 10) : 0;
    *at = end;
    return (int)MIN(number, WIDEST_FIELD);
}

// `*at` is just after the percent sign, and is left at the conversion's letter.
static Conversion read_conversion(const char **at)
{
    Conversion conversion = {.precision = -1};
    const size_t flags = strspn(*at, "-+ #0");
    g_strlcpy(conversion.flags, *at, MIN(flags + 1, sizeof conversion.flags));
    *at += flags;
    conversion.width = read_number(at);
    if (**at == '.') {
        ++*at;
        conversion.precision = read_number(at);
    }
    *at += strspn(*at, "v0123456789");
    if (**at == 'h' && (*at)[1] != 'l')
        conversion.bits = (*at)[1] == 'h' ? 8 : 16;
    *at += strspn(*at, "hlzjt");
    conversion.letter = **at;
    return conversion;
}

// The formats are built here from checked parts.
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

static void print_value(Machine *machine, const Conversion *conversion, ScalarType type,
                        guint64 bits, unsigned lane)
{
    const char letter = conversion->letter;
    const bool is_integer = strchr("diouxX", letter) != NULL;
    char format[24];
    g_snprintf(format, sizeof format, "%%%s*.*%s%c", conversion->flags, is_integer ? "l" : "",
               letter);
    const unsigned width = conversion->bits ? conversion->bits : type.bits;
    if (is_integer) {
        printf(format, conversion->width, conversion->precision,
               strchr("di", letter) ? (guint64)sign_extend(bits, width) : bits & low_bits(width));
    } else if (strchr("aAeEfFgG", letter)) {
        printf(format, conversion->width, conversion->precision,
               type.is_float ? real_from_bits(bits, type) : 0);
    } else if (letter == 's') {
        g_autofree char *text = string_at(machine, bits, lane);
        printf(format, conversion->width, conversion->precision, text);
    } else if (letter == 'c') {
        printf(format, conversion->width, -1, (int)(guint8)bits);
    } else {
        printf("0x%lx", bits);
    }
}

static void print_lane(Machine *machine, const Op *op, unsigned lane)
{
    g_autofree char *format = string_at(machine, input_of(machine, op, 0)->u64[lane], lane);
    const PrintedValue *value = op->detail;
    unsigned input = 1;
    for (const char *at = format; *at; at += *at != '\0') {
        if (*at != '%' || *++at == '%') {
            putchar(*at);
            continue;
        }
        const Conversion conversion = read_conversion(&at);
        for (guint32 i = 0; conversion.letter && i < value->count; i++) {
            fputs(i ? "," : "", stdout);
            print_value(machine, &conversion, value->type,
                        lane_get(input_of(machine, op, input++), lane, value->type.bits > 32),
                        lane);
        }
        value += value->count > 0;
    }
}

void run_print(Machine *machine, const Op *op)
{
    FOR_EACH_LANE (lane, machine->lanes) {
        print_lane(machine, op, lane);
        machine->facts->steps += STEPS_TO_PRINT;
    }
}
