// Any other tool's file, which its content sends to one of the importers.
#include "fuzz/target.h"
#include "import/import.h"

#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    MemoryFile file = memory_file(bytes, size);
    exercise(import_open(file.path, NULL, &(Error){0}), hash_bytes(bytes, size));
    close(file.descriptor);
    return 0;
}
