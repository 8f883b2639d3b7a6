cmake_minimum_required(VERSION 3.16)
project(slowest-frame LANGUAGES C)

find_package(strobo 0.1 REQUIRED)
add_executable(slowest-frame slowest_frame.c)
target_link_libraries(slowest-frame PRIVATE strobo::trace)
