add_executable(bare-json-parse bare_json_parse.c)
target_link_libraries(bare-json-parse PRIVATE PkgConfig::IMPORTERS)
