# What is installed, and the Debian package of it. The probe is in no loader's search path.

install(TARGETS strobo RUNTIME DESTINATION bin)
install(TARGETS strobo-probe LIBRARY DESTINATION lib/strobo)
install(FILES README.md LICENSE DESTINATION share/doc/strobo)
install(DIRECTORY docs DESTINATION share/doc/strobo)

set(CPACK_GENERATOR DEB)
set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Strobo authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)

if(STROBO_RECORDER_ONLY)
  set(CPACK_PACKAGE_NAME strobo-recorder)
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS strobo)
endif()

set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/Depends.cmake)
set(CPACK_STROBO_PROGRAMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
if(CMAKE_CROSSCOMPILING)
  set(CPACK_STROBO_LIBRARY_LISTS ${CMAKE_SYSROOT}/var/shlibs)
else()
  execute_process(COMMAND dpkg --print-architecture OUTPUT_VARIABLE architecture OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(CPACK_STROBO_LIBRARY_LISTS /var/lib/dpkg/info/*:${architecture}.shlibs)
endif()
include(CPack)
