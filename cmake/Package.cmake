# What is installed, and the Debian package of it. The probe is in no loader's search path.

install(TARGETS strobo RUNTIME DESTINATION bin)
install(TARGETS strobo-probe LIBRARY DESTINATION lib/strobo)
install(FILES README.md LICENSE DESTINATION share/doc/strobo)
install(DIRECTORY docs DESTINATION share/doc/strobo)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Strobo authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
