set(directory ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(generated ${directory}/vulkan_tables.h ${directory}/vulkan_tables.c ${directory}/vulkan_actions.c
  ${directory}/vulkan_state.c)
file(GLOB generator CONFIGURE_DEPENDS generate/*.py)
add_custom_command(
  OUTPUT ${generated}
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generate/generate.py ${STROBO_VULKAN_REGISTRY} ${directory}
  DEPENDS ${generator} ${STROBO_VULKAN_REGISTRY}
  VERBATIM)

add_probe_part(vulkan vulkan_headers strobo_spirv)
target_sources(strobo_probe_vulkan PRIVATE ${generated})
add_shaders(strobo_probe_vulkan hud/hud.vert hud/plain.frag hud/glyph.frag capture/translate.rgen)
target_include_directories(strobo_probe_vulkan SYSTEM PRIVATE ${directory})

# A timed draw passes through a dozen small functions in as many files.
if(NOT STROBO_SANITIZE)
  target_compile_options(strobo_probe_vulkan PRIVATE -flto=auto)
  target_link_options(strobo-probe PRIVATE -flto=auto)
endif()
