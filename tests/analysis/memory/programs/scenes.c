// Vulkan programs whose use of memory is known. The argument names the scene.
#include "gpu/resources.h"
#include "strobo/strobo.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#define KIB(count) ((VkDeviceSize)(count) << 10)
#define MIB(count) ((VkDeviceSize)(count) << 20)
#define GIB(count) ((VkDeviceSize)(count) << 30)

enum {
    FRAMES = 40
};

static Gpu gpu;

static Buffer make(const char *name, VkDeviceSize size) {
    return buffer_create(&gpu, name, size, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
}

static VkBuffer make_unbound(const char *name, VkDeviceSize size, VkBufferCreateFlags flags) {
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .flags = flags,
        .size = size,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
    };
    VkBuffer buffer;
    CHECK(vkCreateBuffer(gpu.device, &info, NULL, &buffer)); // line: create
    gpu_name(&gpu, VK_OBJECT_TYPE_BUFFER, (uint64_t)buffer, name);
    return buffer;
}

// Of a type that any buffer can use.
static VkDeviceMemory make_block(VkDeviceSize size) {
    VkBuffer sample = make_unbound("sample", 1, 0);
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu.device, sample, &needs);
    vkDestroyBuffer(gpu.device, sample, NULL);

    needs.size = size;
    return gpu_allocate(&gpu, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
}

static VkBuffer place(const char *name, VkDeviceMemory block, VkDeviceSize offset,
                      VkDeviceSize size) {
    VkBuffer buffer = make_unbound(name, size, 0);
    CHECK(vkBindBufferMemory(gpu.device, buffer, block, offset));
    return buffer;
}

// Each buffer may get the handle of the scratch buffer just before it.
static void render(bool leaks) {
    VkDeviceMemory block = make_block(FRAMES * KIB(64));
    for (int frame = 0; frame < FRAMES; frame++) {
        Buffer scratch = make("scratch", KIB(16));
        buffer_destroy(&gpu, &scratch);

        char name[32];
        snprintf(name, sizeof name, "particles %d", frame);
        VkBuffer particles = place(name, block, frame * KIB(64), KIB(64)); // line: leak
        printf("%" PRIx64 "\n%" PRIx64 "\n", (uint64_t)scratch.handle, (uint64_t)particles);
        if (!leaks) {
            vkDestroyBuffer(gpu.device, particles, NULL);
        }
        strobo_frame();
    }
    if (!leaks) {
        vkFreeMemory(gpu.device, block, NULL);
    }
}

static void leak(void) {
    render(true);
}

static void clean(void) {
    render(false);
}

static void forget_to_free(void) {
    for (int frame = 0; frame < FRAMES; frame++) {
        vkDestroyBuffer(gpu.device, make("upload", KIB(32)).handle, NULL);
        strobo_frame();
    }
}

static void suballocate(void) {
    VkDeviceMemory block = make_block(MIB(8));
    VkBuffer mesh = place("mesh", block, 0, MIB(1));
    VkBuffer bloom = place("bloom", block, MIB(2), MIB(2));
    VkBuffer blur = place("blur", block, MIB(3), MIB(2));
    VkBuffer survivor = place("survivor", block, MIB(7), KIB(64));
    VkBuffer homeless = make_unbound("homeless", KIB(4), 0);
    strobo_range_create((uint64_t)bloom, KIB(256), KIB(128), "mip chain");
    strobo_range_create((uint64_t)block, MIB(6), KIB(8), "constants");
    strobo_snapshot("full");

    vkDestroyBuffer(gpu.device, mesh, NULL);
    vkDestroyBuffer(gpu.device, bloom, NULL);
    vkDestroyBuffer(gpu.device, blur, NULL);
    vkDestroyBuffer(gpu.device, homeless, NULL);
    strobo_snapshot("drained");

    vkFreeMemory(gpu.device, block, NULL);
    strobo_snapshot("freed");
    vkDestroyBuffer(gpu.device, survivor, NULL);
}

static void huge(void) {
    VkDeviceMemory block = make_block(GIB(5));
    VkBuffer buffer = place("far", block, GIB(4) + MIB(1), MIB(1));
    vkDestroyBuffer(gpu.device, buffer, NULL);
    vkFreeMemory(gpu.device, block, NULL);
}

static void bind_sparsely(VkBuffer buffer, VkSparseMemoryBind bind) {
    VkBindSparseInfo info = {
        .sType = VK_STRUCTURE_TYPE_BIND_SPARSE_INFO,
        .bufferBindCount = 1,
        .pBufferBinds = &(VkSparseBufferMemoryBindInfo){buffer, 1, &bind},
    };
    CHECK(vkQueueBindSparse(gpu.queue, 1, &info, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(gpu.queue));
}

static void sparse(void) {
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(gpu.physical, &features);
    CHECK(features.sparseBinding ? VK_SUCCESS : VK_ERROR_FEATURE_NOT_PRESENT);

    VkDeviceMemory block = make_block(MIB(4));
    VkBuffer pages = make_unbound("pages", MIB(64), VK_BUFFER_CREATE_SPARSE_BINDING_BIT);
    bind_sparsely(pages, (VkSparseMemoryBind){.size = MIB(2), .memory = block});
    bind_sparsely(pages, (VkSparseMemoryBind){MIB(8), MIB(1), block, MIB(3), 0});
    strobo_snapshot("both");

    bind_sparsely(pages, (VkSparseMemoryBind){.resourceOffset = MIB(1), .size = MIB(1)});
    strobo_snapshot("trimmed");
    vkDestroyBuffer(gpu.device, pages, NULL);
    vkFreeMemory(gpu.device, block, NULL);
}

static void rename_and_leave(void) {
    gpu_name(&gpu, VK_OBJECT_TYPE_BUFFER, (uint64_t)make("generic", KIB(8)).handle, "terrain");
}

static void rename_and_die(void) {
    rename_and_leave();
    raise(SIGKILL);
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        void (*run)(void);
    } scenes[] = {
        {"leak", leak},
        {"clean", clean},
        {"forget-to-free", forget_to_free},
        {"suballocate", suballocate},
        {"huge", huge},
        {"sparse", sparse},
        {"rename-and-leave", rename_and_leave},
        {"rename-and-die", rename_and_die},
    };

    for (size_t index = 0; count == 2 && index < sizeof scenes / sizeof *scenes; index++) {
        if (strcmp(words[1], scenes[index].name) == 0) {
            gpu = gpu_open(&(GpuOptions){.name = "memory scenes"});
            scenes[index].run();
            gpu_close(&gpu);
            return EXIT_SUCCESS;
        }
    }
    return EXIT_FAILURE;
}
