add_executable(crowd crowd.c)
target_link_libraries(crowd PRIVATE strobo_trace)

add_unit_tests(strobo_model)
