add_executable(scale-flood flood.c)
target_link_libraries(scale-flood PRIVATE strobo_probe_core)
