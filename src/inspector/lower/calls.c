#include "inspector/lower/calls.h"

#include "base/text.h"
#include "compile/validate.h"
#include "inspector/lower/accesses.h"
#include "inspector/machine/functions.h"

#include <string.h>

static bool lists(const char *names, const char *name)
{
    while (*names) {
        const size_t length = strcspn(names, " *");
        if (strncmp(names, name, length) == 0 && (names[length] == '*' || !name[length]))
            return true;
        names += length + strspn(names + length, " *");
    }
    return false;
}

static Scalar from_libm(Builder *builder, const Call *call, const Scalar arguments[3])
{
    const RealFunction *function = real_function(call->name);
    return inexact(builder,
                   call_real_function(builder, call->name, call->type,
                                      (Value){function->unary ? 1 : 2, (Scalar *)arguments}),
                   call->name, NULL);
}

// frexp and its kin, which store a second result through their last argument.
static void store_second_result(Builder *builder, const Call *call, const char *name)
{
    const bool gives_integers = lists("frexp lgamma_r remquo", call->name);
    const ScalarType type = gives_integers ? TYPE_INT : call->type;
    const Value second = new_value(call->components);
    for (guint32 i = 0; i < second.count; i++)
        second.parts[i] =
            call_real_function(builder, name, type,
                               SCALARS(operand_of(builder, 0).parts[i],
                                       operand_of(builder, call->argument_count - 2).parts[i]));
    g_autoptr(GArray) parts = row_of_parts(type, second.count);
    store_parts(builder, operand_place(builder, call->argument_count - 1, type.bits / 8U), parts,
                second);
}

static Builtin find_builtin(const char *name)
{
    static const Builtin *const tables[] = {group_builtins, number_builtins, vector_builtins,
                                            memory_builtins, cuda_builtins};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const Builtin *row = tables[i]; row->names; row++)
            if (lists(row->names, name))
                return *row;
    if (real_function(name))
        return (Builtin){name, .by_component = from_libm};
    return integer_function(name) ? (Builtin){name, .by_component = call_integer_function}
                                  : (Builtin){0};
}

// "llvm.fmuladd.v4f32" is "llvm.fmuladd".
static const char *without_types(const char *name)
{
    if (!g_str_has_prefix(name, "llvm."))
        return name;
    static GRegex *types;
    g_autofree char *plain = g_regex_replace_literal(regex_once(&types, "(\\.(v\\d+)?[fip]\\d+)+$"),
                                                     name, -1, 0, "", 0, NULL);
    return g_intern_string(plain);
}

static Value lower_by_component(Builder *builder, const Call *call, const Builtin *builtin)
{
    const Value result = new_value(call->components);
    for (guint32 part = 0; part < result.count; part++) {
        Scalar arguments[3] = {0};
        for (unsigned i = 0; i < MIN(call->argument_count, G_N_ELEMENTS(arguments)); i++) {
            const Value given = operand_of(builder, i);
            arguments[i] = given.parts[part % given.count];
        }
        result.parts[part] = retype(builtin->by_component(builder, call, arguments), call->type);
    }
    g_autofree char *second = g_strconcat(call->name, ".2", NULL);
    if (real_function(second))
        store_second_result(builder, call, second);
    return result;
}

Value lower_call(Builder *builder)
{
    LLVMValueRef site = builder->site;
    LLVMTypeRef type = LLVMTypeOf(site);
    const char *name = without_types(builtin_name(site));
    const Builtin builtin = find_builtin(name);
    if (!builtin.names && !*name)
        unsupported(builder, "assembly, or a call through a pointer");
    else if (!builtin.names)
        refuse_undefined_call(site, builder->findings);
    if (!builtin.names)
        return NO_SCALARS;
    g_autoptr(GArray) parts = type_parts(builder, type);
    const Call call = {name,
                       builtin.variant,
                       LLVMGetNumArgOperands(site),
                       builtin_is_signed(site),
                       parts->len ? g_array_index(parts, Part, 0).type : TYPE_INT,
                       parts->len};
    return builtin.whole ? builtin.whole(builder, &call)
                         : lower_by_component(builder, &call, &builtin);
}

Scalar long_argument(Builder *builder, unsigned index)
{
    return resize(builder, scalar_operand(builder, index), 64, false);
}
