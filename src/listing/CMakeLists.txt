pkg_check_modules(LIBELF REQUIRED IMPORTED_TARGET GLOBAL libelf)
pkg_check_modules(SPIRV_CROSS REQUIRED spirv-cross-c-shared)
find_library(SPIRV_TOOLS SPIRV-Tools REQUIRED)

# SPIRV-Cross changes its library's name often. Linked in where that is possible, it leaves `strobo`
# free to run on other distributions.
find_library(SPIRV_CROSS_ARCHIVE libspirv-cross-c.a)
set(cross ${SPIRV_CROSS_LIBRARIES})
if(SPIRV_CROSS_ARCHIVE)
  set(cross c hlsl msl cpp reflect glsl core)
  list(TRANSFORM cross REPLACE .+ -l:libspirv-cross-\\0.a)
endif()

add_folder_library(listing strobo_spirv PkgConfig::LIBELF ${cross} ${SPIRV_TOOLS} stdc++ m)
target_include_directories(strobo_listing SYSTEM PRIVATE ${SPIRV_CROSS_INCLUDE_DIRS})
