// Frames of one kernel, queued ahead, that reads 8 GiB and writes 4 GiB: far more than any cache
// holds. In odd frames it does a quarter of that.
#include "check.cuh"

#include <nvtx3/nvToolsExt.h>

static constexpr size_t BYTES = size_t(4) << 30;
static constexpr int FRAMES = 600;
static constexpr int THREADS = 256;

__global__ void add(const float4 *left, const float4 *right, float4 *sums) {
    size_t index = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    float4 a = left[index];
    float4 b = right[index];
    sums[index] = make_float4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

int main() {
    float4 *arrays[3];
    for (float4 *&array : arrays) {
        check(cudaMalloc(&array, BYTES));
    }

    for (int frame = 0; frame < FRAMES; frame++) {
        size_t bytes = frame % 2 ? BYTES / 4 : BYTES;
        nvtxRangePushA("frame");
        add<<<bytes / sizeof(float4) / THREADS, THREADS>>>(arrays[0], arrays[1], arrays[2]);
        nvtxRangePop();
    }
    check(cudaDeviceSynchronize());
}
