# The toolchain for the probe of 32-bit programs.
set(CMAKE_SYSTEM_PROCESSOR i686)
set(CMAKE_C_COMPILER gcc)
set(ARCHITECTURE_FLAGS "-m32 -Wno-psabi")
set(DEBIAN_ARCHITECTURE i386)
set(MULTIARCH i386-linux-gnu)
include(${CMAKE_CURRENT_LIST_DIR}/Sysroot.cmake)
