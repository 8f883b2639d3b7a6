add_executable(opencl-workload workload.c)
target_link_libraries(opencl-workload PRIVATE opencl-rig)
