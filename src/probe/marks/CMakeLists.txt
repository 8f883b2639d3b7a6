add_probe_part(marks)
install(FILES ${PROJECT_SOURCE_DIR}/include/strobo/strobo.h DESTINATION include/strobo)
