add_executable(many-events many_events.c)
target_link_libraries(many-events PRIVATE strobo_trace)
