// Short ways to publish what every API says about its objects. Safe from any thread.
#pragma once

#include "wire/schema.h"

__attribute__((format(printf, 3, 4))) void publish_property(Id object, const char *key,
                                                            const char *format, ...);

typedef enum {
    NOTICE_MISSING, // something that this driver or this run could not give
    NOTICE_DEVICE_LOST,
} NoticeTopic;

// A sentence for the user. Saying the same one again has no effect.
__attribute__((format(printf, 2, 3))) void publish_notice(NoticeTopic topic, const char *format,
                                                          ...);

// For llvmpipe and lavapipe, unless they have been told to use one thread.
void publish_software_notice(void);

// Both return the new row's id. A device's process and times are filled in, and its id if it is 0.
Id publish_device(DeviceRow row);
Id publish_heap(Id device, Text name, int64_t size);

// For capture that a probe gave up, beyond what count_loss() covers. `count` may be MISSING.
void publish_loss(const char *what, int64_t count);

// The last name wins; 0 clears it.
void publish_name(Id object, Text name);

// Ends an object's life. Due before the driver is told, which may then reuse its handle.
void publish_retirement(Id object);
