# The tests of shader profiles play these scenes too.
sources_in(sources . scenes)
file(GLOB code CONFIGURE_DEPENDS code/*)
list(FILTER code EXCLUDE REGEX "\\.glsl$")

add_executable(shader-scenes ${sources})
add_shaders(shader-scenes ${code})
target_include_directories(shader-scenes PRIVATE .)
target_link_libraries(shader-scenes PRIVATE frame_timer)
