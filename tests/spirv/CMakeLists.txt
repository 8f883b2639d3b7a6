add_unit_tests(strobo_spirv)

add_executable(spirv-rewrite rewrite.c)
target_link_libraries(spirv-rewrite PRIVATE strobo_spirv)
