#include "worker/diagnostics.h"

#include "worker/portable.h"
#include "worker/worker.h"

#include <string.h>

enum { MOST_ERRORS = 5 };

// The first pattern that matches the compiler's message wins.
static const char *const advice[][2] = {
    {"'__syncthreads'", "That is CUDA. OpenCL has barrier(CLK_LOCAL_MEM_FENCE)."},
    {"'__syncwarp'", "That is CUDA. Here it is warp_sync(mask), from \"warp.h\"."},
    {"'threadIdx'", "That is CUDA. threadIdx.x is get_local_id(0)."},
    {"'blockIdx'", "That is CUDA. blockIdx.x is get_group_id(0); get_global_id(0) does the sum."},
    {"'blockDim'", "That is CUDA. blockDim.x is get_local_size(0)."},
    {"'gridDim'", "That is CUDA. gridDim.x is get_num_groups(0)."},
    {"'__global__'", "That is CUDA. An OpenCL kernel starts with `kernel void`."},
    {"'__shared__'", "That is CUDA. OpenCL calls it `local`."},
    {"'__(device|host|forceinline)__'", "That is CUDA. A helper function needs no qualifier."},
    {"'atomic(Add|Sub|Max|Min|Inc|Dec|And|Or|Xor|Exch|CAS)'",
     "That is CUDA. OpenCL has atomic_add, atomic_max, atomic_xchg, atomic_cmpxchg and so on."},
    {"'__(ballot|any|all|shfl|match|activemask)\\w*'",
     "That is CUDA. \"warp.h\" has warp_ballot, warp_any, warp_all and warp_shuffle."},
    {"'__(builtin_)?(popc|clz|ctz|ffs)\\w*'|'ctz'",
     "OpenCL C 1.2 has popcount and clz, for every integer type."},
    {"'make_[a-z]+\\d+'", "That is CUDA. A vector is written (float4)(a, b, c, d)."},
    {"(function|identifier) '(sqrt|exp|log|pow|sin|cos|fabs|fmax|fmin|floor|ceil)f'",
     "Drop the f: OpenCL's math functions take every floating type under one name."},
    {"'u?int(8|16|32|64)_t'", "OpenCL's own types have fixed sizes: uchar, ushort, uint, ulong."},
    {"call to 'warp_", "Warp calls take a uint mask, and an int, uint, long, ulong or float."},
    {"'(warp_\\w+|WARP_\\w+)'", "Warp calls need #include \"warp.h\" at the top of the file."},
    {"function '(work_group_\\w+|atomic_(fetch|load|store|compare)\\w*|get_\\w+_linear_id)'",
     "That is OpenCL C 2.0, which many GPUs lack. Use OpenCL C 1.2: barrier, atomic_add and so "
     "on."},
    {"'(get_)?sub_group_\\w+'", "Sub-groups are not portable. Use the calls of \"warp.h\"."},
    {"call to 'atom\\w+'",
     "Atomics take the address of a global or local int or uint, as in atomic_add(&out[0], 1). "
     "For floats, loop on atomic_cmpxchg of their bits."},
    {"call to '(read|write)_image",
     "Read only a read_only image and write only a write_only one, at int2 or float2 coordinates. "
     "A colour has four components."},
    {"call to 'abs'", "abs is for integers. For floats it is fabs."},
    {"call to '(sqrt|exp|log|pow|sin|cos|fabs|fmax|fmin|floor|ceil|round)\\d*' is ambiguous",
     "This function takes floats, all of one type. Write (float)x, and 2.0f for 2."},
    {"is ambiguous",
     "Give the arguments one type. get_global_id and its kin return size_t: cast, as in (int)x."},
    {"function '(malloc|calloc|free)'|identifier 'new'",
     "A kernel cannot allocate. Declare an array of a fixed size."},
    {"function 'mem(cpy|set|move)'", "OpenCL C has no C library. Write a loop."},
    {"function 'swap'|identifier 'std'|name 'std'",
     "OpenCL C is not C++. Swap through a third variable; min and max need no prefix."},
    {"identifier 'get_(global|local|group)_\\w+'|function 'get_\\w+'",
     "The work-item functions are get_global_id, get_local_id, get_group_id, get_global_size, "
     "get_local_size and get_num_groups. Each takes a dimension, as in get_global_id(0)."},
    {"identifier 'CLK_\\w*FENCE", "The fences are CLK_LOCAL_MEM_FENCE and CLK_GLOBAL_MEM_FENCE."},
    {"argument 'flags'|call to 'barrier'", "It needs a fence: barrier(CLK_LOCAL_MEM_FENCE)."},
    {"argument 'dimindx'|call to 'get_", "It takes a dimension, as in get_global_id(0)."},
    {"type '(const )?half",
     "Few devices compute with half. Use float, and vload_half to load one."},
    {"expected identifier or|cannot combine with previous",
     "Is the name a keyword? half, local, global, constant, private and kernel all are."},
    {"kernel must have void return", "A kernel returns nothing. Write its result to a buffer."},
    {"void function .* should not return",
     "A kernel returns nothing. Write its result to a buffer."},
    {"cannot be used as the type of a kernel parameter",
     "Keep the parameters' types as the starter has them."},
    {"'overloadable' attribute", "OpenCL C has a function of this name. Use it, or rename yours."},
    {"cannot be declared static",
     "Drop `static`. A table can be `const`, or `constant` outside the function."},
    {"program scope variable must", "Outside functions, only `constant` variables are allowed."},
    {"requires expression of scalar type",
     "Comparing vectors gives a vector. Reduce it with any(...) or all(...)."},
    {"vector component|vector operands do not|elements in vector initialization",
     "Count the components: x y z w, or s0 to sf, up to the vector's width."},
    {"invalid operands.*'float'.*|invalid operands.*'double'",
     "^ is exclusive or and % needs integers. For floats there are pow and fmod."},
    {"array subscript is not an integer", "An index must be an integer: cast it, as in a[(int)x]."},
    {"expected '}'", "A brace is never closed. Check that the indentation matches the braces."},
    {"no matching function", "Compare the number and the types of the arguments with its manual."},
    {"pointer arguments to kernel",
     "Put `global`, `local` or `constant` before the pointer's type."},
    {"changes address space|address spaces?\\b.*pointer",
     "A pointer keeps its address space: repeat `global` or `local` in its declaration."},
    {"variable length array",
     "An array's size must be a constant. Use #define, or a `local` pointer parameter."},
    {"local address space can only|non-kernel function variable",
     "Declare `local` variables at the top level of the kernel's body."},
    {"__local' variable cannot have an initializer",
     "Declare it without a value, let one work-item set it, then call barrier."},
    {"greater rank than",
     "The scalar is wider than the vector's components. Write 0.5f, or cast it."},
    {"(to|initializing) '[^']*[a-z]' .*incompatible type '.*vector of",
     "A vector does not fit in a scalar. Pick a component, such as v.x, or store it with vstore4."},
    {"between (ext-)?vector|vector type|convert between|incompatible type '.*vector of",
     "Vectors never convert by themselves. Use convert_int4(v), convert_float4(v) and so on."},
    {"read-only variable|const-qualified", "This is an input. Write to the output buffer."},
    {"expected ';'", "The semicolon is missing at the end of this line, or of the one before."},
    {"No such file|no include path", "A kernel needs no headers; only \"warp.h\" can be included."},
    {"undeclared identifier|implicit declaration",
     "Check the spelling, and declare it before this line, in a block that is still open."},
};

// Oclgrind's compiler counts the lines that it was given, whatever their #line markers say.
static guint32 marked_line(const char *compiled, guint32 physical)
{
    guint32 line = 0;
    for (const char *at = compiled; at && physical > 1; physical--) {
        line =
            g_str_has_prefix(at, "#line ") ? (guint32)g_ascii_strtoull(at + 6, NULL, 10) : line + 1;
        at = strchr(at, '\n');
        at = at ? at + 1 : NULL;
    }
    return line;
}

static void add_error(GArray *findings, const GMatchInfo *match, const char *compiled)
{
    g_autofree char *file = g_match_info_fetch_named(match, "file");
    g_autofree char *line = g_match_info_fetch_named(match, "line");
    g_autofree char *text = g_match_info_fetch_named(match, "text");
    g_autoptr(GString) message = g_string_new(text);
    g_string_replace(message, RENAMED_PREFIX, "", 0);
    g_string_replace(message, "__private ", "", 0);
    guint32 number = (guint32)g_ascii_strtoull(line, NULL, 10);
    number = g_str_equal(file, SOURCE_NAME) ? number : marked_line(compiled, number);
    Finding *finding = findings_add(findings, VERDICT_BUILD_ERROR, number, "%s", message->str);
    for (size_t i = 0; i < G_N_ELEMENTS(advice) && !finding->advice[0]; i++)
        if (g_regex_match_simple(advice[i][0], message->str, 0, 0))
            finding_advise(finding, advice[i][1]);
}

bool diagnostics_read(const char *log, const char *compiled, GArray *findings)
{
    // PoCL puts "error:" before the place; every other compiler puts it after.
    g_autoptr(GRegex) error = g_regex_new("^(?=.*error: )(?:error: )?(?<file>input.cl|" SOURCE_NAME
                                          "):(?<line>\\d+)(?::\\d+)?(?: <[^>]*>)?: "
                                          "(?!warning|note)(?:(?:fatal )?error: )?(?<text>.*)$",
                                          G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(log, -1);
    g_autoptr(GMatchInfo) match = NULL;
    guint count = 0;
    for (g_regex_match(error, valid, 0, &match); g_match_info_matches(match) && count < MOST_ERRORS;
         g_match_info_next(match, NULL), count++)
        add_error(findings, match, compiled);
    return count > 0;
}
