add_executable(counter-reader reader.c)
target_link_libraries(counter-reader PRIVATE strobo_counters)

add_executable(counter-subject subject.c)
target_link_libraries(counter-subject PRIVATE strobo_base strobo_gpu)

# The mock takes the real library's name, in a folder of its own.
add_library(mock-nvml SHARED mock_nvml.c)
target_include_directories(mock-nvml PRIVATE ${PROJECT_SOURCE_DIR}/src)
set_target_properties(mock-nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1 C_VISIBILITY_PRESET default
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/nvml)

# PM sampling joins the mock CUPTI of tests/probe/cuda, once that folder has been read.
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR}/tests
  CALL target_sources mock-cupti PRIVATE ${PROJECT_SOURCE_DIR}/tests/counters/mock_pm_sampling.c)
