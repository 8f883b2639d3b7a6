// Launches kernels of many shapes, and prints for each what the toolkit says of its occupancy:
// KERNEL;THREADS;SHARED_BYTES;BLOCKS
#include <cstdio>

template <int VALUES, int SHARED, int CARVE_OUT> __global__ void juggle(float *data, int rounds) {
    __shared__ float common[SHARED + 1];
    float values[VALUES];
#pragma unroll
    for (int index = 0; index < VALUES; index++) {
        values[index] = data[index + threadIdx.x];
    }
    common[threadIdx.x % (SHARED + 1)] = values[0];
    __syncthreads();

    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int index = 0; index < VALUES; index++) {
            values[index] = values[index] * values[(index + 1) % VALUES] + common[SHARED];
        }
    }
#pragma unroll
    for (int index = 0; index < VALUES; index++) {
        data[index + threadIdx.x] = values[index];
    }
}

template <int VALUES, int SHARED, int CARVE_OUT = -1> void launch_every_way(float *data) {
    auto kernel = juggle<VALUES, SHARED, CARVE_OUT>;
    cudaFuncAttributes traits;
    cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 60 << 10);
    cudaFuncSetAttribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout, CARVE_OUT);
    cudaFuncGetAttributes(&traits, kernel);

    for (int threads : {32, 100, 256, 384, 768, 1024}) {
        for (int dynamic : {0, 5000, 20 << 10, 60 << 10}) {
            int blocks = 0;
            cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, dynamic);
            if (threads <= traits.maxThreadsPerBlock) {
                kernel<<<1, threads, dynamic>>>(data, 1);
                printf("juggle<%d, %d, %d>;%d;%zu;%d\n", VALUES, SHARED, CARVE_OUT, threads,
                       traits.sharedSizeBytes + dynamic, blocks);
            }
        }
    }
}

int main() {
    float *data;
    cudaMalloc(&data, 1 << 20);
    launch_every_way<2, 0>(data);
    launch_every_way<24, 1000>(data);
    launch_every_way<40, 0>(data);
    launch_every_way<70, 8000>(data);
    launch_every_way<110, 0>(data);
    launch_every_way<200, 3000>(data);
    launch_every_way<2, 0, 25>(data);
    launch_every_way<40, 1000, 0>(data);
    return cudaDeviceSynchronize() != cudaSuccess;
}
