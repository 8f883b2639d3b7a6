add_executable(live-frames frames.c)
target_link_libraries(live-frames PRIVATE strobo_base strobo_gpu)
