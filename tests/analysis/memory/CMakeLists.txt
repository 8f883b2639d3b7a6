pkg_check_modules(VKD3D_UTILS REQUIRED IMPORTED_TARGET libvkd3d-utils)

add_unit_tests(strobo_analysis)

add_executable(memory-scenes programs/scenes.c)
target_link_libraries(memory-scenes PRIVATE strobo_gpu)

add_executable(memory-d3d12 programs/d3d12.c)
target_include_directories(memory-d3d12 PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(memory-d3d12 PRIVATE PkgConfig::VKD3D_UTILS vulkan_headers)
