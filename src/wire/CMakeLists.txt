add_folder_library(wire strobo_base)
