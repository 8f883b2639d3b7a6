#include "probe/core/request.h"

#include "probe/core/stream.h"

void send_request(const Request *request) {
    void *payload = stream_claim(RECORD_REQUEST, sizeof *request, false);
    if (payload) {
        ring_publish(memcpy(payload, request, sizeof *request));
    }
}
