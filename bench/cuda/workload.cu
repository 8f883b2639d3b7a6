// Kernels that cost 1:2:4:8, in labelled frames, then as a graph; and memory of each kind, of
// which one buffer of 123,456 bytes is never freed.
#include <cstdio>
#include <cstdlib>
#include <nvtx3/nvToolsExt.h>

static constexpr int BLOCKS = 1024;
static constexpr int THREADS = 256;
static constexpr size_t BYTES = BLOCKS * THREADS * sizeof(float);

static void check(cudaError_t result) {
    if (result != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(result));
        exit(1);
    }
}

template <int COST> __global__ void spin(float *values) {
    float &value = values[blockIdx.x * blockDim.x + threadIdx.x];
    float sum = value;
    for (int round = 0; round < COST * 20000; round++) {
        sum = sum * 0.999f + 1;
    }
    value = sum;
}

static void launch_all(float *values, cudaStream_t stream) {
    spin<1><<<BLOCKS, THREADS, 0, stream>>>(values);
    spin<2><<<BLOCKS, THREADS, 0, stream>>>(values);
    nvtxRangePushA("heavy");
    spin<4><<<BLOCKS, THREADS, 0, stream>>>(values);
    spin<8><<<BLOCKS, THREADS, 0, stream>>>(values);
    nvtxRangePop();
}

static void run_frame(float *host, cudaStream_t stream) {
    float *values;
    nvtxRangePushA("frame");
    check(cudaMallocAsync(&values, BYTES, stream));
    check(cudaMemsetAsync(values, 0, BYTES, stream));
    launch_all(values, stream);
    check(cudaMemcpyAsync(host, values, BYTES, cudaMemcpyDeviceToHost, stream));
    check(cudaFreeAsync(values, stream));
    check(cudaStreamSynchronize(stream));
    nvtxRangePop();
}

static void run_graph(cudaStream_t stream) {
    float *values;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    check(cudaMalloc(&values, BYTES));
    check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    launch_all(values, stream);
    check(cudaStreamEndCapture(stream, &graph));
    check(cudaGraphInstantiate(&executable, graph));

    check(cudaGraphLaunch(executable, stream));
    check(cudaGraphLaunch(executable, stream));
    check(cudaDeviceSynchronize());
    check(cudaFree(values));
}

static void leak_one_buffer() {
    void *buffer;
    check(cudaMalloc(&buffer, 123456));
    check(cudaMallocManaged(&buffer, 4096));
    check(cudaFree(buffer));

    cudaArray_t array;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    check(cudaMallocArray(&array, &format, 64, 64));
    check(cudaFreeArray(array));
}

int main() {
    float *host;
    cudaStream_t stream;
    check(cudaMallocHost(&host, BYTES));
    check(cudaStreamCreate(&stream));

    for (int frame = 0; frame < 20; frame++) {
        run_frame(host, stream);
    }
    run_graph(stream);
    leak_one_buffer();

    printf("%g\n", host[0]);
    check(cudaFreeHost(host));
}
