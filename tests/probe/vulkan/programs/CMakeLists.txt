add_library(vulkan_stage STATIC stage.c)
target_link_libraries(vulkan_stage PUBLIC strobo_gpu strobo_base)
add_shaders(vulkan_stage shaders/band.vert shaders/band.frag shaders/count.comp)

add_executable(vulkan-bands bands.c)
target_link_libraries(vulkan-bands PRIVATE vulkan_stage)

sources_in(scenes scenes)
add_executable(vulkan-scenes main.c ${scenes})
target_include_directories(vulkan-scenes PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(vulkan-scenes PRIVATE vulkan_stage)
add_shaders(vulkan-scenes shaders/band.mesh shaders/count.rgen)
