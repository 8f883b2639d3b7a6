// Prints the toolkit's groups per multiprocessor of an H100, for each line of the input:
// THREADS REGISTERS SHARED_BYTES CARVE_OUT
#ifdef HAVE_TOOLKIT
#include <cuda_occupancy.h>
#include <stdio.h>

int main(void) {
    const cudaOccDeviceProp h100 = {
        .computeMajor = 9,
        .maxThreadsPerBlock = 1024,
        .maxThreadsPerMultiprocessor = 2048,
        .regsPerBlock = 64 << 10,
        .regsPerMultiprocessor = 64 << 10,
        .warpSize = 32,
        .sharedMemPerBlock = 48 << 10,
        .sharedMemPerMultiprocessor = 228 << 10,
        .numSms = 132,
        .sharedMemPerBlockOptin = 227 << 10,
        .reservedSharedMemPerBlock = 1 << 10,
    };
    cudaOccFuncAttributes kernel = {
        .maxThreadsPerBlock = 1024,
        .shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN,
        .maxDynamicSharedSizeBytes = 227 << 10,
        .numBlockBarriers = 1,
    };
    cudaOccDeviceState state = {0};
    cudaOccResult result;
    int threads;
    size_t shared;

    while (scanf("%d %d %zu %d", &threads, &kernel.numRegs, &shared, &state.carveoutConfig) == 4) {
        if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &h100, &kernel, &state, threads,
                                                    shared) != CUDA_OCC_SUCCESS) {
            return 1;
        }
        printf("%d\n", result.activeBlocksPerMultiprocessor);
    }
    return 0;
}
#endif
