add_unit_tests(strobo_hud)

add_library(hud_screen STATIC programs/screen.c)
target_include_directories(hud_screen PUBLIC programs)
target_link_libraries(hud_screen PUBLIC strobo_base strobo_gpu xcb)

add_executable(hud-vulkan programs/vulkan.c)
target_link_libraries(hud-vulkan PRIVATE hud_screen)

add_executable(hud-gl programs/gl.c)
target_link_libraries(hud-gl PRIVATE strobo_base gl_canvas GL)

add_library(hud-draw-texture MODULE programs/draw_texture.c)
target_link_libraries(hud-draw-texture PRIVATE EGL GL)
set_target_properties(hud-draw-texture PROPERTIES C_VISIBILITY_PRESET default)

add_library(hud-witness MODULE programs/witness.c)
target_link_libraries(hud-witness PRIVATE vulkan_headers)
file(GENERATE OUTPUT ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/hud-layers/witness.json CONTENT [[
{"file_format_version": "1.1.2", "layer": {
  "name": "VK_LAYER_witness", "type": "GLOBAL", "library_path": "$<TARGET_FILE:hud-witness>",
  "api_version": "1.3.0", "implementation_version": "1", "description": "Logs semaphores"}}
]])
