add_unit_tests(strobo-library)

# Built here so that it is linted. The tests build it against an installation.
add_executable(slowest-frame ${PROJECT_SOURCE_DIR}/docs/example/slowest_frame.c)
target_link_libraries(slowest-frame PRIVATE strobo-library)
