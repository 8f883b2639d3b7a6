add_folder_library(analysis strobo_model m)
