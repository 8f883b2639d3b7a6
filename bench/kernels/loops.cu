// A kernel whose two loops cost 1:9, and one that waits for memory. Prints the milliseconds taken.
#include <chrono>
#include <cstdio>

// The loops get one warp for each scheduler. With more, the younger warps would spend their time
// in the first loop, waiting for the older ones.
enum { FEW_BLOCKS = 16, FEW_THREADS = 128 };
enum { BLOCKS = 1024, THREADS = 256, WORDS = 64 << 20, LAUNCHES = 20 };

__device__ __noinline__ float step(float value) {
    return value * 1.0001f + 0.5f;
}

__global__ void loops(float *data, int rounds) {
    float value = data[threadIdx.x];
    for (int round = 0; round < rounds; round++) value = __sinf(value) + 0.5f;
    for (int round = 0; round < 9 * rounds; round++) value = __sinf(value) + 0.25f; // costly
    data[blockIdx.x * THREADS + threadIdx.x] = step(value);
}

__global__ void chase(const unsigned *next, float *data, int rounds) {
    unsigned at = blockIdx.x * THREADS + threadIdx.x;
    for (int round = 0; round < rounds; round++) at = (next[at] + at * 1664525 + 1) % WORDS;
    data[threadIdx.x] = at;
}

int main() {
    float *data;
    unsigned *next;
    cudaMalloc(&data, BLOCKS * THREADS * sizeof *data);
    cudaMalloc(&next, size_t(WORDS) * sizeof *next);
    cudaMemset(next, 0, size_t(WORDS) * sizeof *next);
    loops<<<1, THREADS>>>(data, 1);
    chase<<<1, THREADS>>>(next, data, 1);
    cudaDeviceSynchronize();

    auto start = std::chrono::steady_clock::now();
    for (int launch = 0; launch < LAUNCHES; launch++) {
        loops<<<FEW_BLOCKS, FEW_THREADS>>>(data, 4096);
        chase<<<BLOCKS, THREADS>>>(next, data, 128);
    }
    bool failed = cudaDeviceSynchronize() != cudaSuccess;
    std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    printf("%f\n", taken.count());
    return failed;
}
