pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)
add_folder_library(trace strobo_wire PkgConfig::ZSTD)
