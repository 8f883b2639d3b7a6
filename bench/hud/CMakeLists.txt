add_executable(hud-load-vulkan vulkan.c pacing.c)
target_link_libraries(hud-load-vulkan PRIVATE hud_screen)

add_executable(hud-load-gl gl.c pacing.c)
target_link_libraries(hud-load-gl PRIVATE strobo_base gl_canvas GL)
