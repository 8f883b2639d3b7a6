cmake_minimum_required(VERSION 3.25)
project(strobo VERSION 0.1.0 LANGUAGES C DESCRIPTION "An open GPU profiler for Linux")

option(STROBO_TESTS "Build the tests and benchmarks" OFF)
set(STROBO_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(STROBO_VULKAN_PREFIX "/usr" CACHE PATH "Where Vulkan's headers and vk.xml are installed")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

include(cmake/Compiler.cmake)
include(cmake/Shaders.cmake)

add_subdirectory(src)
add_subdirectory(demo)
if(STROBO_TESTS)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

include(cmake/Package.cmake)
