pkg_check_modules(DRM REQUIRED IMPORTED_TARGET libdrm)

add_executable(gl-kms kms.c)
target_link_libraries(gl-kms PRIVATE gl_canvas GLESv2 PkgConfig::DRM)
set_target_properties(gl-kms PROPERTIES ENABLE_EXPORTS ON)
