add_folder_library(cupti strobo_base ${CMAKE_DL_LIBS})
