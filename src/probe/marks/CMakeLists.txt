add_probe_part(marks strobo_probe_vulkan)
target_include_directories(strobo_probe_marks SYSTEM PRIVATE $<TARGET_PROPERTY:strobo_probe_vulkan,INCLUDE_DIRECTORIES>)
install(FILES ${PROJECT_SOURCE_DIR}/include/strobo/strobo.h DESTINATION include/strobo)
