add_executable(viewer-trace trace.c)
target_link_libraries(viewer-trace PRIVATE strobo_trace)
