// A Direct3D 12 program that leaks one named 64 KiB buffer a frame, and frees a scratch buffer.
#define COBJMACROS
#define INITGUID
#define WIDL_C_INLINE_WRAPPERS

#include "strobo/strobo.h"

#include <vkd3d_utils.h>

enum {
    FRAMES = 20,
    UNSUPPORTED = 77
};

static ID3D12Resource *make_buffer(ID3D12Device *device, const WCHAR *name, UINT64 size) {
    D3D12_HEAP_PROPERTIES heap = {.Type = D3D12_HEAP_TYPE_DEFAULT};
    D3D12_RESOURCE_DESC description = {
        .Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
        .Width = size,
        .Height = 1,
        .DepthOrArraySize = 1,
        .MipLevels = 1,
        .SampleDesc = {.Count = 1},
        .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
    };
    ID3D12Resource *buffer;
    if (FAILED(ID3D12Device_CreateCommittedResource(device, &heap, D3D12_HEAP_FLAG_NONE,
                                                    &description, D3D12_RESOURCE_STATE_COMMON, NULL,
                                                    &IID_ID3D12Resource, (void **)&buffer))) {
        exit(EXIT_FAILURE);
    }
    ID3D12Resource_SetName(buffer, name);
    return buffer;
}

int main(void) {
    ID3D12Device *device;
    if (FAILED(
            D3D12CreateDevice(NULL, D3D_FEATURE_LEVEL_11_0, &IID_ID3D12Device, (void **)&device))) {
        return UNSUPPORTED;
    }

    for (int frame = 0; frame < FRAMES; frame++) {
        ID3D12Resource_Release(make_buffer(device, (const WCHAR *)L"scratch", 128 << 10));
        make_buffer(device, (const WCHAR *)L"particles", 64 << 10); // line: leak
        strobo_frame();
    }
    return EXIT_SUCCESS;
}
