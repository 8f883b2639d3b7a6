include_directories(${PROJECT_SOURCE_DIR}/src)
target_sources(mock-cupti PRIVATE mock_sampling.c)

add_executable(cuda-sampling-subject subject.c ../mock_nvtx.c)
target_link_libraries(cuda-sampling-subject PRIVATE mock-cupti mock-cuda)
