find_package(Threads REQUIRED)

add_folder_library(counters strobo_cupti strobo_trace Threads::Threads ${CMAKE_DL_LIBS} m)
