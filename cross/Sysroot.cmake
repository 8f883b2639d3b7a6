# What the toolchains share: the libraries of DEBIAN_ARCHITECTURE, as sysroot.sh unpacks them.

set(CMAKE_SYSTEM_NAME Linux)
cmake_path(SET CMAKE_SYSROOT NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../.deps/${DEBIAN_ARCHITECTURE})
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE ${DEBIAN_ARCHITECTURE})

set(ENV{PKG_CONFIG_SYSROOT_DIR} ${CMAKE_SYSROOT})
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_SYSROOT}/usr/lib/${MULTIARCH}/pkgconfig:${CMAKE_SYSROOT}/usr/share/pkgconfig)
set(CMAKE_LIBRARY_ARCHITECTURE ${MULTIARCH})
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_SKIP_RPATH ON)

# Headers that are alike on every architecture, such as the APIs', come from this machine.
file(GLOB support_libraries ${CMAKE_SYSROOT}/usr/lib/gcc/*/*)
set(CMAKE_C_FLAGS_INIT "${ARCHITECTURE_FLAGS} -B${support_libraries} -idirafter /usr/include")

set(linker_flags "-Wl,-rpath-link,${CMAKE_SYSROOT}/lib/${MULTIARCH}:${CMAKE_SYSROOT}/usr/lib/${MULTIARCH}")
set(CMAKE_EXE_LINKER_FLAGS_INIT ${linker_flags})
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${linker_flags})
