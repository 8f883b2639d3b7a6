// A Windows program on Direct3D 12. Each frame clears a named target, and leaks a named buffer.
#define COBJMACROS
#define INITGUID

#include <d3d12.h>
#include <dxgi1_4.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(call) require(call, #call)

enum {
    FRAMES = 10,
    SIDE = 128,
    BACK_BUFFERS = 2,
};

typedef struct {
    ID3D12Device *device;
    ID3D12CommandQueue *queue;
    ID3D12CommandAllocator *allocator;
    ID3D12GraphicsCommandList *commands;
    ID3D12Fence *fence;
    IDXGISwapChain1 *swapchain;
    D3D12_CPU_DESCRIPTOR_HANDLE target;
} Game;

static void require(HRESULT result, const char *call) {
    if (FAILED(result)) {
        fprintf(stderr, "%s failed with %#lx\n", call, (unsigned long)result);
        exit(EXIT_FAILURE);
    }
}

static ID3D12Resource *make_resource(const Game *game, const WCHAR *name,
                                     D3D12_RESOURCE_DESC description, D3D12_RESOURCE_STATES state) {
    description.DepthOrArraySize = description.MipLevels = 1;
    description.SampleDesc.Count = 1;

    D3D12_HEAP_PROPERTIES heap = {.Type = D3D12_HEAP_TYPE_DEFAULT};
    ID3D12Resource *resource;
    REQUIRE(ID3D12Device_CreateCommittedResource(game->device, &heap, D3D12_HEAP_FLAG_NONE,
                                                 &description, state, NULL, &IID_ID3D12Resource,
                                                 (void **)&resource));
    REQUIRE(ID3D12Resource_SetName(resource, name));
    return resource;
}

static void open_device(Game *game) {
    const D3D12_COMMAND_LIST_TYPE type = D3D12_COMMAND_LIST_TYPE_DIRECT;
    REQUIRE(
        D3D12CreateDevice(NULL, D3D_FEATURE_LEVEL_11_0, &IID_ID3D12Device, (void **)&game->device));

    ID3D12Device *device = game->device;
    REQUIRE(ID3D12Device_CreateCommandQueue(device, &(D3D12_COMMAND_QUEUE_DESC){.Type = type},
                                            &IID_ID3D12CommandQueue, (void **)&game->queue));
    REQUIRE(ID3D12Device_CreateCommandAllocator(device, type, &IID_ID3D12CommandAllocator,
                                                (void **)&game->allocator));
    REQUIRE(ID3D12Device_CreateCommandList(device, 0, type, game->allocator, NULL,
                                           &IID_ID3D12GraphicsCommandList,
                                           (void **)&game->commands));
    REQUIRE(ID3D12Device_CreateFence(device, 0, D3D12_FENCE_FLAG_NONE, &IID_ID3D12Fence,
                                     (void **)&game->fence));
}

static void open_window(Game *game) {
    HWND window = CreateWindowA("static", "game", WS_POPUP | WS_VISIBLE, 0, 0, SIDE, SIDE, NULL,
                                NULL, NULL, NULL);
    DXGI_SWAP_CHAIN_DESC1 description = {
        .Width = SIDE,
        .Height = SIDE,
        .Format = DXGI_FORMAT_B8G8R8A8_UNORM,
        .SampleDesc = {.Count = 1},
        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
        .BufferCount = BACK_BUFFERS,
        .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD,
    };

    IDXGIFactory2 *factory;
    REQUIRE(CreateDXGIFactory1(&IID_IDXGIFactory2, (void **)&factory));
    REQUIRE(IDXGIFactory2_CreateSwapChainForHwnd(factory, (IUnknown *)game->queue, window,
                                                 &description, NULL, NULL, &game->swapchain));
}

static void make_target(Game *game) {
    D3D12_RESOURCE_DESC description = {
        .Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
        .Width = SIDE,
        .Height = SIDE,
        .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
        .Flags = D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET,
    };
    ID3D12Resource *image =
        make_resource(game, L"G-buffer \u00e4", description, D3D12_RESOURCE_STATE_RENDER_TARGET);

    D3D12_DESCRIPTOR_HEAP_DESC views = {.Type = D3D12_DESCRIPTOR_HEAP_TYPE_RTV,
                                        .NumDescriptors = 1};
    ID3D12DescriptorHeap *heap;
    REQUIRE(ID3D12Device_CreateDescriptorHeap(game->device, &views, &IID_ID3D12DescriptorHeap,
                                              (void **)&heap));
    heap->lpVtbl->GetCPUDescriptorHandleForHeapStart(heap, &game->target);
    ID3D12Device_CreateRenderTargetView(game->device, image, NULL, game->target);
}

static void leak_buffer(const Game *game) {
    D3D12_RESOURCE_DESC description = {
        .Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
        .Width = 64 << 10,
        .Height = 1,
        .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
    };
    make_resource(game, L"particles", description, D3D12_RESOURCE_STATE_COMMON);
}

static void draw_frame(const Game *game, UINT64 number) {
    const float sky[] = {0.2F, 0.4F, 0.8F, 1};
    ID3D12GraphicsCommandList_ClearRenderTargetView(game->commands, game->target, sky, 0, NULL);
    REQUIRE(ID3D12GraphicsCommandList_Close(game->commands));
    ID3D12CommandQueue_ExecuteCommandLists(game->queue, 1, (ID3D12CommandList **)&game->commands);
    REQUIRE(IDXGISwapChain1_Present(game->swapchain, 0, 0));

    REQUIRE(ID3D12CommandQueue_Signal(game->queue, game->fence, number + 1));
    REQUIRE(ID3D12Fence_SetEventOnCompletion(game->fence, number + 1, NULL));
    REQUIRE(ID3D12CommandAllocator_Reset(game->allocator));
    REQUIRE(ID3D12GraphicsCommandList_Reset(game->commands, game->allocator, NULL));
}

int main(void) {
    Game game = {0};
    open_device(&game);
    open_window(&game);
    make_target(&game);

    for (int frame = 0; frame < FRAMES; frame++) {
        leak_buffer(&game);
        draw_frame(&game, frame);
    }
    return EXIT_SUCCESS;
}
