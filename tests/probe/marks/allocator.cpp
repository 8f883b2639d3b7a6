// Makes a range through functions that are named like those of Vulkan Memory Allocator.
#include "strobo/strobo.h"

#include <functional>

static volatile int work;

struct VmaAllocator_T {
    __attribute__((noinline)) void CreateBuffer(const char *name) {
        strobo_range_create(0, 0, 1, name);
        work = 1;
    }
};

extern "C" __attribute__((noinline)) void vmaCreateBuffer(const char *name) {
    VmaAllocator_T().CreateBuffer(name);
    work = 2;
}

namespace game {
struct Terrain {
    void load(int level);
};

__attribute__((noinline)) void Terrain::load(int level) {
    vmaCreateBuffer("terrain"); // line: load
    work = level;
}
} // namespace game

int main() {
    std::function<void()> job = [] {
        game::Terrain().load(work); // line: lambda
        work = 3;
    };
    job();
}
