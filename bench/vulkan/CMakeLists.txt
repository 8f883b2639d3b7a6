find_package(Threads REQUIRED)

add_library(vulkan_bench STATIC renderer.c workload.c)
add_shaders(vulkan_bench cell.vert cell.frag)
target_link_libraries(vulkan_bench PUBLIC strobo_base strobo_gpu Threads::Threads)

foreach(subject frames recording)
  add_executable(vulkan-${subject} ${subject}.c)
  target_link_libraries(vulkan-${subject} PRIVATE vulkan_bench)
endforeach()
