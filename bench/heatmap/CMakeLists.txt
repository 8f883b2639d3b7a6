add_executable(heatmap-bands bands.c)
add_shaders(heatmap-bands band.vert band.frag)
target_link_libraries(heatmap-bands PRIVATE strobo_base strobo_gpu)
