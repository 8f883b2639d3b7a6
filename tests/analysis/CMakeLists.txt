add_executable(scribe scribe.c)
target_link_libraries(scribe PRIVATE strobo_trace)
