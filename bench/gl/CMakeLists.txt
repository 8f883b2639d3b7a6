add_executable(gl-load load.c)
target_link_libraries(gl-load PRIVATE gl_canvas GLESv2)

add_executable(gl-starts starts.c)
