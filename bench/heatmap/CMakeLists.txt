add_library(frame_timer STATIC frame_timer.c)
target_include_directories(frame_timer PUBLIC .)
target_link_libraries(frame_timer PUBLIC strobo_base strobo_gpu)

add_executable(heatmap-bands bands.c)
add_shaders(heatmap-bands band.vert band.frag)
target_link_libraries(heatmap-bands PRIVATE frame_timer)
