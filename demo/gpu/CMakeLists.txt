add_folder_library(gpu vulkan_headers vulkan)
target_include_directories(strobo_gpu PUBLIC ${PROJECT_SOURCE_DIR}/demo)
