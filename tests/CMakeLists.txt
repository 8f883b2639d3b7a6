pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET GLOBAL cmocka)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-lib)
include_directories(${CMAKE_CURRENT_SOURCE_DIR})

# Builds each test_NAME.c of this folder with cmocka. pytest runs them, case by case.
function(add_unit_tests)
  file(GLOB sources CONFIGURE_DEPENDS test_*.c)
  foreach(source ${sources})
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/tests ${source})
    string(REGEX REPLACE "\\.c$" "" name ${name})
    string(REPLACE "/" "-" name ${name})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE PkgConfig::CMOCKA ${ARGN})
  endforeach()
endfunction()

if(STROBO_RECORDER_ONLY)
  include(cross/Foreign.cmake)
  return()
endif()

file(GLOB_RECURSE lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
