add_executable(cpu-work work.c)
target_link_libraries(cpu-work PRIVATE strobo_base)
