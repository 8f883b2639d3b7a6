# The mocks take the real libraries' names, in a folder of their own.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cuda)
set(CMAKE_C_VISIBILITY_PRESET default)
include_directories(${PROJECT_SOURCE_DIR}/src)

add_library(mock-cupti SHARED mock_cupti.c)
set_target_properties(mock-cupti PROPERTIES OUTPUT_NAME cupti SOVERSION 13)

add_library(mock-cuda SHARED mock_driver.c)
set_target_properties(mock-cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1)

add_library(mock-nvidia-opencl SHARED mock_opencl.c)
set_target_properties(mock-nvidia-opencl PROPERTIES OUTPUT_NAME nvidia-opencl SOVERSION 1)

add_executable(cuda-subject subject.c subject_memory.c mock_nvtx.c)
target_link_libraries(cuda-subject PRIVATE mock-cupti mock-cuda)
