add_executable(memory-churn churn.c)
target_link_libraries(memory-churn PRIVATE strobo_gpu)

add_executable(memory-hoard hoard.c)
target_link_libraries(memory-hoard PRIVATE strobo_trace)
