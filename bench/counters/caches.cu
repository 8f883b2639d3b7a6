// Frames of one kernel each, whose hit rates follow from how it reads. Each kind has FRAMES_OF_KIND
// of them, in the order of main().
#include "check.cuh"

#include <nvtx3/nvToolsExt.h>

static constexpr size_t BYTES = size_t(4) << 30;
static constexpr size_t WORDS = BYTES / sizeof(unsigned);
static constexpr int FRAMES_OF_KIND = 40;
static constexpr int THREADS = 256;

// Each thread reads its word `times` times. The words are zero, so the address stays the same, but
// each read must wait for the one before. `__ldca` goes through L1, and `__ldcg` only through L2.
template <bool through_l1> __global__ void reread(unsigned *words, int times) {
    unsigned *word = words + size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    unsigned offset = 0;
    for (int time = 0; time < times; time++) {
        offset = through_l1 ? __ldca(word + offset) : __ldcg(word + offset);
    }
    if (offset) {
        *word = 0;
    }
}

template <bool through_l1> static void run_frames(unsigned *words, int times) {
    for (int frame = 0; frame < FRAMES_OF_KIND; frame++) {
        nvtxRangePushA("frame");
        reread<through_l1><<<WORDS / THREADS, THREADS>>>(words, times);
        nvtxRangePop();
    }
}

int main() {
    unsigned *words;
    check(cudaMalloc(&words, BYTES));
    check(cudaMemset(words, 0, BYTES));

    run_frames<true>(words, 1);
    run_frames<true>(words, 2);
    run_frames<true>(words, 10);
    run_frames<false>(words, 10);
    check(cudaDeviceSynchronize());
}
