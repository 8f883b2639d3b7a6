add_executable(vulkan-state state.c)
target_link_libraries(vulkan-state PRIVATE strobo_gpu)
add_shaders(vulkan-state point.vert white.frag nothing.comp)
