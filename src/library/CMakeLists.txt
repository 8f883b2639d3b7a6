include(CMakePackageConfigHelpers)

add_library(strobo-library SHARED library.c)
target_link_libraries(strobo-library PRIVATE strobo_export strobo_import)
target_link_options(strobo-library PRIVATE -Wl,--exclude-libs,ALL)
target_include_directories(strobo-library INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
set_target_properties(strobo-library PROPERTIES
  OUTPUT_NAME strobo
  EXPORT_NAME trace
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

configure_file(strobo.pc.in strobo.pc @ONLY)
write_basic_package_version_file(strobo-config-version.cmake COMPATIBILITY SameMajorVersion)

install(TARGETS strobo-library EXPORT strobo-config LIBRARY DESTINATION lib)
install(EXPORT strobo-config NAMESPACE strobo:: DESTINATION lib/cmake/strobo)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/strobo-config-version.cmake DESTINATION lib/cmake/strobo)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/strobo.pc DESTINATION lib/pkgconfig)
install(FILES ${PROJECT_SOURCE_DIR}/include/strobo/trace.h DESTINATION include/strobo)
