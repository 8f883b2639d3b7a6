add_unit_tests(strobo_wire)

# ThreadSanitizer cannot be combined with the others, so this has its own copy of the ring.
add_executable(ring-stress ring_stress.c ${PROJECT_SOURCE_DIR}/src/wire/ring.c)
target_include_directories(ring-stress PRIVATE ${PROJECT_SOURCE_DIR}/src)
if(NOT CMAKE_CROSSCOMPILING)
  set_target_properties(ring-stress PROPERTIES
    COMPILE_OPTIONS "-Wall;-Wextra;-Werror;-fsanitize=thread"
    LINK_OPTIONS -fsanitize=thread)
endif()
