add_folder_library(spirv strobo_base)
