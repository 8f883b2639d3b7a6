set(CMAKE_C_VISIBILITY_PRESET default)

add_library(mock-torch SHARED mock/torch.c ../probe/cuda/mock_nvtx.c)
target_include_directories(mock-torch PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(mock-torch PRIVATE mock-cupti mock-cuda)
