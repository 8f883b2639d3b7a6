pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2)

# It calls GL by linked names, and leaves the choice of library to its user.
add_library(gl_canvas STATIC programs/canvas.c)
target_include_directories(gl_canvas PUBLIC programs)
target_link_libraries(gl_canvas PUBLIC EGL)

add_library(glx_window STATIC programs/glx_window.c)
target_link_libraries(glx_window PUBLIC GL X11)

function(add_gl_program name)
  add_executable(gl-${name} programs/${name}.c)
  target_link_libraries(gl-${name} PRIVATE ${ARGN})
endfunction()

add_gl_program(work gl_canvas GLESv2)
add_gl_program(memory gl_canvas GLESv2)
add_gl_program(pictures gl_canvas GLESv2)
add_gl_program(contexts gl_canvas GLESv2)
add_gl_program(desktop gl_canvas GL)
add_gl_program(habits gl_canvas GL)
add_gl_program(glx glx_window)
add_gl_program(single_buffered glx_window)
add_gl_program(sdl PkgConfig::SDL)

add_library(mock-gl SHARED programs/mock.c)
add_gl_program(on_mock mock-gl)

# How libraries find each other. `opener` can reach `sibling` only through its own RUNPATH.
add_library(gl-plugin MODULE programs/plugin.c)
target_link_libraries(gl-plugin PRIVATE gl_canvas GLESv2)
add_library(gl-sibling MODULE programs/sibling.c)
add_library(gl-opener MODULE programs/opener.c)
set_target_properties(gl-opener PROPERTIES BUILD_RPATH $ORIGIN LINK_OPTIONS -Wl,--enable-new-dtags)
add_library(gl-interposer MODULE programs/interposer.c)
add_library(gl-dawdler MODULE programs/dawdler.c)
add_library(gl-front SHARED programs/front.c)
add_executable(gl-on_front programs/on_mock.c)
target_link_libraries(gl-on_front PRIVATE gl-front)
add_gl_program(weak)
add_gl_program(loader)
add_executable(gl-loader-asan programs/loader.c)
target_compile_options(gl-loader-asan PRIVATE -fsanitize=address)
target_link_options(gl-loader-asan PRIVATE -fsanitize=address)

set_target_properties(mock-gl gl-front gl-plugin gl-sibling gl-opener gl-interposer gl-dawdler PROPERTIES C_VISIBILITY_PRESET default)
