pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET GLOBAL spng)
add_folder_library(picture strobo_analysis PkgConfig::SPNG m)
target_link_libraries(strobo PRIVATE strobo_picture)
