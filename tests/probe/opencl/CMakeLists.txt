add_library(opencl-rig STATIC rig.c)
target_include_directories(opencl-rig PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(opencl-rig PUBLIC OpenCL)

add_executable(opencl-subject subject.c subject_memory.c)
target_link_libraries(opencl-subject PRIVATE opencl-rig)

add_executable(mixed-subject mixed_subject.c ../cuda/mock_nvtx.c)
target_link_libraries(mixed-subject PRIVATE opencl-rig mock-cupti mock-cuda)

add_executable(opencl-late-reports late_reports.c)
