add_library(easel STATIC programs/easel.c programs/binaries.c programs/brush.c programs/generated.c
  programs/objects.c)
add_shaders(easel programs/shaders/stroke.vert)
target_link_libraries(easel PUBLIC strobo_base strobo_gpu)

foreach(subject targets layouts views bands coverage hazards window)
  add_executable(capture-${subject} programs/${subject}.c)
  target_link_libraries(capture-${subject} PRIVATE easel)
endforeach()

add_shaders(capture-targets programs/shaders/pattern.frag)
add_shaders(capture-window programs/shaders/pattern.frag)
add_shaders(capture-bands programs/shaders/loop.frag programs/shaders/sets.frag)
foreach(shader pattern discard demote depth alpha store early)
  add_shaders(capture-coverage programs/shaders/${shader}.frag)
endforeach()
foreach(shader pattern discard alpha)
  add_shaders(capture-hazards programs/shaders/${shader}.frag)
endforeach()
add_shaders(capture-hazards programs/shaders/feedback.vert)
target_link_libraries(capture-window PRIVATE xcb)

add_executable(capture-newer-chain programs/newer_chain.c)
target_link_libraries(capture-newer-chain PRIVATE strobo_gpu)

add_executable(trace-blobs programs/blobs.c)
target_link_libraries(trace-blobs PRIVATE strobo_trace)
