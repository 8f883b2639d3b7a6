pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET GLOBAL sqlite3)
add_folder_library(model strobo_trace PkgConfig::SQLITE pthread)
