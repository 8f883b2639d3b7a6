# What a recorder-only build compiles of the tests: those of its own libraries, and programs for it
# to record. The tests in this folder run them.

if(CMAKE_SYSTEM_PROCESSOR STREQUAL i686)
  add_link_options(-Wl,--dynamic-linker,${CMAKE_SYSROOT}/lib/ld-linux.so.2)
  add_subdirectory(${PROJECT_SOURCE_DIR}/demo/gpu gpu)
  add_subdirectory(probe/vulkan/programs)
  add_subdirectory(wire)
else()
  foreach(folder base probe/core trace wire)
    add_subdirectory(${folder})
  endforeach()
endif()

set(programs probe/gl/programs)
add_executable(gl-work ${programs}/work.c ${programs}/canvas.c)
target_link_libraries(gl-work PRIVATE EGL GLESv2)

add_executable(gl-weak ${programs}/weak.c)
add_executable(gl-loader ${programs}/loader.c)
add_library(gl-interposer MODULE ${programs}/interposer.c)
set_target_properties(gl-interposer PROPERTIES C_VISIBILITY_PRESET default)
