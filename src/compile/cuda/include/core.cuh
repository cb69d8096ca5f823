// What every CUDA source sees before its first line. These headers are gpuquiz's own.
//
// All of CUDA's device library is written in terms of a few *primitives*, whose names start with
// `__gq_`. A primitive's body is what a card runs. The inspector drops that body, and carries out
// its own built-in of the same name, which is the one that OpenCL C has.
#pragma once

#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define CUDA_VERSION 12000
#define CUDART_VERSION 12000

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __grid_constant__
#define __forceinline__ __inline__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __maxnreg__(registers)
#define CUDART_CB

#define GQ_DEVICE inline __device__
#define GQ_BOTH inline __host__ __device__

// It must precede the host's <cmath>, or clang would take that header's functions for the device.
#include "math.cuh"

#include <assert.h>
#include <cctype>
#include <cfloat>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <initializer_list>
#include <limits>
#include <math.h>
#include <new>
#include <stdlib.h>
#include <type_traits>
#include <utility>

#include "vectors.cuh"

#include "integers.cuh"
#include "library.cuh"
#include "rounding.cuh"
#include "threads.cuh"

#include "atomics.cuh"
#include "groups.cuh"
#include "halves.cuh"
#include "runtime.cuh"
