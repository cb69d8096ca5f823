// What a `main` often calls to make its data, to time a kernel or to check it: a little of cuBLAS,
// cuRAND, NVTX and OpenMP. Like the runtime, it is only declared.
#pragma once

// clang-format off
typedef struct cublasContext *cublasHandle_t;
enum cublasStatus_t {
    CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_NOT_INITIALIZED, CUBLAS_STATUS_ALLOC_FAILED,
    CUBLAS_STATUS_INVALID_VALUE, CUBLAS_STATUS_ARCH_MISMATCH, CUBLAS_STATUS_MAPPING_ERROR,
    CUBLAS_STATUS_EXECUTION_FAILED, CUBLAS_STATUS_INTERNAL_ERROR, CUBLAS_STATUS_NOT_SUPPORTED
};
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
const char *cublasGetStatusString(cublasStatus_t);
extern const __gq::HostCall<cublasStatus_t> cublasCreate, cublasDestroy, cublasSetStream,
    cublasSetVector, cublasGetVector, cublasSetMatrix, cublasGetMatrix, cublasSaxpy, cublasDaxpy,
    cublasSdot, cublasDdot, cublasSscal, cublasDscal, cublasSasum, cublasDasum, cublasSnrm2,
    cublasDnrm2, cublasSgemv, cublasDgemv, cublasSgemm, cublasDgemm, cublasHgemm, cublasSgeam,
    cublasDgeam, cublasSgemmStridedBatched;

typedef struct curandGenerator_st *curandGenerator_t;
enum curandStatus_t { CURAND_STATUS_SUCCESS };
enum curandRngType_t { CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MTGP32 };
extern const __gq::HostCall<curandStatus_t> curandCreateGenerator, curandCreateGeneratorHost,
    curandDestroyGenerator, curandSetPseudoRandomGeneratorSeed, curandGenerate, curandGenerateUniform,
    curandGenerateUniformDouble, curandGenerateNormal, curandGenerateNormalDouble;

extern const __gq::HostCall<int> nvtxRangePush, nvtxRangePushA, nvtxRangePop, nvtxMark, nvtxMarkA,
    omp_get_thread_num, omp_get_num_threads, omp_get_max_threads, omp_get_num_procs, omp_set_num_threads;
double omp_get_wtime();
// clang-format on
