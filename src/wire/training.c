#include "wire/training.h"

#include "base/parse.h"

#include <ctype.h>
#include <string.h>

// The length of a name without the `key` and number that it may end with.
static size_t length_without(const char *name, size_t length, const char *key) {
    size_t digits = length;
    while (digits && isdigit((unsigned char)name[digits - 1])) {
        digits--;
    }

    size_t size = strlen(key);
    bool found = digits < length && digits > size && memcmp(name + digits - size, key, size) == 0;
    return found ? digits - size : length;
}

// PyTorch ends a name with ", seq = 7, op_id = 12". Only what autograd follows has the first, and
// its other operators have a namespace.
RangeMeaning meaning_of_range(const char *name) {
    size_t whole = strlen(name);
    size_t without_id = length_without(name, whole, ", op_id = ");
    RangeMeaning meaning = {.length = length_without(name, without_id, ", seq = ")};

    if (meaning.length < without_id || (without_id < whole && strstr(name, "::"))) {
        meaning.kind = KIND_OPERATOR;
    } else if (starts_with(name, "enumerate(DataLoader)")) {
        meaning.kind = KIND_DATA;
    } else if (starts_with(name, "gloo:")) {
        meaning.kind = KIND_COMMUNICATION;
    }
    return meaning;
}

bool kernel_communicates(const char *name) {
    return strstr(name, "ncclDevKernel") || strstr(name, "ncclKernel") ||
           strstr(name, "ncclSymDevKernel") || strstr(name, "rcclGenericKernel");
}
