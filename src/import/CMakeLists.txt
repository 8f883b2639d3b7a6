pkg_check_modules(IMPORTERS REQUIRED IMPORTED_TARGET GLOBAL jansson yajl zlib)
add_folder_library(import strobo_model PkgConfig::IMPORTERS m)
target_link_libraries(strobo PRIVATE strobo_import)
