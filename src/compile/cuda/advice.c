// What to do about the errors that learners meet most in CUDA C++.
#include "compile/cuda/cuda.h"

#include <string.h>

#define WRITE_IT_YOURSELF                                                                          \
    "Write the reduction, scan or sort yourself, with shared memory and warp calls such as "       \
    "__shfl_down_sync."
#define HOST_CALL_ADVICE                                                                           \
    "That is a host function, which a kernel cannot call. Mark your own function __device__. Of "  \
    "the standard library, kernels have only math, printf, memcpy, memset and constexpr "          \
    "functions."

const Advice cuda_advice[] = {
    {"character <U\\+", RETYPE_ADVICE},
    {"inline assembly|in asm\\b", "Inline PTX is not supported. " INLINE_PTX_ADVICE},
    {"'thrust\\b", "Thrust is not supported. " WRITE_IT_YOURSELF},
    {"'cub\\b", "CUB is not supported. " WRITE_IT_YOURSELF},
    {"'(mma\\.h|nvcuda|wmma|cute\\b|cutlass\\b)",
     "Tensor cores are not supported. Multiply tiles in shared memory, with plain arithmetic."},
    {"'(texture|surface|(tex|surf)([123]D|Cubemap)\\w*|cuda(\\w*Texture|\\w*Surface|Array|"
     "ChannelFormat|CreateChannel|MallocArray|Resource)\\w*|(cuda_)?(texture|surface)_\\w+\\.h)'",
     "Textures and surfaces are not supported. Read global memory through a `const T "
     "*__restrict__` "
     "pointer, and clamp the coordinates yourself."},
    {"'curand\\w*(\\.h)?'", "Kernels cannot use cuRAND here. Compute random numbers from a hash of "
                            "the seed and the index."},
    {"'(cublas|cufft|cudnn|cusparse|cusolver)\\w*(\\.h)?'",
     "That part of NVIDIA's libraries is not supported. Remove the code that uses it."},
    {"'cuda/(barrier|pipeline)'|'cuda_pipeline",
     "Asynchronous barriers and pipelines are not supported. Copy with plain assignments, and then "
     "call __syncthreads()."},
    {"'warp\\.h'",
     "That is for OpenCL C. CUDA has __ballot_sync, __shfl_sync and the others built in."},
    {"cannot be included", "A file can include only the standard C and C++ headers and CUDA's own. "
                           "Paste in what you need "
                           "from any other."},
    {"whole grid", "Split the work into two launches: the second starts when the first has ended."},
    {"'__(shfl(_up|_down|_xor)?|ballot|any|all)'",
     "That form has been removed from CUDA. Add _sync to the name, and pass the mask of lanes "
     "first, as in __shfl_down_sync(0xffffffff, value, 1)."},
    {"call to '__(shfl\\w*|ballot|any|all|match_\\w+|reduce_\\w+)_sync'",
     "The mask of lanes comes first, as in __shfl_down_sync(0xffffffff, value, 1). The value must "
     "be one number, and an integer for the __reduce calls."},
    {"'_?_?sync_?[Tt]hreads?_*'", "It is spelt __syncthreads(), with two underscores before it."},
    {"(?i)identifier '(thread|block|grid)(id|idx|dim)x?'",
     "The built-in variables are threadIdx, blockIdx, blockDim and gridDim."},
    {"'(const )?__(threadIdx|blockIdx|blockDim|gridDim)'",
     "threadIdx, blockIdx, blockDim and gridDim have three parts each. Name one, as in "
     "threadIdx.x."},
    {"'get_global_id'", "That is OpenCL. In CUDA it is blockIdx.x * blockDim.x + threadIdx.x."},
    {"'get_(local|group|num|global)_\\w+'",
     "That is OpenCL. CUDA has threadIdx.x, blockIdx.x, blockDim.x and gridDim.x."},
    {"'(barrier|CLK_\\w+)'", "That is OpenCL. CUDA has __syncthreads()."},
    {"type name '(__)?(kernel|global)'",
     "A CUDA kernel starts with `__global__ void`, and its pointers need no qualifier."},
    {"(type name|identifier) '_*(local|shared)_*'", "Shared memory is declared with __shared__."},
    {"identifier 'atom(ic)?_\\w+'",
     "That is OpenCL. CUDA has atomicAdd, atomicMax, atomicCAS and so on."},
    {"type name 'uchar'", "CUDA has no uchar. Write unsigned char."},
    {"type name '(half2?|nv_bfloat162?)'", "Include <cuda_fp16.h> or <cuda_bf16.h>."},
    {"named '\\w+' in namespace 'cooperative_groups'",
     "Reductions, scans and copies each have a header, such as <cooperative_groups/reduce.h>. "
     "Tiles have at most 32 threads here."},
    {"identifier 'cg'", "Write `namespace cg = cooperative_groups;` after the includes."},
    {"call to 'atomic(Max|Min)\\w*'",
     "These take the address of an integer. For floats, loop on atomicCAS of their bits."},
    {"call to 'atomic\\w+'",
     "An atomic takes an address, as in atomicAdd(&out[0], 1), and that of an int, an unsigned or "
     "an unsigned long long. atomicAdd also takes floats, and atomicInc only unsigned."},
    {"call to '(min|max)'", "Give both arguments the same type, with a cast if need be."},
    {"invalid operands .*\\('(const )?(u?(char|short|int|long)|float|double)[234]'",
     "CUDA's vectors have no operators. Compute x, y, z and w one by one."},
    {"reference to __global__ function|call to global function|variable 'cuda\\w+' in __",
     "A kernel cannot launch a kernel or call the runtime here. Move the shared work into a "
     "__device__ "
     "function."},
    {"reference to __host__ function", HOST_CALL_ADVICE},
    {"reference to __host__ variable",
     "A kernel cannot see the host's variables. Make it constexpr, or declare it __constant__ or "
     "__device__."},
    {"kernel function type .* must have void",
     "A kernel returns void, and writes its results to a buffer."},
    {"initialization is not supported for __shared__",
     "Declare it with no value. Then let one thread write it, and call __syncthreads()."},
    {"variable[- ]length array",
     "An array's size must be a constant. Shared memory that the launch sizes is declared "
     "`extern __shared__ float name[];`."},
    {"not allowed in __host__ functions",
     "Mark the function __device__, or __global__ if it is a kernel."},
    {"read-only variable is not assignable", "It is const, so the kernel may only read it."},
    {0},
};

void cuda_add_diagnostic(void *context, bool is_note, unsigned line, const char *message)
{
    const Diagnostics *diagnostics = context;
    GArray *findings = diagnostics->findings;
    g_autoptr(GString) text = g_string_new(message);
    g_string_replace(text, "' file not found", "' cannot be included", 0);
    diagnostics_add(context, is_note, line, text->str);
    // The error only says that no function matches, and its note says why.
    Finding *last = findings->len ? &g_array_index(findings, Finding, findings->len - 1) : NULL;
    if (is_note && last && !*last->advice && g_str_has_prefix(last->message, "no matching") &&
        strstr(message, "call to __host__ function from __"))
        finding_advise(last, HOST_CALL_ADVICE);
}
