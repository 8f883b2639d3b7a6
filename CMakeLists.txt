cmake_minimum_required(VERSION 3.25)
project(strobo VERSION 0.1.0 LANGUAGES C DESCRIPTION "An open GPU profiler for Linux")

option(STROBO_TESTS "Build the tests and benchmarks" OFF)
option(STROBO_RECORDER_ONLY "Build only what records, with few libraries and no Node" OFF)
set(STROBO_32_BIT_PROBE "" CACHE FILEPATH "A probe built with cross/i686.cmake, to be installed too")
set(STROBO_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(STROBO_VULKAN_PREFIX "/usr" CACHE PATH "Where Vulkan's headers and vk.xml are installed")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

include(cmake/Compiler.cmake)
include(cmake/Shaders.cmake)

add_subdirectory(src)
if(STROBO_TESTS)
  add_subdirectory(tests)
endif()
if(NOT STROBO_RECORDER_ONLY)
  add_subdirectory(demo)
  if(STROBO_TESTS)
    add_subdirectory(bench)
  endif()
endif()

include(cmake/Probe32.cmake)
include(cmake/Package.cmake)
