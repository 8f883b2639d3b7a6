pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)

sources_in(sources .)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag shaders/*.comp)

add_executable(strobo-demo ${sources})
add_shaders(strobo-demo ${shaders})
target_link_libraries(strobo-demo PRIVATE strobo_base strobo_gpu PkgConfig::SPNG m)
install(TARGETS strobo-demo RUNTIME DESTINATION bin)
