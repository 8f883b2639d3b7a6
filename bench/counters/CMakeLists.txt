add_executable(counters-workload workload.c)
target_link_libraries(counters-workload PRIVATE strobo_base strobo_gpu)
