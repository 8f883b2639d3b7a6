add_executable(planted planted.c)
target_link_libraries(planted PRIVATE strobo_gpu)
add_shaders(planted cover.vert grind.frag)
