add_folder_library(base)
