set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench-bin)
include_directories(. ${PROJECT_SOURCE_DIR}/src)
add_subfolders()
