# The toolchain for 64-bit ARM boards.
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(DEBIAN_ARCHITECTURE arm64)
set(MULTIARCH aarch64-linux-gnu)
include(${CMAKE_CURRENT_LIST_DIR}/Sysroot.cmake)
