// Uses NVTX's own headers in every way that the probe follows. test_toolkit.py builds it.
#ifdef HAVE_NVTX
#include <nvtx3/nvToolsExt.h>

static nvtxEventAttributes_t message(nvtxMessageType_t type, nvtxMessageValue_t value) {
    return (nvtxEventAttributes_t){
        .version = NVTX_VERSION,
        .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE,
        .messageType = type,
        .message = value,
    };
}

int main(void) {
    nvtxDomainHandle_t domain = nvtxDomainCreateA("library");
    nvtxStringHandle_t name = nvtxDomainRegisterStringW(domain, L"registered");
    nvtxEventAttributes_t registered =
        message(NVTX_MESSAGE_TYPE_REGISTERED, (nvtxMessageValue_t){.registered = name});
    nvtxEventAttributes_t plain =
        message(NVTX_MESSAGE_TYPE_ASCII, (nvtxMessageValue_t){.ascii = "attributes"});

    nvtxRangePushA("text");
    nvtxDomainRangePushEx(domain, &registered);
    int level = nvtxRangePushW(L"wide \u00e9\u6f22\U0001f600");
    nvtxRangePop();
    nvtxRangePop();
    nvtxDomainRangePop(domain);

    nvtxRangeEnd(nvtxRangeStartA("started"));
    nvtxDomainRangeEnd(domain, nvtxDomainRangeStartEx(domain, &plain));
    nvtxMarkA("frame");
    return level == 1 && nvtxRangePop() < 0 ? 0 : 1;
}
#endif
