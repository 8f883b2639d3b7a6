sources_in(sources .)
add_library(vulkan-mock MODULE ${sources})
target_link_libraries(vulkan-mock PRIVATE strobo_base vulkan_headers)

file(CONFIGURE OUTPUT ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/vulkan-mock.json CONTENT [[
{"file_format_version": "1.0.1", "ICD": {"library_path": "./libvulkan-mock.so", "api_version": "1.3.0"}}
]])
