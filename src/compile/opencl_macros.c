// The macros that a source sees. They are the standard's and no platform's own, so every #if is
// decided in the same way on every machine.
#include "compile/opencl.h"

#include <string.h>

const char opencl_extensions[] =
    "cl_khr_fp64 cl_khr_byte_addressable_store cl_khr_3d_image_writes "
    "cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
    "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics "
    "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics";

const char opencl_features[] =
    "__opencl_c_3d_image_writes __opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst "
    "__opencl_c_atomic_scope_device __opencl_c_atomic_scope_all_devices __opencl_c_fp64 "
    "__opencl_c_generic_address_space __opencl_c_images __opencl_c_int64 "
    "__opencl_c_program_scope_global_variables __opencl_c_read_write_images "
    "__opencl_c_work_group_collective_functions";

// An #if can compute with these.
static const char integers[] =
    "CL_VERSION_1_0=100 CL_VERSION_1_1=110 CL_VERSION_1_2=120 CL_VERSION_2_0=200 "
    "CL_VERSION_3_0=300 __OPENCL_VERSION__=__OPENCL_C_VERSION__ __ENDIAN_LITTLE__=1 "
    "__IMAGE_SUPPORT__=1 CHAR_BIT=8 CHAR_MAX=127 CHAR_MIN=(-128) SCHAR_MAX=127 SCHAR_MIN=(-128) "
    "UCHAR_MAX=255 SHRT_MAX=32767 SHRT_MIN=(-32768) USHRT_MAX=65535 INT_MAX=2147483647 "
    "INT_MIN=(-2147483647-1) UINT_MAX=0xffffffffU LONG_MAX=0x7fffffffffffffffL "
    "LONG_MIN=(-0x7fffffffffffffffL-1) ULONG_MAX=0xffffffffffffffffUL FLT_DIG=6 FLT_MANT_DIG=24 "
    "FLT_MAX_10_EXP=38 FLT_MAX_EXP=128 FLT_MIN_10_EXP=(-37) FLT_MIN_EXP=(-125) FLT_RADIX=2 "
    "DBL_DIG=15 DBL_MANT_DIG=53 DBL_MAX_10_EXP=308 DBL_MAX_EXP=1024 DBL_MIN_10_EXP=(-307) "
    "DBL_MIN_EXP=(-1021)";

// These are defined as themselves, which leaves their values to each compiler.
static const char others[] =
    "FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON MAXFLOAT HUGE_VALF HUGE_VAL INFINITY "
    "NAN FP_ILOGB0 FP_ILOGBNAN M_E M_LOG2E M_LOG10E M_LN2 M_LN10 M_PI M_PI_2 M_PI_4 M_1_PI M_2_PI "
    "M_2_SQRTPI M_SQRT2 M_SQRT1_2 M_E_F M_LOG2E_F M_LOG10E_F M_LN2_F M_LN10_F M_PI_F M_PI_2_F "
    "M_PI_4_F M_1_PI_F M_2_PI_F M_2_SQRTPI_F M_SQRT2_F M_SQRT1_2_F CLK_LOCAL_MEM_FENCE "
    "CLK_GLOBAL_MEM_FENCE CLK_ADDRESS_NONE CLK_ADDRESS_CLAMP CLK_ADDRESS_CLAMP_TO_EDGE "
    "CLK_ADDRESS_REPEAT CLK_ADDRESS_MIRRORED_REPEAT CLK_NORMALIZED_COORDS_TRUE "
    "CLK_NORMALIZED_COORDS_FALSE CLK_FILTER_NEAREST CLK_FILTER_LINEAR";
static const char others_since_2[] = "NULL CLK_IMAGE_MEM_FENCE ATOMIC_FLAG_INIT ATOMIC_VAR_INIT";

// A name without "=VALUE" gets `value`, or with NULL stands for itself.
static void define_all(GString *text, const char *list, const char *value)
{
    g_auto(GStrv) names = g_strsplit(list, " ", -1);
    for (char **name = names; *name; name++) {
        const int length = (int)strcspn(*name, "=");
        const char *own = (*name)[length] ? *name + length + 1 : *name;
        g_string_append_printf(text, "#define %.*s %s\n", length, *name, value ? value : own);
    }
}

char *opencl_macros(guint32 version)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "#define __OPENCL_C_VERSION__ %u\n", version);
    define_all(text, integers, NULL);
    define_all(text, others, NULL);
    define_all(text, opencl_extensions, "1");
    if (version >= 200)
        define_all(text, others_since_2, NULL);
    if (version >= 300)
        define_all(text, opencl_features, "1");
    return g_string_free(text, FALSE);
}
