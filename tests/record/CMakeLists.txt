add_unit_tests(strobo_record)

# With and without frame pointers and inlining.
foreach(level 0 2)
  add_executable(cpu-stalls-O${level} programs/stalls.c)
  target_link_libraries(cpu-stalls-O${level} PRIVATE strobo_base)
  target_compile_options(cpu-stalls-O${level} PRIVATE -O${level})
endforeach()

add_executable(record-inventor programs/inventor.c)
target_link_libraries(record-inventor PRIVATE strobo_gpu)

add_executable(cpu-forbid-sampling programs/forbid_sampling.c)
