find_path(STROBO_GL_REGISTRY gl.xml PATHS /usr/share/khronos-api REQUIRED)
find_file(STROBO_EGL_HEADER EGL/egl.h REQUIRED)

set(directory ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(generated ${directory}/gl_tables.c ${directory}/gl_hooks.c)
file(GLOB generator CONFIGURE_DEPENDS generate/*.py)
add_custom_command(
  OUTPUT ${generated}
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generate/generate.py ${STROBO_GL_REGISTRY} ${STROBO_EGL_HEADER} ${directory}
  DEPENDS ${generator} ${STROBO_GL_REGISTRY}/gl.xml ${STROBO_EGL_HEADER}
  VERBATIM)

add_probe_part(gl)
target_sources(strobo_probe_gl PRIVATE ${generated})
target_link_options(strobo-probe PRIVATE -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# dlsym.c relies on tail calls, and runs while a sanitizer is still starting.
set_source_files_properties(dlsym.c PROPERTIES COMPILE_OPTIONS "-O2;-foptimize-sibling-calls;-fno-sanitize=all")

# Thousands of one-line functions, whose debugging information would double the probe.
set_source_files_properties(${directory}/gl_hooks.c PROPERTIES COMPILE_OPTIONS "-g1;-fno-sanitize=all")
