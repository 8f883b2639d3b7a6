pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)
add_folder_library(serve strobo_render strobo_picture PkgConfig::MICROHTTPD pthread)
target_link_libraries(strobo PRIVATE strobo_serve)

include(${PROJECT_SOURCE_DIR}/web/Page.cmake)
add_page(${CMAKE_CURRENT_BINARY_DIR}/page)
set_source_files_properties(assets.c PROPERTIES
  OBJECT_DEPENDS "${PAGE_FILES}"
  COMPILE_DEFINITIONS PAGE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/page")
