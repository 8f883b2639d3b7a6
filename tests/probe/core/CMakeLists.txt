# The parts of the core that need no recorder.
set(core ${PROJECT_SOURCE_DIR}/src/probe/core)
add_library(probe_core_parts STATIC ${core}/handles.c ${core}/gpu_clock.c ${core}/hud_picture.c)
target_link_libraries(probe_core_parts PUBLIC strobo_base)

add_unit_tests(probe_core_parts)
