pkg_check_modules(LIBDW REQUIRED IMPORTED_TARGET GLOBAL libdw)

add_folder_library(record strobo_analysis strobo_hud strobo_counters strobo_trace PkgConfig::LIBDW)
target_link_libraries(strobo PRIVATE strobo_record)
